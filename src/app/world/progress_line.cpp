#include "app/world/progress_line.h"

#include <fmt/core.h>
#include <unistd.h>

#include <utility>

namespace goanna::app {
namespace {

constexpr int kBarWidth = 30;
constexpr int kLineWidth = 64;
constexpr int kMaxThreads = 16;

void draw(std::string_view stage, float done) {
    const std::string bar(static_cast<size_t>(done * kBarWidth), '#');
    const std::string line = fmt::format("[{:<{}}] {:3.0f}% {}", bar, kBarWidth, 100 * done, stage);
    fmt::print(stderr, "\r{:<{}}", line, kLineWidth);
}

}  // namespace

ProgressLine::ProgressLine(bool as_lines) : shown_(::isatty(STDERR_FILENO) == 1) {
    work_.threads = std::clamp<int>(std::thread::hardware_concurrency(), 1, kMaxThreads);
    if (shown_) {
        work_.progress = draw;
    } else if (as_lines) {
        work_.progress = [last = std::string()](std::string_view stage, float done) mutable {
            const std::string line = fmt::format("{}% {}\n", static_cast<int>(100 * done), stage);
            if (std::exchange(last, line) != line) std::fputs(line.c_str(), stderr);
        };
    }
}

ProgressLine::~ProgressLine() {
    if (shown_) std::fprintf(stderr, "\r%*s\r", kLineWidth, "");
}

}  // namespace goanna::app
