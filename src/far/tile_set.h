#pragma once

#include <unordered_map>

#include "far/tile.h"

namespace goanna::far {

/// The coarsest level that counts as a horizon nearby.
constexpr int kHorizonLevel = 7;
constexpr float kHorizonRadius = 8192;

/// The tiles in memory. The feed that fills it also bounds it.
class TileSet {
public:
    using Map = std::unordered_map<TileKey, TilePtr, TileKeyHash>;

    /// Adds or replaces.
    void put(TilePtr tile);
    void erase(TileKey key);
    void clear();

    /// Null if it is not held.
    const TilePtr& find(TileKey key) const;
    /// Whether a finer tile is held anywhere inside the square.
    bool has_finer(TileKey key) const { return finer_.contains(key); }
    const Map& all() const { return tiles_; }
    /// Differs after every change.
    uint64_t version() const { return version_; }

    /// Whether known samples cover the circle, at a step of 128 or finer out to 8,192 nodes.
    bool covers_horizon(const View& view, float radius) const;

private:
    bool covers(TileKey key, int best_level, const View& view, float radius) const;

    Map tiles_;
    std::unordered_map<TileKey, int, TileKeyHash> finer_;
    uint64_t version_ = 0;
};

}  // namespace goanna::far
