#pragma once

#include <functional>
#include <unordered_map>

#include "far/block_lod.h"

namespace goanna::far {

/// Where knowledge of a block came from, weakest first.
enum class Origin : uint8_t {
    /// A provider's prediction: its solid cells mark the ground, and say nothing of what is below.
    shell,
    summary,
    stored,
    live,
};

struct VoxelEntry {
    /// In blocks.
    int y = 0;
    Origin origin = Origin::live;
    /// It is drawn in full detail, so patches leave its volume out.
    bool near = false;
    BlockLodPtr lod;
};

/// The known blocks of one block column, from the bottom up. Never changed once shared.
using Stack = std::vector<VoxelEntry>;
using StackPtr = std::shared_ptr<const Stack>;

/// Every block known in any detail, in regions of 16 x 16 block columns: the squares of
/// kBlockLevel.
class VoxelMap {
public:
    /// What is known inside a square.
    struct Extent {
        /// Differs after every change inside; 0 if nothing is known.
        uint64_t stamp = 0;
        /// The finest level that some block has.
        int finest = kBlockLevel;
        /// In nodes.
        int bottom = 0, top = 0;
    };

    /// Adds or replaces, unless the block is known from a stronger origin.
    void put(Vec3i block, Origin origin, BlockLodPtr lod);
    /// Changes the origin of a known block, which ends its being near.
    void demote(Vec3i block, Origin origin);
    void set_near(Vec3i block, bool near);
    void erase(Vec3i block);
    /// Erases the blocks of a region that `doomed` picks.
    void erase_if(TileKey region, const std::function<bool(Vec3i, const VoxelEntry&)>& doomed);

    /// Null if unknown. Lasts until the next change.
    const VoxelEntry* find(Vec3i block) const;
    /// Null if nothing is known in the block column.
    StackPtr stack(int block_x, int block_z) const;
    /// Whether anything is known inside a square of any level.
    bool occupies(TileKey key) const;
    /// Of a square at kBlockLevel or finer.
    Extent extent(TileKey key) const;
    /// A snapshot of a square at kBlockLevel or finer: its block columns, X fastest.
    std::vector<StackPtr> capture(TileKey key) const;
    std::vector<TileKey> regions() const;

    size_t blocks() const { return blocks_; }
    /// Resident memory, of all blocks or of one origin's.
    size_t bytes() const;
    size_t bytes(Origin origin) const { return bytes_[static_cast<int>(origin)]; }
    /// Differs after every change.
    uint64_t version() const { return version_; }

private:
    struct Region {
        std::array<StackPtr, kCellCount> stacks;
        /// Of each square from level 0, a block column, up to the region; see extent_index.
        std::array<Extent, 341> extents;
    };

    void edit(Vec3i block, const std::function<void(Stack&, Stack::iterator)>& change);
    void replace_stack(int block_x, int block_z, Stack stack);
    void account(const Stack& stack, int sign);
    void count_region(TileKey region, int sign);

    std::unordered_map<TileKey, Region, TileKeyHash> regions_;
    /// How many regions lie in each coarser square.
    std::unordered_map<TileKey, int, TileKeyHash> region_counts_;
    size_t blocks_ = 0;
    std::array<size_t, 4> bytes_{};
    uint64_t version_ = 0;
};

}  // namespace goanna::far
