#include "base/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

namespace goanna::log {
namespace {

spdlog::logger& logger() {
    static spdlog::logger instance = [] {
        spdlog::logger made("goanna", std::make_shared<spdlog::sinks::stderr_sink_mt>());
        made.set_pattern("%T.%e %l: %v");
        return made;
    }();
    return instance;
}

spdlog::level::level_enum to_spdlog(Level level) {
    if (level == Level::debug) return spdlog::level::debug;
    return level == Level::info ? spdlog::level::info : spdlog::level::warn;
}

}  // namespace

void set_level(Level level) {
    logger().set_level(to_spdlog(level));
}

std::string printable(std::string_view text) {
    std::string line(text);
    for (char& c : line) {
        if (static_cast<unsigned char>(c) < 0x20 || c == 0x7f) c = ' ';
    }
    return line;
}

void write(Level level, fmt::string_view format, fmt::format_args args) {
    if (!logger().should_log(to_spdlog(level))) return;
    const std::string line = printable(fmt::vformat(format, args));
    logger().log(to_spdlog(level), spdlog::string_view_t(line));
}

}  // namespace goanna::log
