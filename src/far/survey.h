#pragma once

#include <glm/vec2.hpp>
#include <optional>

#include "far/tile_set.h"
#include "far/voxel_map.h"

namespace goanna::far {

class Sources;

/// A rectangle of cells, in X and Z, that are 2^level nodes wide.
struct CellArea {
    int level = 0;
    glm::ivec2 min{0}, size{0};

    Box box() const;
    friend bool operator==(const CellArea&, const CellArea&) = default;
};

/// A node column as seen from above.
struct Ground {
    int height = 0;
    Rgba colour;
    /// Of the liquid over it, in nodes.
    int depth = 0;
    Rgba liquid;
};

/// A snapshot of what is known of some land, for any one thread to draw a map from.
class Survey {
public:
    struct Found {
        Ground ground;
        /// The finest that it is known at.
        int level = 0;
        /// Whether no other ground can lie above it.
        bool under_sky = false;
    };

    /// Leaves out the blocks that lie wholly below `bottom` or above `top`, and the tiles too if
    /// the ground that they give for the middle is above `top`.
    Survey(Sources& sources, const CellArea& area, int bottom, int top);

    bool has_tiles() const { return !tiles_.all.empty(); }
    /// The cell's sample, if a tile of exactly that level is held.
    std::optional<Ground> predicted(int level, glm::ivec2 cell);
    /// The highest of what blocks show in the cell.
    std::optional<Found> seen(int level, glm::ivec2 cell);
    /// In a node column of the live blocks, from `bottom` to `top`.
    int air_nodes(glm::ivec2 column);

private:
    /// The last answer of a map, since neighbouring cells mostly share it.
    template <typename Value>
    struct Lookup {
        std::unordered_map<TileKey, Value, TileKeyHash> all;
        TileKey last_key{-1};
        const Value* last = nullptr;

        const Value* find(TileKey key);
    };

    const Stack* stack_at(glm::ivec2 column);
    const world::Block* live_block(const VoxelEntry& entry, glm::ivec2 column) const;

    Materials materials_;
    int bottom_, top_;
    Lookup<TilePtr> tiles_;
    Lookup<std::vector<StackPtr>> regions_;
    std::unordered_map<Vec3i, world::BlockPtr, Vec3iHash> blocks_;
};

}  // namespace goanna::far
