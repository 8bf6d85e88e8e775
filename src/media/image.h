#pragma once

#include <cstddef>
#include <vector>

#include "base/colour.h"

namespace goanna::media {

constexpr int kMaxImageSide = 16384;
constexpr size_t kMaxImagePixels = size_t{4096} * 4096;

/// Rows run from the top.
struct Image {
    int width = 0, height = 0;
    std::vector<Rgba> pixels;

    /// Throws DecodeError if the size is not positive or is past the limits above.
    static Image filled(int width, int height, Rgba colour = {0, 0, 0, 0});

    Rgba& at(int x, int y) { return pixels[static_cast<size_t>(y) * width + x]; }
    const Rgba& at(int x, int y) const { return pixels[static_cast<size_t>(y) * width + x]; }
    friend bool operator==(const Image&, const Image&) = default;
};

}  // namespace goanna::media
