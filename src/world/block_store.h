#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "base/coords.h"
#include "world/database.h"
#include "world/node_defs.h"

namespace goanna::world {

/// Blocks along the edge of a region: the cube that is read, and evicted, as one.
constexpr int kStoreRegionBlocks = 16;
/// A store lists only this many of its regions, the most recently used.
constexpr int kMaxStoredRegions = 65536;

constexpr Vec3i store_region_of(Vec3i block) {
    return {block.x >> 4, block.y >> 4, block.z >> 4};
}

/// A file name that differs for every server, map seed and set of node names.
std::string block_store_name(std::string_view server, uint64_t map_seed, const NodeDefs& defs);

/// The blocks seen in one world, each with a digest that was prepared from it. Every call may wait
/// for the disk, and throws as Database does.
class BlockStore {
public:
    struct Row {
        Vec3i position;
        /// From encode_block. To write none deletes the row.
        std::string block;
        std::string prepared;
        /// Says how `prepared` was made.
        int64_t recipe = 0;
    };

    /// `folder_budget` is in bytes, for all the stores in the file's folder together.
    BlockStore(std::filesystem::path file, uint64_t folder_budget);

    /// In one transaction. Then evicts the folder's least recently used regions, if it must.
    void write(std::span<const Row> rows);
    std::vector<Vec3i> regions();
    /// Leaves out each row's `block`. The next write() records that the region was used.
    std::vector<Row> read_prepared(Vec3i region);
    /// Empty if there is none.
    std::string read_block(Vec3i position);

private:
    void keep_to_budget();

    std::filesystem::path file_;
    uint64_t folder_budget_;
    Database database_;
    /// The time of each region's last use.
    std::map<int64_t, int64_t> used_;
};

}  // namespace goanna::world
