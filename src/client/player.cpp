#include "client/player.h"

#include <fmt/core.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace goanna::client {
namespace {

/// Luanti's client applies these multiples of the server's figures.
constexpr float kAccelerationScale = 10, kGravityScale = 2;
constexpr float kFastestFall = 150;
constexpr float kSteepestPitch = 89.5F;
constexpr double kFarthestPosition = 32000;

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
           controls.aux1 * Key::kAux1 | controls.sneak * Key::kSneak | controls.zoom * Key::kZoom;
}

glm::vec3 approach(glm::vec3 from, glm::vec3 to, float most) {
    const float gap = glm::distance(from, to);
    return gap <= std::max(most, 0.F) ? to : from + (to - from) * (most / gap);
}

}  // namespace

void Player::receive(const net::MovePlayer& message) {
    body_.feet = glm::clamp(to_glm(message.position), -kFarthestPosition, kFarthestPosition);
    body_.velocity = {};
    yaw_ = message.yaw;
    pitch_ = -message.pitch;
    placed_ = true;
}

void Player::receive(const net::MovePlayerRelative& message) {
    body_.feet =
        glm::clamp(body_.feet + to_glm(message.offset), -kFarthestPosition, kFarthestPosition);
}

void Player::receive(const net::Privileges& message) {
    privileges_.emplace(message.names.begin(), message.names.end());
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
    return notice;
}

void Player::steer(const Controls& controls, float seconds, const world::Map& map,
                   const world::NodeDefs& defs) {
    yaw_ = std::fmod(yaw_ + controls.turn.x + 360, 360.F);
    pitch_ = std::clamp(pitch_ + controls.turn.y, -kSteepestPitch, kSteepestPitch);
    keys_ = key_bits(controls);

    const bool flying = fly_ && may("fly");
    const bool fast = fast_ && may("fast") && (flying || controls.aux1);
    const float slow_speed =
        controls.sneak && !flying ? movement_.speed_crouch : movement_.speed_walk;
    const float speed = fast ? movement_.speed_fast : slow_speed;
    const float acceleration =
        kAccelerationScale * (fast ? movement_.acceleration_fast : movement_.acceleration_default);

    const glm::vec3 right(std::cos(glm::radians(yaw_)), 0, std::sin(glm::radians(yaw_)));
    glm::vec3 wish =
        right * static_cast<float>(controls.right - controls.left) +
        glm::vec3(-right.z, 0, right.x) * static_cast<float>(controls.forward - controls.backward);
    if (wish != glm::vec3(0)) wish = glm::normalize(wish) * speed;

    using Collision = world::Body::Collision;
    glm::vec3& velocity = body_.velocity;
    const bool swimming = defs[map.node(world::node_at(body_.feet)).content].liquid_move_physics;
    if (flying) {
        wish.y = speed * (controls.jump - controls.sneak);
    } else if (swimming) {
        wish.y = controls.jump ? movement_.speed_walk : -1;
    } else {
        velocity.y = body_.on_ground && controls.jump ? movement_.speed_jump : velocity.y;
        wish.y = velocity.y;
    }
    velocity = approach(velocity, wish, acceleration * seconds);

    // Half of gravity before the move and half after, so that a jump is as high at any frame rate.
    const float half_fall =
        flying || swimming ? 0 : kGravityScale * movement_.gravity * seconds / 2;
    velocity.y -= half_fall;
    const Collision in_flight = noclip_ && may("noclip") ? Collision::none : Collision::known_nodes;
    body_.move(seconds, flying ? in_flight : Collision::all_nodes, map, defs);
    if (half_fall > 0 && !body_.on_ground)
        velocity.y = std::max(velocity.y - half_fall, -kFastestFall);
}

void Player::place(const Pose& pose, glm::vec3 velocity) {
    body_.feet = pose.eye - glm::dvec3(0, world::kEyeHeight, 0);
    body_.velocity = velocity;
    yaw_ = pose.yaw;
    pitch_ = pose.pitch;
}

net::PlayerPosition Player::position_message() const {
    return {.position = to_net(body_.feet),
            .velocity = to_net(body_.velocity),
            .pitch = -pitch_,
            .yaw = yaw_,
            .keys = keys_};
}

}  // namespace goanna::client
