#pragma once

#include <glm/mat3x3.hpp>
#include <map>
#include <string_view>

#include "world/map.h"
#include "world/object_animation.h"
#include "world/object_state.h"

namespace goanna::world {

/// Further objects are ignored.
constexpr size_t kMaxObjects = 8192;
/// An object with more ancestors counts as unattached.
constexpr int kMaxAttachmentDepth = 16;

struct Object {
    ObjectId id = 0;
    /// Of a player.
    std::string name;
    bool is_player = false, is_local = false;
    int hp = 1;
    ObjectProperties properties;
    /// Counts changes of the properties.
    uint32_t revision = 0;
    std::map<std::string, int, std::less<>> armour_groups;
    PhysicsOverride physics;
    Attachment attachment;

    /// Where it shows, in Luanti's positions: smoothed, and carried by its parent.
    glm::dvec3 position{0};
    /// From its own axes to the world's, with its parents' scale but not its own.
    glm::mat3 orientation{1};
    glm::vec3 velocity{0};
    /// Pitch, yaw and roll as they show, when unattached.
    glm::vec3 rotation{0};

    ObjectMotion motion;
    ObjectAnimation animation;
};

/// The players and entities that the server has told of.
class Objects {
public:
    explicit Objects(std::string local_name) : local_name_(std::move(local_name)) {}

    // These take the wire's bytes. They throw DecodeError, and then have changed nothing.
    void add(ObjectId id, std::string_view data);
    void command(ObjectId id, std::string_view data);
    void remove(ObjectId id);

    /// Moves and animates every object.
    void step(float seconds, const Map& map, const NodeDefs& defs);
    /// The client, not the server, says where the local player's object is, unless it is attached.
    void place_local(glm::dvec3 feet, glm::vec3 velocity, float yaw);

    /// Pointers last until the object is removed.
    const std::map<ObjectId, Object>& all() const { return objects_; }
    const Object* find(ObjectId id) const;
    /// Null until the server has sent it. While it has a parent, its position is the player's.
    const Object* local() const { return find(local_id_); }
    /// Null if it is unattached, or its parent is not here.
    const Object* parent(const Object& object) const;

private:
    std::string local_name_;
    ObjectId local_id_ = 0;
    std::map<ObjectId, Object> objects_;
};

}  // namespace goanna::world
