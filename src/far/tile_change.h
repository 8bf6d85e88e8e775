#pragma once

#include "far/voxel_map.h"

namespace goanna::far {

/// The stored blocks that a server's new word on a tile disproves: where a sample's ground has
/// risen, those that are open there, and where it has sunk, those that are solid. Likewise
/// the stored and summarised blocks where a building has come or gone.
std::vector<Vec3i> contradicted_blocks(const Tile& before, const Tile& after,
                                       const VoxelMap& voxels);

}  // namespace goanna::far
