#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/colour.h"

namespace goanna::media {

struct ColourRun {
    std::string text;
    Rgba colour;
};

/// Splits a server's text where its colour escapes are, and drops every other escape.
std::vector<ColourRun> colour_runs(std::string_view text, Rgba first_colour);

}  // namespace goanna::media
