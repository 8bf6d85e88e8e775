#pragma once

#include <atomic>

#include "base/mailbox.h"
#include "far/stored_blocks.h"
#include "world/block_store.h"
#include "world/name_order.h"

namespace goanna::far {

/// A store that is found damaged more often than this in one run is given up.
constexpr int kMaxStoreRebuilds = 2;

struct StoreChange {
    Vec3i position;
    /// Null to forget it.
    world::BlockPtr block;
    BlockLodPtr lod;
};

struct LoadedRegion {
    Vec3i region;
    int level = 0;
    std::vector<std::pair<Vec3i, BlockLodPtr>> blocks;
};

/// The side of StoredBlocks that runs on the disk's thread. Nothing throws: once the store has
/// failed, writes are dropped and regions are empty.
class StoreDisk {
public:
    StoreDisk(StoreOptions options, Materials materials)
        : options_(std::move(options)), materials_(std::move(materials)) {}

    /// Posts one listing.
    void open();
    void write(const std::vector<StoreChange>& changes);
    /// Posts one load.
    void load(Vec3i region, int level);

    Mailbox<std::vector<Vec3i>> listings;
    Mailbox<LoadedRegion> loads;
    /// Raised by whoever submits a write(), which lowers them.
    std::atomic<size_t> queued_changes = 0, queued_blocks = 0;

private:
    using Row = world::BlockStore::Row;

    void attempt(const std::function<void(world::BlockStore&)>& work);
    void read_region(world::BlockStore& store, LoadedRegion& loaded);
    std::optional<BlockLod> rebuild(world::BlockStore& store, Row& row) const;

    StoreOptions options_;
    Materials materials_;
    std::filesystem::path file_;
    world::NameOrder names_;
    int64_t recipe_ = 0;
    std::optional<world::BlockStore> store_;
    int rebuilds_ = 0;
    bool failed_ = false;
};

}  // namespace goanna::far
