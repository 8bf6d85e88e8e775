#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

#include "base/executor.h"

namespace goanna {

/// Threads that start jobs in the order given. Callers bound what they submit.
class WorkerPool final : public Executor {
public:
    explicit WorkerPool(int threads);
    /// Waits for running jobs and drops the rest.
    ~WorkerPool() override;

    void submit(Job job) override;
    /// Waits until the jobs submitted so far have started, and with one thread, ended.
    void drain();

private:
    void work();

    std::mutex mutex_;
    std::condition_variable wake_;
    std::deque<Job> jobs_;
    bool stopping_ = false;
    std::vector<std::thread> threads_;
};

}  // namespace goanna
