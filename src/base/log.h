#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

namespace goanna::log {

enum class Level { debug, info, warning };

/// Messages below this level are dropped. The rest go to standard error.
void set_level(Level level);

/// One line of printable text: control characters, which a server could aim at the terminal,
/// become spaces.
std::string printable(std::string_view text);

void write(Level level, fmt::string_view format, fmt::format_args args);

template <typename... Args>
void debug(fmt::format_string<Args...> format, Args&&... args) {
    write(Level::debug, format, fmt::make_format_args(args...));
}

template <typename... Args>
void info(fmt::format_string<Args...> format, Args&&... args) {
    write(Level::info, format, fmt::make_format_args(args...));
}

template <typename... Args>
void warning(fmt::format_string<Args...> format, Args&&... args) {
    write(Level::warning, format, fmt::make_format_args(args...));
}

}  // namespace goanna::log
