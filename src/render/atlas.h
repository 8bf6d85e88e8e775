#pragma once

#include <vector>

#include "mesh/appearances.h"

namespace goanna::render {

/// A game's tiles in one square grid. Its smallest mipmap has one texel a tile: the mean colour.
struct Atlas {
    int tiles_across = 1;
    int tile_size = 1;
    std::vector<media::Image> mipmaps;

    /// Slow, and calls no OpenGL: run it on a worker.
    static Atlas pack(const mesh::Appearances& appearances);
};

}  // namespace goanna::render
