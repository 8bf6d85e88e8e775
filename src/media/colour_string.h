#pragma once

#include <optional>
#include <string_view>

#include "base/colour.h"

namespace goanna::media {

/// Luanti's ColorString: #RGB, #RGBA, #RRGGBB, #RRGGBBAA, or a CSS name with an optional #A or #AA.
std::optional<Rgba> parse_colour(std::string_view text);

}  // namespace goanna::media
