#pragma once

#include <unordered_set>

#include "far/feed.h"
#include "far/field.h"
#include "far/tile_set.h"

namespace goanna::far {

/// Squares of the horizon's level or finer that one selection splits anew. More wait for the next,
/// so that coarse land shows first.
constexpr size_t kMaxNewSplits = 160;
/// Past this, nothing more is split.
constexpr size_t kMaxPatches = 40'000;

/// What a selection is made from.
struct Knowledge {
    const TileSet& tiles;
    /// Null if the server has no tiles.
    const TileFeed* tile_feed;
    const VoxelMap& voxels;
    const Detail& detail;
    /// Nothing beyond this is selected.
    float reach;
};

/// A cut through the quadtree: squares that do not overlap and together hold all that is known
/// within reach. A square without a tile of its own borrows its nearest ancestor's, so refining
/// waits for neither siblings nor neighbours.
class PatchTree {
public:
    using Keys = std::unordered_set<TileKey, TileKeyHash>;

    /// Splits that `previous` had are kept a little longer than they would be made.
    static PatchTree select(const Knowledge& knowledge, const View& view,
                            const PatchTree& previous);

    const Keys& leaves() const { return leaves_; }
    /// Whether kMaxNewSplits held some back.
    bool unfinished() const { return unfinished_; }
    /// Appends the leaves that touch one edge of a square.
    void find_neighbours(TileKey key, Face face, std::vector<TileKey>& found) const;

private:
    void find_along_edge(TileKey key, Face face, std::vector<TileKey>& found) const;

    Keys leaves_, splits_;
    bool unfinished_ = false;
};

/// The tiles that a square draws on, as FieldSources wants them.
std::vector<TilePtr> source_tiles(const TileSet& tiles, TileKey key);

}  // namespace goanna::far
