#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace goanna::launcher {

/// The most of a log that is read at once.
constexpr size_t kLogWindowBytes = 64 << 10;
constexpr size_t kMaxReasonBytes = 500, kMaxWordsBytes = 120;

/// Looks for a piece of text in a log as it grows.
class LogWatch {
public:
    LogWatch(std::filesystem::path log, std::string text)
        : log_(std::move(log)), text_(std::move(text)) {}

    /// Reads on from where the last call stopped.
    bool seen();

private:
    std::filesystem::path log_;
    std::string text_;
    size_t offset_ = 0;
    bool seen_ = false;
};

/// One line from the end of a log: Luanti's last error without its traceback, or else the last
/// thing said.
std::string last_error(std::string_view log);

/// The message of a log's last line, cut to kMaxWordsBytes. Empty if nothing has been logged.
std::string last_words(const std::filesystem::path& log);

/// Why a program ended, from its ChildProcess status and its log.
std::string exit_reason(int status, const std::filesystem::path& log);

}  // namespace goanna::launcher
