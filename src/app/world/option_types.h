// Options whose values are checked as they are read, each with a message that says what it wants.
#pragma once

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "bake/grid.h"
#include "base/text.h"

namespace goanna::app {

/// Exactly `N` numbers with `separator` between them, each from `least` to `most`.
template <typename T, size_t N>
std::optional<std::array<T, N>> parse_list(std::string_view text, char separator, T least, T most) {
    const auto pieces = split(text, separator);
    if (pieces.size() != N) return std::nullopt;
    std::array<T, N> numbers{};
    for (size_t i = 0; i < N; ++i) {
        std::string_view piece = trim(pieces[i]);
        if (piece.starts_with('+')) piece.remove_prefix(1);
        const auto number = parse_number<T>(piece);
        if (!number || *number < least || *number > most) return std::nullopt;
        numbers[i] = *number;
    }
    return numbers;
}

/// `read` stores the option's value, and returns false if it is not what is `wanted`.
inline void add_value(CLI::App& command, const std::string& name, const char* type,
                      const std::string& help, const std::string& wanted,
                      const std::function<bool(const std::string&)>& read) {
    const auto checked = [=](const std::string& text) {
        if (!read(text)) throw CLI::ValidationError(fmt::format("{} must be {}", name, wanted));
    };
    command.add_option_function<std::string>(name, checked, help)->type_name(type);
}

template <typename Target>
void add_real(CLI::App& command, const char* name, const char* type, Target& target, double least,
              double most, const char* help) {
    add_value(command, name, type, help, fmt::format("a number from {:g} to {:g}", least, most),
              [=, &target](const std::string& text) {
                  const auto number = parse_list<double, 1>(text, ',', least, most);
                  if (number) target = number->front();
                  return number.has_value();
              });
}

inline void add_size(CLI::App& command, const char* name, std::optional<bake::Pixel>& size,
                     int most, const char* help) {
    add_value(command, name, "WxH", help, fmt::format("WxH, or one side, from 1 to {}", most),
              [=, &size](const std::string& text) {
                  const bool square = text.find('x') == std::string::npos;
                  const auto sides =
                      parse_list<int, 2>(square ? text + "x" + text : text, 'x', 1, most);
                  if (sides) size = bake::Pixel{sides->front(), sides->back()};
                  return sides.has_value();
              });
}

/// Decimal only: CLI11 would take 010 for octal and let -1 wrap round.
template <typename T>
void add_number(CLI::App& command, const char* name, T& target, T least, T most, const char* help) {
    add_value(command, name, "N", fmt::format("{} (default {})", help, target),
              fmt::format("a whole number from {} to {}", least, most),
              [=, &target](const std::string& text) {
                  const auto number = parse_list<T, 1>(text, ',', least, most);
                  if (number) target = number->front();
                  return number.has_value();
              });
}

}  // namespace goanna::app
