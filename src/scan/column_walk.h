#pragma once

#include <map>

#include "scan/disk_block.h"
#include "scan/real_tile.h"

namespace goanna::scan {

/// The generated blocks above one another, by height, from kLowestBlock to kHighestBlock.
using Stack = std::map<int, DiskBlock>;

/// Walks down each column of nodes, and tells ground from what floats over it, exactly as
/// mods/tdl_far/real/walk.lua does. The tile is of level 0.
RealTile reduce_stack(const Stack& stack);

}  // namespace goanna::scan
