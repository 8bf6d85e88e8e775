#pragma once

#include <optional>
#include <vector>

#include "far/feed.h"
#include "far/tile_set.h"

namespace goanna::far {

/// What a tile costs in memory, with the meshes and fields that are built from it.
constexpr size_t kBytesPerTile = 24'000;
/// Held whatever the budget: a world's coarse cover and a little more.
constexpr size_t kMinTileBudget = 384;

/// Chooses which tiles to hold, by their size on screen, and keeps the set within its budget.
class PackPlan {
public:
    PackPlan(const FeedContext& context, TileSet& tiles) : context_(context), tiles_(tiles) {}

    /// Plans anew and evicts, if the view, the tiles or the player's wishes have changed. Returns
    /// whether it did.
    bool update(const View& view);
    /// The tiles that are wanted and not held, most urgent first. The children of a missing tile
    /// are not known yet.
    const std::vector<TileKey>& missing() const { return missing_; }

    /// See TileFeed.
    bool refines(TileKey key, const Tile& source, const View& view, float slack) const;

private:
    struct Inputs {
        uint64_t tiles_version = 0;
        int reach = 0;
        float cell_pixels = 0;
        size_t budget = 0;
        Interest interest;

        friend bool operator==(const Inputs&, const Inputs&) = default;
    };
    struct Walk;

    Inputs inputs() const;
    float threshold() const { return context_.detail.tile_cell_pixels * coarsening_; }
    void walk_within_budget(Walk& walk, size_t budget);
    void evict_distant(const View& view, float reach);
    void evict_spare(const Walk& walk, size_t budget);

    const FeedContext& context_;
    TileSet& tiles_;
    std::optional<View> planned_for_;
    Inputs planned_with_;
    glm::vec3 swept_at_{0};
    /// What the pixel threshold is multiplied by, to fit the budget.
    float coarsening_ = 1;
    /// False once this view has proved too much, so that a still viewer's plan comes to rest.
    bool may_sharpen_ = true;
    std::vector<TileKey> missing_;
};

}  // namespace goanna::far
