#include "far/tile_set.h"

#include <algorithm>

namespace goanna::far {

void TileSet::put(TilePtr tile) {
    const TileKey key = tile->key;
    ++version_;
    if (!tiles_.insert_or_assign(key, std::move(tile)).second) return;
    for (int level = key.level + 1; level <= kRootLevel; ++level) ++finer_[key.ancestor(level)];
}

void TileSet::erase(TileKey key) {
    if (tiles_.erase(key) == 0) return;
    ++version_;
    for (int level = key.level + 1; level <= kRootLevel; ++level) {
        const auto count = finer_.find(key.ancestor(level));
        if (--count->second == 0) finer_.erase(count);
    }
}

void TileSet::clear() {
    tiles_.clear();
    finer_.clear();
    ++version_;
}

const TilePtr& TileSet::find(TileKey key) const {
    static const TilePtr kNone;
    const auto found = tiles_.find(key);
    return found == tiles_.end() ? kNone : found->second;
}

bool TileSet::covers_horizon(const View& view, float radius) const {
    return std::ranges::all_of(keys_within(kRootLevel, view, radius), [&](TileKey root) {
        return covers(root, kRootLevel + 1, view, radius);
    });
}

bool TileSet::covers(TileKey key, int best_level, const View& view, float radius) const {
    const float distance = view.horizontal_distance(key.box());
    if (distance > radius) return true;
    if (const TilePtr& tile = find(key); tile && tile->complete()) best_level = key.level;
    if (best_level <= (distance < kHorizonRadius ? kHorizonLevel : kRootLevel)) return true;
    if (!has_finer(key)) return false;
    for (int i = 0; i < 4; ++i) {
        if (!covers(key.child(i), best_level, view, radius)) return false;
    }
    return true;
}

}  // namespace goanna::far
