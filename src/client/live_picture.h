#pragma once

#include <functional>
#include <future>

#include "base/executor.h"
#include "ui/canvas.h"

namespace goanna::client {

/// A picture of something that moves, which a worker draws again and again.
class LivePicture {
public:
    /// Takes in what has been drawn, and says whether redraw() may be called.
    bool is_due(double now) {
        if (next_.valid()) {
            if (next_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
            latest_ = std::make_shared<media::Image>(next_.get());
        }
        return now >= requested_at_ + kShortestInterval;
    }

    void redraw(Executor& workers, std::function<media::Image()> draw, double now) {
        const auto task = std::make_shared<std::packaged_task<media::Image()>>(std::move(draw));
        next_ = task->get_future();
        requested_at_ = now;
        workers.submit([task] { (*task)(); });
    }

    /// At first it is null.
    const ui::ImagePtr& latest() const { return latest_; }

private:
    static constexpr double kShortestInterval = 1.0 / 40;

    ui::ImagePtr latest_;
    std::future<media::Image> next_;
    double requested_at_ = 0;
};

}  // namespace goanna::client
