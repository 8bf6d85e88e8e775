#pragma once

#include <functional>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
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
/// Moving objects pass through further ones.
constexpr size_t kMaxSolidObjects = 512;
constexpr size_t kMaxPuffs = 64;
/// In one step.
constexpr size_t kMaxFootsteps = 16;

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

    /// The orientation with its own spin and size, which what is attached to it shares.
    glm::mat3 visual_axes() const;
};

/// The smoke where an object has died.
struct Puff {
    static constexpr float kSeconds = 1;

    glm::dvec3 position{0};
    glm::vec2 size{1};
    float age = 0;
};

struct Footstep {
    glm::dvec3 position{0};
    SoundDef sound;
};

/// About X, then Y, then Z.
glm::mat3 attachment_rotation(glm::vec3 degrees);

/// The players and entities that the server has told of.
class Objects {
public:
    /// From a bone's space to its model's.
    using BoneFinder = std::function<glm::mat4(const Object&, std::string_view bone)>;

    explicit Objects(std::string local_name) : local_name_(std::move(local_name)) {}

    // These take the wire's bytes. They throw DecodeError, and then have changed nothing.
    void add(ObjectId id, std::string_view data);
    void command(ObjectId id, std::string_view data);
    void remove(ObjectId id);
    /// Shows a wound before the server confirms it.
    void predict_wound(ObjectId id, int damage);

    /// Moves and animates every object.
    void step(float seconds, const Map& map, const NodeDefs& defs);
    /// The client, not the server, says where the local player's object is, unless it is attached.
    void place_local(glm::dvec3 feet, glm::vec3 velocity, float yaw);
    /// After those two: turns every object, and puts the attached ones on their parents.
    void arrange(const BoneFinder& find_bone);

    /// Frames for standing, walking, digging, and both of those.
    void set_local_animations(const std::array<glm::vec2, 4>& ranges, float frames_per_second);
    /// Chooses among them. The pace is 0 when standing, and 1 in a plain walk.
    void animate_local(float walking_pace, bool working);

    /// Pointers last until the object is removed.
    const std::map<ObjectId, Object>& all() const { return objects_; }
    const Object* find(ObjectId id) const;
    /// Null until the server has sent it. While it has a parent, its position is the player's.
    const Object* local() const { return find(local_id_); }
    /// Null if it is unattached, or its parent is not here.
    const Object* parent(const Object& object) const;
    /// Where feet came down in the last step, of objects that make a sound then.
    const std::vector<Footstep>& footsteps() const { return footsteps_; }
    const std::vector<Puff>& puffs() const { return puffs_; }

private:
    void add_puff(const Object& object);
    void move(Object& object, float seconds, const Map& map, const NodeDefs& defs);
    void collide(Object& object, float seconds, const Map& map, const NodeDefs& defs) const;

    std::string local_name_;
    ObjectId local_id_ = 0;
    std::map<ObjectId, Object> objects_;
    /// Valid during step().
    std::vector<const Object*> solids_;
    std::vector<Footstep> footsteps_;
    std::vector<Puff> puffs_;

    std::array<glm::vec2, 4> local_ranges_{};
    float local_frames_per_second_ = 0, local_speed_ = 0;
    int local_activity_ = 0;
};

}  // namespace goanna::world
