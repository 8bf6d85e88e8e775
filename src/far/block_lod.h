#pragma once

#include <memory>
#include <span>
#include <vector>

#include "far/tile.h"
#include "world/block.h"

namespace goanna::far {

/// Cells of two nodes.
constexpr int kFinestVoxelLevel = 1;

/// One cell of a block, seen from above, over the block's whole height. Heights stay exact at every
/// level: bit y of a mask stands for layer y.
///
/// A coarse cell repeats the node column at its middle, as a tile's sample does. That keeps real
/// land level with predicted land, and a forest as dense as it is.
struct LodColumn {
    /// Of the middle column. At most one of the three is set for a layer.
    uint16_t solid = 0, foliage = 0, liquid = 0;
    /// Layers that some daylight reaches, in the middle column.
    uint16_t lit = 0;
    /// Layers with any opaque node in the cell, which keeps towers from falling between samples.
    uint16_t any = 0;
    /// Layers that are opaque throughout the cell.
    uint16_t full = 0;

    // Indices into the palette.
    /// The highest solid node, the node two below it, and the top of the lowest solid run.
    uint8_t top = 0, under = 0, floor = 0;
    /// The highest node in `any`, in `foliage` and in `liquid`.
    uint8_t peak = 0, leaves = 0, fluid = 0;

    /// Just above `floor`, or in layer 0 if nothing is solid: day in the low four bits, night in
    /// the high four.
    uint8_t light = 0;
    /// The top layer is so bright by day that no ground can lie above it.
    bool under_sky = false;

    friend bool operator==(const LodColumn&, const LodColumn&) = default;
};

/// A map block at cells of 2, 4, 8 and 16 nodes. Never changed once shared.
struct BlockLod {
    /// Finer levels than this were never known, or were dropped to save memory.
    int finest = kFinestVoxelLevel;
    /// Level by level from the finest, X fastest. A block that is alike throughout has only one.
    std::vector<LodColumn> columns;
    /// At most 256, and never empty.
    std::vector<Material> palette;

    /// From the cells of one level, where level 0 has a cell for each node column.
    static BlockLod from_cells(int level, std::span<const LodColumn> cells,
                               std::vector<Material> palette);

    /// The cell over a node column of the block, at `level` or the finest there is.
    const LodColumn& at(int level, int node_x, int node_z) const;
    /// Whether it holds nothing to draw.
    bool empty() const;
    /// Without the levels finer than `level`.
    BlockLod coarsened(int level) const;
    size_t bytes() const;
};

using BlockLodPtr = std::shared_ptr<const BlockLod>;

BlockLod reduce_block(const world::Block& block, const mesh::Appearances& appearances);

}  // namespace goanna::far
