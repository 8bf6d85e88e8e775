#include "far/patch_tree.h"

#include <algorithm>

#include "far/voxel_detail.h"

namespace goanna::far {
namespace {

constexpr float kHysteresis = 1.1F;

struct Candidate {
    TileKey key;
    const Tile* source;
};

bool wants_finer_tiles(const Knowledge& known, const Candidate& square, const View& view,
                       float slack) {
    if (!known.tiles.has_finer(square.key)) return false;
    return !square.source || !known.tile_feed ||
           known.tile_feed->refines(square.key, *square.source, view, slack);
}

bool wants_finer_voxels(const Knowledge& known, TileKey key, const View& view, float slack) {
    if (key.level > kBlockLevel) return known.voxels.occupies(key);
    const VoxelMap::Extent extent = known.voxels.extent(key);
    return extent.stamp != 0 && key.level > extent.finest &&
           key.level > voxel_level(key.box(extent.bottom, extent.top), view, known.detail, slack);
}

}  // namespace

PatchTree PatchTree::select(const Knowledge& known, const View& view, const PatchTree& previous) {
    PatchTree tree;
    tree.leaves_.reserve(previous.leaves_.size());
    tree.splits_.reserve(previous.splits_.size());
    std::vector<Candidate> level, next;
    for (const TileKey root : keys_within(kRootLevel, view, known.reach))
        level.push_back({root, nullptr});

    size_t new_splits = 0;
    for (; !level.empty(); level.swap(next), next.clear()) {
        for (Candidate square : level) {
            const TileKey key = square.key;
            if (view.horizontal_distance(key.box()) > known.reach) continue;
            if (const TilePtr& own = known.tiles.find(key); own && own->known_samples > 0) {
                square.source = own.get();
            }
            const bool was_split = previous.splits_.contains(key);
            const float slack = was_split ? kHysteresis : 1;
            const bool has_voxels = known.voxels.occupies(key);
            bool split = wants_finer_tiles(known, square, view, slack) ||
                         (has_voxels && wants_finer_voxels(known, key, view, slack));

            // Unsplit, these would leave out what they hold, or overlap near blocks.
            const bool must_split = (has_voxels && key.level > kBlockLevel) ||
                                    (!square.source && known.tiles.has_finer(key));
            if (split && !must_split) {
                const bool full = tree.splits_.size() * 3 >= kMaxPatches;
                const bool deferred = !full && !was_split && key.level <= kHorizonLevel &&
                                      ++new_splits > kMaxNewSplits;
                tree.unfinished_ |= deferred;
                split = !full && !deferred;
            }
            if (split) {
                tree.splits_.insert(key);
                for (int i = 0; i < 4; ++i) next.push_back({key.child(i), square.source});
            } else if (square.source || has_voxels) {
                tree.leaves_.insert(key);
            }
        }
    }
    return tree;
}

void PatchTree::find_neighbours(TileKey key, Face face, std::vector<TileKey>& found) const {
    const TileKey beside{key.level, key.x + kFaceNormals[face].x, key.z + kFaceNormals[face].z};
    if (splits_.contains(beside)) return find_along_edge(beside, face, found);
    for (TileKey above = beside; above.level <= kRootLevel; above = above.parent()) {
        if (leaves_.contains(above)) return found.push_back(above);
    }
}

/// The leaves inside `key` on the edge that a neighbour's `face` looks at.
void PatchTree::find_along_edge(TileKey key, Face face, std::vector<TileKey>& found) const {
    if (leaves_.contains(key)) return found.push_back(key);
    if (!splits_.contains(key)) return;
    constexpr int kChildrenFacing[][2] = {{0, 2}, {1, 3}, {0, 1}, {2, 3}};
    for (const int child : kChildrenFacing[face - kEast])
        find_along_edge(key.child(child), face, found);
}

std::vector<TilePtr> source_tiles(const TileSet& tiles, TileKey key) {
    std::vector<TilePtr> sources;
    for (; key.level <= kRootLevel; key = key.parent()) {
        const TilePtr& tile = tiles.find(key);
        if (!tile || tile->known_samples == 0) continue;
        sources.push_back(tile);
        if (tile->complete()) break;
    }
    return sources;
}

}  // namespace goanna::far
