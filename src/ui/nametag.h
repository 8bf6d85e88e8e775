#pragma once

#include <string>

#include "base/colour.h"

namespace goanna::ui {

constexpr float kPlainNametagPixels = 16;

struct Nametag {
    /// Its centre and the height of its letters, in pixels.
    float x = 0, y = 0, pixels = 0;
    Rgba background, colour;
    /// Translated, with its colour escapes.
    std::string text;
};

}  // namespace goanna::ui
