#pragma once

// The small values of a formspec. Games rely on lenient reading, so none of these fails on a
// number: what follows it is ignored, and none at all is 0.

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/colour.h"
#include "ui/rect.h"

namespace goanna::ui::form {

/// Larger numbers are cut to these.
constexpr float kMaxNumber = 1e5;
constexpr int kMaxInteger = 1'000'000'000;

using Pieces = std::vector<std::string_view>;

/// Not where a backslash precedes the separator. The backslashes stay.
Pieces split_escaped(std::string_view text, char separator);
std::string unescape(std::string_view text);
/// Around the first "=".
std::pair<std::string_view, std::string_view> split_option(std::string_view text);
std::string lower_case(std::string_view text);

bool is_yes(std::string_view text);
float number(std::string_view text);
int integer(std::string_view text);
/// "X,Y".
std::optional<glm::vec2> number_pair(std::string_view text);
/// One, two or four numbers. `max` counts from the far edges where it is negative. All zero if the
/// text is none of those.
Rect margins(std::string_view text);

}  // namespace goanna::ui::form
