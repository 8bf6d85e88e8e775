#include "world/objects.h"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#include <utility>

#include "world/collision.h"
#include "world/object_commands.h"

namespace goanna::world {
namespace {

using Visual = ObjectProperties::Visual;

constexpr float kUnitsPerNode = 10;
constexpr double kFarthestNodes = 1e5;
constexpr float kFastestNodesPerSecond = 500;
/// A moving object collides with no more of its box than this, from its position.
constexpr float kLargestMovingBox = 8;
/// The share of the gap to the true position that is closed in one update's time.
constexpr float kCatchUp = 0.8F;
constexpr float kStrideNodes = 1.5F, kFootstepGain = 0.6F;

glm::mat3 turn(float degrees, int axis) {
    glm::vec3 direction(0);
    direction[axis] = 1;
    return glm::rotate(glm::mat4(1), glm::radians(degrees), direction);
}

glm::vec3 shortest_turn(glm::vec3 from, glm::vec3 to) {
    return glm::mod(to - from + 180.F, 360.F) - 180.F;
}

glm::vec3 approach(glm::vec3 from, glm::vec3 to, glm::vec3 most_degrees) {
    return glm::mod(from + glm::clamp(shortest_turn(from, to), -most_degrees, most_degrees), 360.F);
}

glm::dvec3 within_world(glm::dvec3 position) {
    if (glm::any(glm::isnan(position))) return glm::dvec3(0);
    return glm::clamp(position, -kFarthestNodes, kFarthestNodes);
}

void face_movement(Object& object, float seconds) {
    const ObjectProperties& p = object.properties;
    const glm::vec3 velocity = object.velocity;
    if (!p.faces_movement || std::max(std::abs(velocity.x), std::abs(velocity.z)) < 1e-4F) return;
    glm::vec3& rotation = object.motion.rotation;
    const float yaw = glm::degrees(std::atan2(velocity.z, velocity.x)) + p.facing_offset;
    const float most = p.facing_turn_rate > 0 ? p.facing_turn_rate * seconds : 180;
    object.rotation = rotation = approach(rotation, {rotation.x, yaw, rotation.z}, glm::vec3(most));
}

/// Carries out a command on an object.
struct Commander {
    Object& object;

    void operator()(std::monostate) const {}
    void operator()(ObjectProperties& properties) const {
        if (!object.animation.sprite.cell) object.animation.sprite.cell = properties.first_sprite;
        object.properties = std::move(properties);
        ++object.revision;
    }
    void operator()(const command::Move& move) const {
        if (object.is_local) return;
        ObjectMotion& motion = object.motion;
        motion.position = move.position;
        motion.acceleration = move.acceleration;
        motion.rotation = move.rotation;
        motion.interval = std::clamp(move.interval, 0.01F, 1.F);
        motion.turn_rate =
            glm::abs(shortest_turn(object.rotation, move.rotation)) / (kCatchUp * motion.interval);
        object.velocity = move.velocity;
        if (!move.smooth) object.position = move.position;
    }
    void operator()(command::TextureModifier& modifier) const {
        object.animation.texture_modifier = std::move(modifier.text);
        object.animation.flash_seconds = 0;
    }
    void operator()(const SpriteAnimation& sprite) const { object.animation.sprite = sprite; }
    void operator()(command::Punched punched) const {
        const int damage = std::exchange(object.hp, punched.hp) - punched.hp;
        if (damage > 0 && object.hp > 0 && object.animation.flash_seconds == 0)
            object.animation.flash_seconds = std::min(0.05F * (damage > 1 ? damage + 1 : 1), 1.F);
        if (object.hp == 0) object.attachment = {};
    }
    void operator()(command::Armour& armour) const {
        object.armour_groups = std::move(armour.groups);
    }
    void operator()(const command::Play& play) const {
        auto& tracks = object.animation.tracks;
        if (tracks.size() < kMaxTracks || tracks.contains(play.track))
            tracks[play.track] = play.playback;
    }
    void operator()(const command::PlaySpeed& speed) const {
        const auto track = object.animation.tracks.find(speed.track);
        if (track != object.animation.tracks.end())
            track->second.frames_per_second = speed.frames_per_second;
    }
    void operator()(const command::Stop& stop) const { object.animation.tracks.erase(stop.track); }
    void operator()(command::Bone& bone) const {
        auto& bones = object.animation.bones;
        const auto old = bones.find(bone.name);
        for (const auto part :
             {&BoneCommand::position, &BoneCommand::rotation, &BoneCommand::scale}) {
            (bone.change.*part).from =
                (old == bones.end() ? bone.change.*part : old->second.*part).to;
        }
        if (old != bones.end() || bones.size() < kMaxBoneOverrides) bones[bone.name] = bone.change;
    }
    void operator()(Attachment& attachment) const { object.attachment = std::move(attachment); }
    void operator()(const PhysicsOverride& physics) const { object.physics = physics; }
};

}  // namespace

glm::mat3 attachment_rotation(glm::vec3 degrees) {
    return turn(degrees.z, 2) * turn(degrees.y, 1) * turn(degrees.x, 0);
}

glm::mat3 Object::visual_axes() const {
    const Visual visual = properties.visual;
    glm::mat3 axes = orientation;
    if (motion.spin != 0) axes *= turn(-glm::degrees(motion.spin), 1);
    if (visual <= Visual::upright_sprite) return axes;
    const float share = visual == Visual::item || visual == Visual::wielditem ? 0.5F : 1;
    for (int axis = 0; axis < 3; ++axis) axes[axis] *= properties.visual_size[axis] * share;
    return axes;
}

void Objects::add(ObjectId id, std::string_view data) {
    ObjectIntroduction introduction = decode_object_introduction(data);
    if (id == 0 || (objects_.size() >= kMaxObjects && !objects_.contains(id))) return;
    Object& object = objects_[id] = {.id = id,
                                     .name = std::move(introduction.name),
                                     .is_player = introduction.is_player,
                                     .hp = introduction.hp};
    object.position = object.motion.position = introduction.position;
    object.rotation = object.motion.rotation = introduction.rotation;
    if (local_id_ == id) local_id_ = 0;
    object.is_local = object.is_player && object.name == local_name_ && local_id_ == 0;
    if (object.is_local) local_id_ = id;
    for (ObjectCommand& each : introduction.commands) std::visit(Commander{object}, each);
}

void Objects::command(ObjectId id, std::string_view data) {
    const auto found = objects_.find(id);
    if (found == objects_.end()) return;
    Object& object = found->second;
    ObjectCommand decoded = decode_object_command(data);
    const bool was_alive = object.hp > 0;
    std::visit(Commander{object}, decoded);

    if (was_alive && object.hp == 0) {
        add_puff(object);
        for (auto& [other_id, other] : objects_) {
            if (other.attachment.parent == id && !object.is_player) other.attachment = {};
        }
    }
    // The server echoes the animations that the client plays by itself. Any other one wins.
    const auto* play = std::get_if<command::Play>(&decoded);
    if (!play || !object.is_local) return;
    const glm::vec2 range(play->playback.first, play->playback.last);
    if (play->track != TrackId(0) || std::ranges::count(local_ranges_, range) == 0)
        object.animation.local.reset();
}

void Objects::remove(ObjectId id) {
    objects_.erase(id);
    if (id == local_id_) local_id_ = 0;
}

void Objects::predict_wound(ObjectId id, int damage) {
    const auto found = objects_.find(id);
    if (found == objects_.end() || found->second.hp == 0 || damage == 0) return;
    Object& object = found->second;
    // A server removes a dead entity without a word of why.
    if (damage >= object.hp) add_puff(object);
    Commander{object}(command::Punched{std::max(object.hp - damage, 1)});
}

void Objects::add_puff(const Object& object) {
    if (puffs_.size() < kMaxPuffs)
        puffs_.push_back({object.position, object.properties.visual_size});
}

const Object* Objects::find(ObjectId id) const {
    const auto found = objects_.find(id);
    return found == objects_.end() ? nullptr : &found->second;
}

const Object* Objects::parent(const Object& object) const {
    const Object* first = find(object.attachment.parent);
    const Object* ancestor = first;
    for (int depth = 0; ancestor && depth < kMaxAttachmentDepth; ++depth)
        ancestor = find(ancestor->attachment.parent);
    return ancestor ? nullptr : first;
}

void Objects::place_local(glm::dvec3 feet, glm::vec3 velocity, float yaw) {
    if (local_id_ == 0) return;
    Object& object = objects_.at(local_id_);
    if (parent(object)) return;
    object.position = object.motion.position = feet;
    object.velocity = velocity;
    object.rotation = object.motion.rotation = {0, yaw, 0};
}

void Objects::set_local_animations(const std::array<glm::vec2, 4>& ranges,
                                   float frames_per_second) {
    local_ranges_ = ranges;
    local_frames_per_second_ = frames_per_second;
    local_activity_ = 0;
}

void Objects::animate_local(float walking_pace, bool working) {
    if (local_id_ == 0) return;
    Object& object = objects_.at(local_id_);
    const int activity = parent(object) ? 0 : (walking_pace > 0 ? 1 : 0) + (working ? 2 : 0);
    const float speed = local_frames_per_second_ * (activity % 2 == 1 ? walking_pace : 1);
    const glm::vec2 range = local_ranges_[activity];
    if (range == glm::vec2(0)) return object.animation.local.reset();
    if (activity == local_activity_ && speed == local_speed_) return;
    local_activity_ = activity;
    local_speed_ = speed;
    object.animation.local = Playback::of(range.x, range.y, speed);
}

void Objects::step(float seconds, const Map& map, const NodeDefs& defs) {
    footsteps_.clear();
    solids_.clear();
    for (Puff& puff : puffs_) puff.age += seconds;
    std::erase_if(puffs_, [](const Puff& puff) { return puff.age > Puff::kSeconds; });
    for (const auto& [id, object] : objects_) {
        if (object.properties.physical && solids_.size() < kMaxSolidObjects && !parent(object))
            solids_.push_back(&object);
    }
    for (auto& [id, object] : objects_) {
        object.animation.advance(seconds);
        ObjectMotion& motion = object.motion;
        motion.spin = std::fmod(motion.spin + object.properties.automatic_rotate * seconds,
                                glm::two_pi<float>());
        if (!object.is_local && !parent(object) && seconds > 0) move(object, seconds, map, defs);
    }
}

void Objects::move(Object& object, float seconds, const Map& map, const NodeDefs& defs) {
    ObjectMotion& motion = object.motion;
    const ObjectProperties& p = object.properties;
    if (!p.physical) {
        motion.position += (object.velocity + motion.acceleration * (seconds / 2)) * seconds;
        object.velocity += motion.acceleration * seconds;
    } else if (object.velocity != glm::vec3(0) || motion.acceleration != glm::vec3(0)) {
        collide(object, seconds, map, defs);
    }
    motion.position = within_world(motion.position);
    object.velocity = glm::clamp(object.velocity, -kFastestNodesPerSecond, kFastestNodesPerSecond);

    const float lag = p.physical ? seconds : std::max(motion.interval, kCatchUp * seconds);
    const glm::dvec3 shift = (motion.position - object.position) * double{kCatchUp * seconds / lag};
    object.position += shift;
    object.rotation = approach(object.rotation, motion.rotation, motion.turn_rate * seconds);
    face_movement(object, seconds);

    motion.since_footstep += glm::length(shift);
    if (motion.since_footstep < kStrideNodes) return;
    motion.since_footstep = 0;
    if (!p.makes_footstep_sound || footsteps_.size() == kMaxFootsteps) return;
    const glm::dvec3 feet = object.position + glm::dvec3(0, p.collision_box.min.y, 0);
    SoundDef sound = defs[map.node(node_at(feet - glm::dvec3(0, 0.5, 0))).content].footstep_sound;
    sound.gain *= kFootstepGain;
    if (!sound.name.empty()) footsteps_.push_back({feet, std::move(sound)});
}

void Objects::collide(Object& object, float seconds, const Map& map, const NodeDefs& defs) const {
    const ObjectProperties& p = object.properties;
    const Aabb box{glm::clamp(p.collision_box.min, -kLargestMovingBox, kLargestMovingBox),
                   glm::clamp(p.collision_box.max, -kLargestMovingBox, kLargestMovingBox)};
    std::vector<Aabb> others;
    if (p.collide_with_objects) {
        const double margin = 1 + glm::length(object.velocity) * seconds;
        const Aabb reach = Aabb{box.low - margin, box.high + margin} + object.motion.position;
        for (const Object* other : solids_) {
            const ObjectBox& its = other->properties.collision_box;
            const Aabb placed = Aabb{its.min, its.max} + other->motion.position;
            if (other != &object && placed.overlaps(reach)) others.push_back(placed);
        }
    }
    using StepUp = ObjectProperties::StepUp;
    const bool steps = !(p.step_up == StepUp::floaty && object.velocity.y > 0) &&
                       !(p.step_up == StepUp::rigid && object.velocity.y != 0);
    Mover mover{object.motion.position, object.velocity, box, steps ? p.step_height : 0};
    move_box(mover, object.motion.acceleration, seconds, {map, defs, others});
    object.motion.position = mover.position;
    object.velocity = mover.velocity;
}

void Objects::arrange(const BoneFinder& find_bone) {
    std::vector<std::pair<int, Object*>> attached;
    for (auto& [id, object] : objects_) {
        int depth = 0;
        for (const Object* link = parent(object); link; link = parent(*link)) ++depth;
        if (depth > 0) {
            attached.emplace_back(depth, &object);
        } else if (object.properties.visual <= Visual::sprite) {
            object.orientation = glm::mat3(1);
        } else {
            const glm::vec3 back = -object.rotation;
            object.orientation = turn(back.y, 1) * turn(back.x, 0) * turn(back.z, 2);
        }
    }
    std::ranges::sort(attached);
    for (const auto& [depth, object] : attached) {
        const Object& carrier = *parent(*object);
        const Attachment& link = object->attachment;
        const glm::mat4 bone = link.bone.empty() ? glm::mat4(1) : find_bone(carrier, link.bone);
        const glm::mat3 axes = carrier.visual_axes();
        const glm::vec3 offset = axes * glm::vec3(bone * glm::vec4(link.position, 1));
        object->position = object->motion.position =
            within_world(carrier.position + glm::dvec3(offset / kUnitsPerNode));
        object->orientation = axes * glm::mat3(bone) * attachment_rotation(link.rotation);
        object->velocity = object->motion.acceleration = glm::vec3(0);
    }
}

}  // namespace goanna::world
