#include "far/tile_change.h"

#include <algorithm>

namespace goanna::far {

std::vector<Vec3i> contradicted_blocks(const Tile& before, const Tile& after,
                                       const VoxelMap& voxels) {
    std::vector<Vec3i> blocks;
    const TileKey key = after.key;
    for (int i = 0; i < kCellCount; ++i) {
        const Sample &old = before.samples[i], &now = after.samples[i];
        if (!old.known() || !now.known() || old.ground == now.ground) continue;
        const Vec3i node{key.min_x() + i % kCells * key.step() + key.step() / 2, now.ground,
                         key.min_z() + i / kCells * key.step() + key.step() / 2};
        const bool rose = now.ground > old.ground;
        for (int y = std::min(old.ground, now.ground) + 1; y <= std::max(old.ground, now.ground);
             ++y) {
            const Vec3i block = block_of({node.x, y, node.z});
            const VoxelEntry* entry = voxels.find(block);
            if (!entry || entry->origin != Origin::stored) continue;
            const LodColumn& cell = entry->lod->at(kFinestVoxelLevel, node.x, node.z);
            const bool agrees =
                ((rose ? cell.any : ~cell.full) >> floor_mod(y, kBlockSize) & 1) != 0;
            if (!agrees && std::ranges::count(blocks, block) == 0) blocks.push_back(block);
        }
    }
    return blocks;
}

}  // namespace goanna::far
