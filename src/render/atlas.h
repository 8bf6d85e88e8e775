#pragma once

#include <vector>

#include "mesh/appearances.h"

namespace goanna::render {

/// A game's tiles with their mipmaps, in one line of texels. Each frame of a tile has twice its
/// area, in which the mipmap n texels across starts at n * n. The smallest is its mean colour.
/// builtin/shaders/atlas.glsl reads it.
struct Atlas {
    struct Entry {
        uint32_t first_texel;
        /// From the lowest bit: log2 of the size in 4 bits, the frames in 10, and a frame's
        /// milliseconds in 18.
        uint32_t format;
    };
    /// By tile.
    std::vector<Entry> index;
    std::vector<Rgba> texels;

    /// Slow, and calls no OpenGL: run it on a worker.
    static Atlas pack(const mesh::Appearances& appearances);
};

}  // namespace goanna::render
