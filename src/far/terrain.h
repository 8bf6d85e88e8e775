#pragma once

#include <filesystem>
#include <functional>

#include "base/executor.h"
#include "far/feed.h"
#include "far/publication.h"
#include "far/shade_map.h"

namespace goanna::far {

/// Messages that may wait for the workers.
constexpr size_t kMaxQueuedReplies = 32;

struct TerrainOptions {
    std::string player;
    Materials materials;
    Detail detail;
    /// Nodes. Live blocks are drawn this far even with no grant.
    int viewing_range = 190;
    /// Called from the workers.
    std::function<void(const Outgoing&)> send;

    /// Where blocks and tiles are kept between visits; empty to keep none.
    std::filesystem::path cache_folder;
    /// These two tell worlds apart there.
    std::string server;
    uint64_t map_seed = 0;
    uint64_t disk_bytes = uint64_t{1} << 30;
};

struct TerrainStatus {
    /// Whether the server has answered the hello.
    bool answered = false;
    Transport transport = Transport::none;
    /// Nodes: what the server grants, and what is drawn of it.
    int granted = 0, reach = 0;
    size_t tiles = 0, voxel_blocks = 0, voxel_bytes = 0;
    size_t bytes_received = 0, rejected = 0;

    size_t pending_requests = 0, meshing = 0, uploading = 0;
    /// Nothing is requested, meshing or uploading, other than changes to known blocks.
    bool settled = false;
};

class Director;
class Sources;

/// All three layers of the land, as the main thread sees them: messages, blocks and a view go in,
/// and publications come out. Its calls only pass things on; workers do the rest.
class Terrain {
public:
    /// `disk` must run its jobs one at a time, in order.
    Terrain(TerrainOptions options, Executor& workers, Executor& disk);

    /// Asks for the grant. The server must know where the player is.
    void greet();
    /// The player's, on which the grant may depend.
    void set_privileges(const std::vector<std::string>& names);
    /// Whether receive() has room. A caller that waits for it loses no reply.
    bool has_room() const;
    /// Any mod channel message, from anyone.
    void receive(std::string_view channel, std::string_view sender, std::string message);

    /// A live block is new or has changed. An `edit` is shown without a fade.
    void put_block(Vec3i position, world::BlockPtr block, bool edit = false);
    /// The live blocks that one edit has changed. They are shown together, without a fade.
    void put_edit(const std::vector<std::pair<Vec3i, world::BlockPtr>>& blocks);
    /// A block is no longer live.
    void drop_block(Vec3i position);

    /// Its `near_distance` becomes the viewing range. Its `far_distance` is not taken.
    void set_detail(const Detail& detail);
    /// Once a frame. `now` is in seconds.
    void update(const View& view, glm::vec3 to_light, double now);

    /// Readies changes on the stage for as long as `has_time` allows, at least one, and swaps each
    /// publication in once it is whole. Returns the notes of those, joined, or nothing.
    std::optional<Publication::Notes> publish(Stage& stage, const std::function<bool()>& has_time);
    /// Null unless there is a new one.
    std::shared_ptr<const ShadeMap> take_shade();

    TerrainStatus status() const;
    /// Calls `look` in the next tick, on a worker. It must be quick.
    void inspect(std::function<void(Sources&)> look);

    /// Hands unsaved blocks and tiles to `disk`. Call it when the workers have stopped.
    void flush();

private:
    std::string player_;
    Executor& workers_;
    std::shared_ptr<Director> director_;
    std::shared_ptr<Publication> uploading_;
    size_t uploaded_ = 0;
    size_t bytes_received_ = 0, dropped_ = 0;
};

}  // namespace goanna::far
