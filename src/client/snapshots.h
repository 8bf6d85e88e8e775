#pragma once

#include <atomic>
#include <filesystem>

#include "base/mailbox.h"
#include "base/worker_pool.h"
#include "media/image.h"

namespace goanna::client {

/// Screenshots that may wait to be written. Further ones are refused.
constexpr int kMaxUnwrittenSnapshots = 4;
constexpr int kPreviewWidth = 480;

/// Averages whole squares of pixels, to between `width` and twice that, unless it is smaller.
media::Image shrink(const media::Image& image, int width);

/// Writes the pictures that are taken in play, off the main thread.
class Snapshots {
public:
    explicit Snapshots(std::filesystem::path folder) : folder_(std::move(folder)) {}
    ~Snapshots() { writer_.drain(); }

    /// Under a new name, by the date and time.
    void save_screenshot(media::Image image);
    /// Small, for the menu.
    void save_preview(media::Image image, const std::filesystem::path& file);
    /// What to tell the player of the screenshots since the last call.
    std::vector<std::string> take_news() { return news_.take(); }

private:
    std::filesystem::path folder_;
    Mailbox<std::string> news_;
    std::atomic<int> unwritten_ = 0;
    WorkerPool writer_{1};
};

}  // namespace goanna::client
