#pragma once

#include <deque>
#include <future>

#include "base/worker_pool.h"
#include "client/options.h"
#include "render/renderer.h"

namespace goanna::client {

/// Files that may wait to be written. Past this the frame loop waits, rather than lose one.
constexpr size_t kMaxUnwrittenFrames = 8;

/// Greyscale, little-endian, bottom row first.
std::string encode_pfm(const render::DepthImage& image);

/// The name with its `%05d` replaced, or nothing if it has none.
std::optional<std::string> numbered_name(const std::string& name, int number);

/// Writes the files of --screenshot and --depth.
class Capture {
public:
    explicit Capture(const ViewOptions& options)
        : screenshot_(options.screenshot), depth_(options.depth) {}

    bool takes_every_frame() const {
        return numbered_name(screenshot_, 0) || numbered_name(depth_, 0);
    }
    /// Writes the frame to the names that are numbered. Throws Error.
    void write_numbered(const render::Renderer& renderer);
    /// Writes it to those that are not, and waits for all. Throws Error.
    void finish(const render::Renderer& renderer);

private:
    void write(const render::Renderer& renderer, const std::string& screenshot,
               const std::string& depth);
    void wait_until(size_t unwritten);

    std::string screenshot_, depth_;
    int frames_ = 0;
    std::deque<std::future<void>> unwritten_;
    WorkerPool writer_{1};
};

}  // namespace goanna::client
