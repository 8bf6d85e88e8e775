#pragma once

#include <functional>

namespace goanna {

/// Runs jobs some time later, on any thread and in any order. Tests pass in their own.
class Executor {
public:
    using Job = std::function<void()>;

    virtual ~Executor() = default;
    /// May be called from a job. A job must not throw.
    virtual void submit(Job job) = 0;
};

}  // namespace goanna
