#pragma once

#include <string>
#include <vector>

#include "base/colour.h"

namespace goanna::ui {

constexpr float kPlainNametagPixels = 16;

struct Nametag {
    struct Run {
        /// UTF-8, and may hold line breaks.
        std::string text;
        Rgba colour;
    };

    /// Its centre and the height of its letters, in pixels.
    float x = 0, y = 0, pixels = 0;
    Rgba background;
    std::vector<Run> runs;
};

}  // namespace goanna::ui
