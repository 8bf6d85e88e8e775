#include "far/tile_change.h"

#include <algorithm>

namespace goanna::far {
namespace {

/// A coarser cell spans too many blocks to say anything of one.
constexpr int kCoarsestWitness = 5;

struct Comparison {
    const Tile &before, &after;
    const VoxelMap& voxels;
    std::vector<Vec3i> blocks;

    /// Null unless the block is known from an earlier time.
    const BlockLod* remembered(Vec3i block) const {
        const VoxelEntry* entry = voxels.find(block);
        const bool old =
            entry && (entry->origin == Origin::stored || entry->origin == Origin::summary);
        return old ? entry->lod.get() : nullptr;
    }

    void contradict(Vec3i block) {
        if (std::ranges::count(blocks, block) == 0) blocks.push_back(block);
    }

    void compare_ground(int cell, Vec3i corner) {
        const Sample &old = before.samples[cell], &now = after.samples[cell];
        if (!old.known() || !now.known()) return;
        const int x = corner.x + after.key.step() / 2, z = corner.z + after.key.step() / 2;
        const bool rose = now.ground > old.ground;
        for (int y = std::min(old.ground, now.ground) + 1; y <= std::max(old.ground, now.ground);
             ++y) {
            const Vec3i block = block_of({x, y, z});
            const VoxelEntry* entry = voxels.find(block);
            if (!entry || entry->origin != Origin::stored) continue;
            const LodColumn& column = entry->lod->at(kFinestVoxelLevel, x, z);
            if (!((rose ? column.any : ~column.full) >> floor_mod(y, kBlockSize) & 1))
                contradict(block);
        }
    }

    /// Blocks that hold something where a building has gone, or nothing where one has come.
    void compare_buildings(int cell, Vec3i corner) {
        const auto building = [cell](const Tile& tile) {
            const Cover cover = tile.cover.empty() ? Cover{} : tile.cover[cell];
            return cover.material != 0 && cover.is_built()
                       ? std::pair<int, int>(cover.bottom, cover.top + 1)
                       : std::pair(0, 0);
        };
        const auto old = building(before), now = building(after);
        if (old == now) return;
        const int across = std::max(after.key.step() / kBlockSize, 1);
        const int level = std::clamp(after.key.level, kFinestVoxelLevel, kBlockLevel);
        const auto check = [&](std::pair<int, int> range, std::pair<int, int> except, bool solid) {
            for (int y = range.first; y < range.second; ++y) {
                if (y >= except.first && y < except.second) continue;
                for (int i = 0; i < across * across; ++i) {
                    const Vec3i block =
                        block_of({corner.x, y, corner.z}) + Vec3i{i % across, 0, i / across};
                    const BlockLod* lod = remembered(block);
                    if (lod && (lod->at(level, corner.x, corner.z).any >> floor_mod(y, kBlockSize) &
                                1) != solid)
                        contradict(block);
                }
            }
        };
        check(old, now, false);
        check(now, old, true);
    }
};

}  // namespace

std::vector<Vec3i> contradicted_blocks(const Tile& before, const Tile& after,
                                       const VoxelMap& voxels) {
    Comparison comparison{before, after, voxels};
    const TileKey key = after.key;
    for (int cell = 0; cell < kCellCount; ++cell) {
        const Vec3i corner{key.min_x() + cell % kCells * key.step(), 0,
                           key.min_z() + cell / kCells * key.step()};
        comparison.compare_ground(cell, corner);
        if (key.level <= kCoarsestWitness) comparison.compare_buildings(cell, corner);
    }
    return std::move(comparison.blocks);
}

}  // namespace goanna::far
