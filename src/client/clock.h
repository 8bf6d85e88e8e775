#pragma once

#include <chrono>
#include <ctime>

namespace goanna::client {

/// Seconds since the first call.
inline double seconds_now() {
    using Clock = std::chrono::steady_clock;
    static const Clock::time_point kStart = Clock::now();
    return std::chrono::duration<double>(Clock::now() - kStart).count();
}

/// Seconds that this thread has run, which leaves out the time that others had its core.
inline double thread_cpu_seconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
}

}  // namespace goanna::client
