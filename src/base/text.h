#pragma once

#include <charconv>
#include <cmath>
#include <optional>
#include <string_view>
#include <vector>

namespace goanna {

/// Empty pieces are kept. After `most` - 1 cuts, the last piece holds the rest.
std::vector<std::string_view> split(std::string_view text, char separator, size_t most = SIZE_MAX);

std::string_view trim(std::string_view text);

/// The finite decimal number that is the whole of `text`, in any locale.
template <typename T>
std::optional<T> parse_number(std::string_view text) {
    T value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    if (!std::isfinite(static_cast<double>(value))) return std::nullopt;
    return value;
}

}  // namespace goanna
