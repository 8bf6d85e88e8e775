#pragma once

#include <chrono>

namespace goanna::net {

using Clock = std::chrono::steady_clock;
using Time = Clock::time_point;
using Duration = Clock::duration;

constexpr Time kNever = Time::max();

inline double in_seconds(Duration duration) {
    return std::chrono::duration<double>(duration).count();
}

}  // namespace goanna::net
