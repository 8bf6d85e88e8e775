#pragma once

#include <array>

#include "mesh/appearances.h"
#include "mesh/block_mesh.h"
#include "world/block.h"

namespace goanna::mesh {

/// The height within its node of a liquid source with no liquid above it.
constexpr float kLiquidSurface = 0.9F;

/// Past this, a block's plants, boxes and models are left out.
constexpr size_t kMaxQuadsPerBlock = 65536;

/// A block and its neighbours, by around_index. Null where a block is absent.
using Around = std::array<const world::Block*, 27>;

constexpr int around_index(int dx, int dy, int dz) {
    return (dz + 1) * 9 + (dy + 1) * 3 + dx + 1;
}

/// Meshes the block in the middle of `around`, which is at `position`. Safe on any thread.
///
/// The blocks drawn form a closed solid, to which far terrain is stitched: cubes show their faces
/// to an absent neighbour or an `ignore` node, in full daylight, and a dark cave that reaches an
/// absent neighbour ends in a black wall. Liquids show it only a sunlit top.
BlockMesh mesh_block(Vec3i position, const Around& around, const Appearances& appearances);

/// What one node of that block shows besides the faces of a cube, joined to its neighbours.
BlockMesh mesh_details_of(Vec3i node, const Around& around, const Appearances& appearances);

/// One node alone in the air and in full daylight, for items, falling nodes and cracks. It spans 0
/// to kPositionUnitsPerNode on each axis. Safe on any thread.
BlockMesh mesh_single_node(world::ContentId content, uint8_t param2,
                           const Appearances& appearances);

}  // namespace goanna::mesh
