#pragma once

#include <vector>

#include "mesh/appearances.h"

namespace goanna::render {

/// A game's tiles with their mipmaps, in one line of texels. Each tile has twice its area, in which
/// the mipmap n texels across starts at n * n. The smallest is the tile's mean colour.
struct Atlas {
    int tile_size = 1;
    std::vector<Rgba> texels;

    /// Slow, and calls no OpenGL: run it on a worker.
    static Atlas pack(const mesh::Appearances& appearances);
};

}  // namespace goanna::render
