#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/colour.h"

namespace goanna::media {

constexpr char kEscape = '\x1b';

/// Takes what follows a kEscape from the front of `text`: one letter, or what is in brackets.
std::string_view take_escape(std::string_view& text);

struct ColourRun {
    std::string text;
    Rgba colour;
};

/// Splits a server's text where its colour escapes are, and drops every other escape.
std::vector<ColourRun> colour_runs(std::string_view text, Rgba first_colour);
std::string without_escapes(std::string_view text);

}  // namespace goanna::media
