#include "far/tile_change.h"

#include <algorithm>
#include <utility>

namespace goanna::far {
namespace {

/// A coarser cell spans too many blocks to say anything of one.
constexpr int kCoarsestWitness = 5;

/// From the first up to the second, which is left out.
using Heights = std::pair<int, int>;

/// The mask of a block's layers that lie at those heights.
int layers_at(Heights heights, const VoxelEntry& entry) {
    const auto below = [&](int y) {
        return (1 << std::clamp(y - entry.y * kBlockSize, 0, kBlockSize)) - 1;
    };
    return below(heights.second) & ~below(heights.first);
}

Heights building_at(const Tile& tile, int cell) {
    const Cover cover = tile.cover.empty() ? Cover{} : tile.cover[cell];
    if (cover.material == 0 || !cover.is_built()) return {};
    return {cover.bottom, cover.top + 1};
}

/// It goes by the blocks that are known, as a tile may claim a change as tall as the world.
struct Comparison {
    const Tile &before, &after;
    const VoxelMap& voxels;
    std::vector<Vec3i> blocks;

    template <typename Test>
    void contradict_if(int block_x, int block_z, const Test& is_disproved) {
        const StackPtr stack = voxels.stack(block_x, block_z);
        if (!stack) return;
        for (const VoxelEntry& entry : *stack) {
            const Vec3i block{block_x, entry.y, block_z};
            if (is_disproved(entry) && std::ranges::count(blocks, block) == 0)
                blocks.push_back(block);
        }
    }

    void compare_ground(int cell, Vec3i corner) {
        const Sample &old = before.samples[cell], &now = after.samples[cell];
        if (!old.known() || !now.known() || old.ground == now.ground) return;
        const int x = corner.x + after.key.step() / 2, z = corner.z + after.key.step() / 2;
        const Heights changed{std::min(old.ground, now.ground) + 1,
                              std::max(old.ground, now.ground) + 1};
        const Vec3i block = block_of({x, 0, z});
        contradict_if(block.x, block.z, [&](const VoxelEntry& entry) {
            if (entry.origin != Origin::stored) return false;
            const LodColumn& column = entry.lod->at(kFinestVoxelLevel, x, z);
            const int as_before = now.ground > old.ground ? ~column.any : column.full;
            return (layers_at(changed, entry) & as_before) != 0;
        });
    }

    /// Blocks that hold something where a building has gone, or nothing where one has come.
    void compare_buildings(int cell, Vec3i corner) {
        const Heights old = building_at(before, cell), now = building_at(after, cell);
        if (old == now) return;
        const int across = std::max(after.key.step() / kBlockSize, 1);
        const int level = std::clamp(after.key.level, kFinestVoxelLevel, kBlockLevel);
        const auto is_disproved = [&](const VoxelEntry& entry) {
            if (entry.origin != Origin::stored && entry.origin != Origin::summary) return false;
            const int filled = entry.lod->at(level, corner.x, corner.z).any;
            const int built = layers_at(now, entry), changed = built ^ layers_at(old, entry);
            return (changed & (filled ^ built)) != 0;
        };
        const Vec3i first = block_of(corner);
        for (int i = 0; i < across * across; ++i)
            contradict_if(first.x + i % across, first.z + i / across, is_disproved);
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
