#pragma once

#include <optional>

#include "far/near_set.h"
#include "far/patch_tree.h"
#include "far/terrain.h"

namespace goanna::far {

class StoredBlocks;

/// All that is known of the land, and the feeds that the server's grant calls for.
class Sources {
public:
    Sources(TerrainOptions options, Executor& disk);
    ~Sources();

    void greet(double now);
    /// A message that the server wrote.
    void receive(std::string_view channel, std::string_view message, double now);
    /// Null drops the block. Returns whether that was news, and not a change to a known block.
    bool set_block(Vec3i position, const world::BlockPtr& block);
    void update(const View& view, double now);
    void set_interest(const Interest& interest) { context_.interest = interest; }
    void set_detail(Detail detail);
    void set_privileges(std::vector<std::string> names);
    void flush();

    Knowledge knowledge() const;
    NearSet& near() { return near_; }
    const FeedContext& context() const { return context_; }
    /// Differs whenever tiles or voxels do.
    uint64_t version() const { return tiles_.version() + voxels_.version() + retirements_; }
    bool has_far_land() const;
    bool has_horizon(const View& view) const;
    /// Fills in all that it knows.
    void describe(TerrainStatus& status) const;

private:
    void adopt(Grant grant);
    const TileSet& drawn_tiles() const { return former_tiles_ ? *former_tiles_ : tiles_; }
    void start_feeds();
    void forget_stored(Vec3i block);
    std::vector<Feed*> feeds() const;

    TerrainOptions options_;
    Executor& disk_;
    FeedContext context_;
    TileSet tiles_;
    /// Of an earlier revision. They are drawn in place of `tiles_` until those make a horizon.
    std::optional<TileSet> former_tiles_;
    uint64_t retirements_ = 0;
    VoxelMap voxels_;
    NearSet near_{voxels_};

    std::unique_ptr<TileFeed> tile_feed_;
    std::unique_ptr<Feed> summary_feed_;
    std::unique_ptr<StoredBlocks> stored_;

    /// The server's last answer to a hello.
    std::string offered_;
    std::vector<std::string> privileges_;
    bool answered_ = false;
    int hellos_left_ = 0;
    double next_hello_ = 0;
};

}  // namespace goanna::far
