#include "launcher/server_log.h"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <fstream>

#include "base/log.h"
#include "base/text.h"
#include "launcher/child_process.h"

namespace goanna::launcher {
namespace {

std::string read_window(const std::filesystem::path& log, size_t offset) {
    std::string text(kLogWindowBytes, '\0');
    std::ifstream file(log, std::ios::binary);
    file.seekg(static_cast<std::streamoff>(offset));
    file.read(text.data(), static_cast<std::streamsize>(text.size()));
    text.resize(file.gcount());
    return text;
}

std::string read_tail(const std::filesystem::path& log) {
    std::error_code error;
    const size_t size = std::filesystem::file_size(log, error);
    return error ? "" : read_window(log, size - std::min(size, kLogWindowBytes));
}

/// The message of a line such as "2024-01-01 10:00:00: ERROR[Main]: message".
std::optional<std::string_view> error_message(std::string_view line) {
    const size_t end = line.find("]:", line.find("ERROR["));
    if (end == std::string_view::npos) return std::nullopt;
    return trim(line.substr(end + 2));
}

}  // namespace

bool LogWatch::seen() {
    if (seen_) return true;
    const std::string window = read_window(log_, offset_);
    seen_ = window.find(text_) != std::string::npos;
    // The text may straddle the end of what has been written.
    offset_ += window.size() - std::min(window.size(), text_.size());
    return seen_;
}

std::string last_error(std::string_view log) {
    const std::vector<std::string_view> lines = split(trim(log), '\n');
    std::string reason;
    bool within_error = false, within_traceback = false;
    for (const std::string_view line : lines) {
        const std::optional<std::string_view> message = error_message(line);
        if (message) {
            if (!within_error || message->starts_with("ModError") ||
                message->starts_with("ServerError")) {
                reason.clear();
                within_traceback = false;
            }
            if (message->starts_with("stack traceback")) within_traceback = true;
            if (!within_traceback) reason.append(" ").append(*message);
        }
        within_error = message.has_value();
    }
    std::string_view text = trim(reason.empty() ? lines.back() : reason);
    if (text.size() <= kMaxReasonBytes) return log::printable(text);
    // Long paths push Lua's own words to the end.
    constexpr size_t kHalf = kMaxReasonBytes / 2;
    return log::printable(
        fmt::format("{} ... {}", text.substr(0, kHalf), text.substr(text.size() - kHalf)));
}

std::string last_words(const std::filesystem::path& log) {
    const std::string tail = read_tail(log);
    std::string_view line = split(trim(tail), '\n').back();
    if (const size_t end = line.find("]:"); end != line.npos) line = trim(line.substr(end + 2));
    if (line.size() <= kMaxWordsBytes) return log::printable(line);
    size_t end = kMaxWordsBytes;
    while (end > 0 && (line[end] & 0xc0) == 0x80) --end;  // not within a letter
    return log::printable(line.substr(0, end)) + "...";
}

std::string exit_reason(int status, const std::filesystem::path& log) {
    if (status == 0) return "it was shut down";
    if (status > ChildProcess::kSignalled) {
        const int signal = status - ChildProcess::kSignalled;
        // Luanti says why before it aborts; other signals come from outside or without warning.
        const std::string said = signal == SIGABRT ? last_error(read_tail(log)) : "";
        return said.empty() ? fmt::format("signal {} ({})", signal, ::strsignal(signal)) : said;
    }
    const std::string said = last_error(read_tail(log));
    return said.empty() ? fmt::format("exit status {}", status) : said;
}

}  // namespace goanna::launcher
