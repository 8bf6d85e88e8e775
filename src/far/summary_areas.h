#pragma once

#include <bitset>
#include <map>

#include "far/summary_cells.h"
#include "far/voxel_budget.h"

namespace goanna::far {

/// Areas that are held or asked for. Past this, no more are asked for or accepted.
constexpr size_t kMaxSummaryAreas = 32768;
/// Answers are kept compressed, to refine from. Past this, an area is asked for again instead.
constexpr size_t kMaxPackedSummaryBytes = size_t{16} << 20;
/// Featureless blocks that are remembered so that their twins can share them.
constexpr size_t kMaxSharedLods = 256;

/// What is known of an area, and of the asking for it.
struct Area {
    /// Nothing until it is answered.
    std::optional<Outline> outline;
    /// Requests since the last one that brought progress.
    int tries = 0;
    double ask_again_at = 0;
    /// The map needs something that only another answer can give.
    bool needs_answer = false;

    std::string packed;
    int level = kSummaryLevel;
    /// The blocks that it gives the map, where that has nothing better.
    std::bitset<kAreaBlocks> placed;
    /// The blocks that agree with it, or are newer.
    std::bitset<kAreaBlocks> judged;
};

/// The areas over one square, by layer.
struct AreaColumn {
    std::map<int, Area> layers;
    /// The map's, when the column was last compared with it.
    uint64_t stamp = 0;
    /// Nothing that is known leads to another layer.
    bool searched = false;
};

/// Keeps the summaries that have come, and the map in step with them.
class SummaryAreas {
public:
    using Columns = std::unordered_map<TileKey, AreaColumn, TileKeyHash>;

    SummaryAreas(const FeedContext& context, VoxelMap& voxels, const VoxelBudget& budget,
                 std::function<void(Vec3i)> forget_stored);

    Columns& columns() { return columns_; }
    const Columns& columns() const { return columns_; }
    /// Adds it if it is new. Null if there is no room.
    Area* reserve(Vec3i position);
    /// With all that it put in the map.
    void drop(TileKey square);

    /// Changes only those blocks of the map that differ.
    void take(Area& area, const Summary& summary, const View& view);
    /// Judges stored blocks that have come since, and fills in for those that have gone. Returns
    /// whether the map had changed there.
    bool reconcile(TileKey square, AreaColumn& column);
    /// Refines or coarsens an area if the view calls for it. Returns whether that took work.
    bool adjust_level(Vec3i position, Area& area, const View& view);

private:
    bool needs_placing(Vec3i position, Area& area) const;
    void restore(Vec3i position, Area& area);
    void place(Area& area, const Summary& summary, const SummaryCells& cells);
    void place_block(Vec3i block, Origin origin, std::optional<BlockLod> lod);
    BlockLodPtr share(BlockLod lod);

    const FeedContext& context_;
    VoxelMap& voxels_;
    const VoxelBudget& budget_;
    std::function<void(Vec3i)> forget_stored_;
    Columns columns_;
    size_t areas_ = 0, packed_bytes_ = 0;
    std::vector<BlockLodPtr> shared_;
};

}  // namespace goanna::far
