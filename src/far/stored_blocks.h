#pragma once

#include <filesystem>
#include <unordered_map>
#include <unordered_set>

#include "base/executor.h"
#include "far/voxel_budget.h"

namespace goanna::far {

/// Saves are handed to the disk when there are this many, or the first is this many seconds old.
constexpr size_t kStoreBatchBlocks = 256;
constexpr double kStoreBatchSeconds = 2;
/// Blocks that wait for the disk. Past this, saving a block only forgets its older self.
constexpr size_t kMaxQueuedBlocks = 2048;
/// Saves and forgets that wait for the disk. More are dropped.
constexpr size_t kMaxQueuedChanges = 65536;
constexpr size_t kMaxRegionLoads = 4;

struct StoreOptions {
    std::filesystem::path folder;
    /// Names the address or the local world.
    std::string server;
    uint64_t map_seed = 0;
    /// For all the stores in the folder together.
    uint64_t disk_budget_bytes = uint64_t{1} << 30;
};

class StoreDisk;
struct StoreChange;
struct LoadedRegion;

/// Keeps received blocks on disk, and those within reach in the map. It manages every block of
/// Origin::stored there, whoever put it in.
class StoredBlocks final : public Feed {
public:
    /// `disk` must run its jobs one at a time and in order. They may outlive this.
    StoredBlocks(FeedContext& context, VoxelMap& voxels, Executor& disk, StoreOptions options);
    ~StoredBlocks() override;

    /// Leaves the map alone, as does forget(). A null `lod` is made from the block.
    void save(Vec3i position, world::BlockPtr block, BlockLodPtr lod);
    void forget(Vec3i position);
    /// Hands what is buffered to the disk.
    void flush() override;

    bool receive(std::string_view, std::string_view, double) override { return false; }
    void update(const View& view, double now) override;
    size_t pending() const override;

private:
    static constexpr int kNotLoaded = kBlockLevel + 1;

    /// How things stood when a region of the map was last searched for blocks to coarsen.
    struct Inspection {
        uint64_t stamp = 0;
        glm::vec3 eye{0};
        float focal = 0;
        bool ample = false;
    };

    int reach() const;
    bool keeps(TileKey square, const View& view) const;
    void buffer(StoreChange change);
    void take_results(const View& view);
    void take_in(const LoadedRegion& loaded);
    void drop_distant(const View& view);
    void coarsen_distant(const View& view);
    size_t coarsen(TileKey square, const View& view);
    void plan(const View& view);
    void start_loads(const View& view);

    FeedContext& context_;
    VoxelMap& voxels_;
    Executor& executor_;
    std::shared_ptr<StoreDisk> disk_;
    VoxelBudget budget_;

    std::vector<StoreChange> buffered_;
    size_t buffered_blocks_ = 0;
    double flush_at_ = 0;

    bool listed_ = false;
    /// The store's regions, each with the coarsest level at which the map has its blocks.
    std::unordered_map<Vec3i, int, Vec3iHash> levels_;
    /// Regions to load, nearest last.
    std::vector<Vec3i> wanted_;
    /// Regions being read, each with the blocks that have changed since.
    std::unordered_map<Vec3i, std::unordered_set<Vec3i, Vec3iHash>, Vec3iHash> loading_;
    std::unordered_map<TileKey, Inspection, TileKeyHash> inspections_;
    std::optional<View> planned_for_;
    int planned_reach_ = 0;
    double inspect_at_ = 0;
};

}  // namespace goanna::far
