#pragma once

#include "far/block_lod.h"
#include "far/feed.h"

namespace goanna::far {

/// The level at which known blocks inside `box` are drawn: the coarsest whose cells are small
/// enough on screen. A `slack` over 1 leans towards the finer.
inline int voxel_level(const Box& box, const View& view, const Detail& detail, float slack = 1) {
    const float widest_cell = detail.voxel_cell_pixels / (view.pixels_per_node(box) * slack);
    int level = kFinestVoxelLevel;
    while (level < kBlockLevel && (2 << level) <= widest_cell) ++level;
    return level;
}

}  // namespace goanna::far
