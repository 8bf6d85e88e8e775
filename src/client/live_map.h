#pragma once

#include <cmath>
#include <glm/vec3.hpp>

#include "far/terrain.h"
#include "net/session.h"
#include "world/map.h"
#include "world/node_metadata.h"

namespace goanna::client {

/// Applies the server's blocks and edits to the map and the terrain, and tells the server which
/// blocks the client has.
class LiveMap {
public:
    LiveMap(net::Session& session, far::Terrain& terrain, const world::NodeDefs& defs)
        : session_(session), terrain_(terrain), defs_(defs) {}

    void receive(const net::BlockData& message);
    void receive(const net::NodeChange& message);
    void receive(const net::NodeMetadataChanges& message);
    /// Once a frame: confirms what came, and drops some of what the eye has left behind.
    void update(glm::dvec3 eye, int viewing_range);

    const world::Map& map() const { return map_; }
    const world::NodeMetadata& metadata() const { return metadata_; }
    /// When a block last came that was not held, in seconds_now().
    double last_new_block() const { return last_new_block_; }
    /// Likewise, when a node last changed.
    double last_edit() const { return last_edit_; }

private:
    net::Session& session_;
    far::Terrain& terrain_;
    const world::NodeDefs& defs_;
    world::Map map_;
    world::NodeMetadata metadata_;
    std::vector<Vec3i> received_, dropped_;
    double last_new_block_ = 0, last_edit_ = -HUGE_VAL;
    int faults_ = 0;
};

}  // namespace goanna::client
