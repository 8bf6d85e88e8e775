#pragma once

#include <mutex>
#include <utility>
#include <vector>

namespace goanna {

/// Carries results from workers to the thread that polls for them.
template <typename T>
class Mailbox {
public:
    void post(T item) {
        const std::lock_guard lock(mutex_);
        items_.push_back(std::move(item));
    }

    std::vector<T> take() {
        const std::lock_guard lock(mutex_);
        return std::exchange(items_, {});
    }

private:
    std::mutex mutex_;
    std::vector<T> items_;
};

}  // namespace goanna
