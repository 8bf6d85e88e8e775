#include "client/player.h"

#include <fmt/core.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <utility>

#include "world/item_defs.h"

namespace goanna::client {
namespace {

constexpr float kSteepestPitch = 89.5F;
/// A position may be lost, so it is repeated; but not for ever, or one would cross each teleport.
constexpr int kRepeats = 5;
/// Nodes between footsteps, and the speed past which they come no faster.
constexpr double kStride = 5.0 / 3, kFastestStriding = 7;
constexpr float kGaitSeconds = 0.2F;
/// Air counts as open from this many nodes over far terrain, which leaves out most trees and
/// houses.
constexpr float kFarClearance = 12;
/// In nodes. Farther eyes and larger boxes are cut to this.
constexpr float kMaxBodyReach = 1000;

glm::dvec3 to_glm(net::Vec3f v) {
    return {v.x, v.y, v.z};
}

net::Vec3f to_net(glm::vec3 v) {
    return {v.x, v.y, v.z};
}

uint32_t key_bits(const Controls& controls) {
    using Key = net::PlayerPosition;
    return controls.forward * Key::kForward | controls.backward * Key::kBack |
           controls.left * Key::kLeft | controls.right * Key::kRight | controls.jump * Key::kJump |
           controls.aux1 * Key::kAux1 | controls.sneak * Key::kSneak | controls.dig * Key::kDig |
           controls.place * Key::kPlace | controls.zoom * Key::kZoom;
}

/// Turns the part of a heading that runs along the view up or down with it.
glm::vec3 pitched(glm::vec2 heading, const Pose& pose) {
    const float yaw = glm::radians(pose.yaw), pitch = glm::radians(pose.pitch);
    const glm::vec2 ahead(-std::sin(yaw), std::cos(yaw));
    const float forwards = glm::dot(heading, ahead);
    const glm::vec2 level = heading + ahead * (forwards * (std::cos(pitch) - 1));
    return {level.x, forwards * std::sin(pitch), level.y};
}

std::vector<world::Aabb> solid_objects(const world::Objects& objects) {
    std::vector<world::Aabb> boxes;
    for (const auto& [id, object] : objects.all()) {
        const world::ObjectProperties& properties = object.properties;
        if (object.is_local || !properties.physical || !properties.collide_with_objects) continue;
        const world::Object* parent = objects.parent(object);
        if (parent && parent->is_local) continue;
        boxes.push_back(world::Aabb{properties.collision_box.min, properties.collision_box.max} +
                        object.position);
    }
    return boxes;
}

}  // namespace

void Player::receive(const net::MovePlayer& message) {
    body_.place(to_glm(message.position));
    yaw_ = message.yaw;
    pitch_ = -message.pitch;
    placed_ = true;
    repeats_ = 0;
}

void Player::receive(const net::MovePlayerRelative& message) {
    body_.place(body_.feet() + to_glm(message.offset));
}

void Player::receive(const net::AddedVelocity& message) {
    if (!mount_position_) body_.push(to_glm(message.velocity));
}

void Player::receive(const net::Movement& message) {
    body_.rules = {.acceleration_default = message.acceleration_default,
                   .acceleration_air = message.acceleration_air,
                   .acceleration_fast = message.acceleration_fast,
                   .speed_walk = message.speed_walk,
                   .speed_crouch = message.speed_crouch,
                   .speed_fast = message.speed_fast,
                   .speed_climb = message.speed_climb,
                   .speed_jump = message.speed_jump,
                   .liquid_fluidity = message.liquid_fluidity,
                   .liquid_fluidity_smooth = message.liquid_fluidity_smooth,
                   .liquid_sink = message.liquid_sink,
                   .gravity = message.gravity};
}

void Player::receive(const net::Privileges& message) {
    privileges_.emplace(message.names.begin(), message.names.end());
}

void Player::receive(const net::Hp& message) {
    if (message.damage_effect) hurt_ += std::max(hp_.value_or(0) - message.hp, 0);
    hp_ = message.hp;
    if (message.hp > 0) awaits_respawn_ = false;
}

void Player::receive(const net::DeathScreen& /*message*/) {
    awaits_respawn_ = true;
}

void Player::respawn() {
    if (std::exchange(awaits_respawn_, false)) session_.send(net::Respawn{});
}

std::string Player::switch_modes(const Controls& controls) {
    const auto toggle = [&](bool& mode, const char* label, const char* privilege) {
        mode = !mode;
        if (mode && !may(privilege))
            return fmt::format("{} mode needs the '{}' privilege", label, privilege);
        return fmt::format("{} mode {}", label, mode ? "on" : "off");
    };
    std::string notice;
    if (controls.toggle_fly) notice = toggle(fly_, "Fly", "fly");
    if (controls.toggle_fast) notice = toggle(fast_, "Fast", "fast");
    if (controls.toggle_noclip) notice = toggle(noclip_, "Noclip", "noclip");
    if (controls.toggle_pitch) {
        pitch_toggled_ = !pitch_toggled_;
        notice = moves_by_pitch() ? "Pitch move on" : "Pitch move off";
    }
    return notice;
}

void Player::steer(const Controls& controls, double seconds, const Environs& environs,
                   PlayerEvents& events) {
    const world::Object* own = environs.objects.local();
    if (own) adopt(*own);
    if (const int lost = std::exchange(hurt_, 0)) {
        events.push_back({.kind = PlayerEvent::Kind::damage,
                          .position = body_.feet(),
                          .sound = {"player_damage", 0.5F},
                          .amount = lost});
    }

    const Controls used = dead() ? Controls{} : controls;
    yaw_ = std::fmod(yaw_ + used.turn.x + 360, 360.F);
    pitch_ = std::clamp(pitch_ + used.turn.y, -kSteepestPitch, kSteepestPitch);
    const float rightwards = used.right - used.left, forwards = used.forward - used.backward;
    state_.keys = key_bits(used);
    state_.move_speed = rightwards != 0 || forwards != 0;
    state_.move_direction = glm::degrees(std::atan2(rightwards, forwards));

    mount_position_.reset();
    if (const world::Object* mount = own ? environs.objects.parent(*own) : nullptr) {
        mount_position_ = glm::clamp(mount->position, -32000.0, 32000.0);
        body_.place(own->position);
        body_.set_velocity({});
        gait_ = {};
        return;
    }
    const float bearing = glm::radians(state_.move_direction - yaw_);
    const glm::vec2 heading = glm::vec2(std::sin(bearing), std::cos(bearing)) * state_.move_speed;
    move({.heading = heading,
          .jump = used.jump,
          .sneak = used.sneak,
          .aux1 = used.aux1,
          .fly = fly_ && may("fly"),
          .fast = fast_ && may("fast"),
          .noclip = noclip(),
          .outruns_land = may("noclip"),
          .autojump = settings_.get_bool("autojump"),
          .pitched_heading =
              moves_by_pitch() ? std::optional(pitched(heading, pose())) : std::nullopt},
         seconds, environs, events);
}

void Player::adopt(const world::Object& own) {
    const world::ObjectProperties& properties = own.properties;
    body_.overrides = own.physics;
    body_.box = {glm::clamp(properties.collision_box.min, -kMaxBodyReach, kMaxBodyReach),
                 glm::clamp(properties.collision_box.max, -kMaxBodyReach, kMaxBodyReach)};
    body_.step_height = properties.step_height;
    body_.step_up = properties.step_up;
    body_.fall_damage_percent = world::rating(own.armour_groups, "fall_damage_add_percent");
    immortal_ = world::rating(own.armour_groups, "immortal") != 0;
    eye_height_ = std::clamp(properties.eye_height, -kMaxBodyReach, kMaxBodyReach);
    has_footsteps_ = properties.makes_footstep_sound;
}

void Player::move(const world::Intent& intent, double seconds, const Environs& environs,
                  PlayerEvents& events) {
    using Kind = PlayerEvent::Kind;
    const std::vector<world::Aabb> solids = solid_objects(environs.objects);
    world::Obstacles obstacles{environs.map, environs.defs, solids};
    if (far_ground_) obstacles.open_above = *far_ground_ + kFarClearance;
    const world::BodyEvents happened = body_.advance(intent, seconds, obstacles);

    if (happened.jumped) events.push_back({Kind::jump, body_.feet(), {}, {"player_jump", 0.5F}});
    if ((strides(seconds, intent.fly) || happened.landed) && has_footsteps_) {
        const world::Node node = environs.map.node(body_.footstep_node());
        events.push_back({Kind::footstep, world::centre_of(body_.footstep_node()), node,
                          environs.defs[node.content].footstep_sound});
    }
    if (happened.fall_damage > 0 && !immortal_ && !dead()) {
        const int damage = std::min<int>(happened.fall_damage, UINT16_MAX);
        session_.send(net::FallDamage{damage});
        hp_ = std::max(hp_.value_or(damage + 1) - damage, 0);
        hurt_ += damage;
        events.push_back({Kind::fall_damage, body_.feet(), {}, {"player_falling_damage", 0.5F}});
    }
}

bool Player::strides(double seconds, bool flying) {
    const glm::vec3 velocity = body_.velocity();
    const bool level = std::hypot(velocity.x, velocity.z) > 1, upright = std::abs(velocity.y) > 1;
    const bool striding = (level && body_.on_ground()) || (upright && body_.climbing()) ||
                          ((level || upright) && body_.swimming());
    const float change = (flying || !striding ? -seconds : seconds) / kGaitSeconds;
    gait_.strength = std::clamp(gait_.strength + change, 0.F, 1.F);
    if (gait_.strength == 0) gait_ = {};
    if (change <= 0) return false;
    const float steps = 2 * gait_.phase;
    const float more =
        seconds * std::min<double>(glm::length(velocity), kFastestStriding) / kStride;
    gait_.phase = glm::fract((steps + more) / 2);
    return std::floor(steps + more) != std::floor(steps);
}

void Player::place(const Pose& pose, glm::vec3 velocity) {
    body_.place(pose.eye - glm::dvec3(0, eye_height_, 0));
    body_.set_velocity(velocity);
    yaw_ = pose.yaw;
    pitch_ = pose.pitch;
}

void Player::set_view(float fov, float range, bool looks_backwards) {
    state_.fov = fov;
    state_.wanted_range = range;
    state_.looks_backwards = looks_backwards;
}

net::PlayerPosition Player::position_message() const {
    net::PlayerPosition message = state_;
    message.position = to_net(body_.feet());
    message.velocity = to_net(body_.velocity());
    message.pitch = -pitch_;
    message.yaw = yaw_;
    return message;
}

void Player::report(double now, float interval_s) {
    if (dead() || (now < next_report_ && state_.keys == reported_.keys)) return;
    next_report_ = now + std::clamp(interval_s, 0.02F, 0.5F);
    const net::PlayerPosition message = position_message();
    repeats_ = std::exchange(reported_, message) == message ? std::min(repeats_ + 1, kRepeats) : 0;
    if (repeats_ < kRepeats) session_.send(message);
}

}  // namespace goanna::client
