#include "client/player_camera.h"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <utility>

namespace goanna::client {
namespace {

constexpr float kNarrowestFov = 1, kNarrowestOwnFov = 45, kWidestFov = 160;
constexpr double kMaxEyeOffset = 1000;
/// A third-person camera is this far from the head, and keeps this clear of nodes.
constexpr double kBoomLength = 2.7, kBoomClearance = 0.15, kShortestBoom = 0.7;
/// Per second.
constexpr double kStepEasing = 23;
constexpr double kBobNodes = 0.03, kBobDegrees = 0.1;
/// For the lightest wound.
constexpr float kFlinchDegrees = 0.75F, kFlinchSeconds = 0.25F;

float usable(float fov) {
    return std::clamp(fov, kNarrowestFov, kWidestFov);
}

bool is_in_rock(glm::dvec3 eye, const Environs& environs) {
    const world::ContentId around = environs.map.node(world::node_at(eye)).content;
    return environs.defs[around].draw_type == world::DrawType::normal;
}

/// How far the camera can go from `head` before a node is in its way.
double free_length(glm::dvec3 head, glm::dvec3 direction, const Environs& environs) {
    const world::Obstacles nodes{environs.map, environs.defs, {}, false};
    const world::Aabb lens{head - kBoomClearance, head + kBoomClearance};
    // Strides no longer than the lens is wide miss nothing; halving them finds the very place.
    double length = 0;
    for (double stride = 2 * kBoomClearance; stride > 0.004 && length < kBoomLength;) {
        if (world::is_obstructed(lens + direction * (length + stride), nodes)) {
            stride /= 2;
        } else {
            length += stride;
        }
    }
    return std::min(length, kBoomLength);
}

}  // namespace

void PlayerCamera::receive(const net::Fov& message) {
    server_fov_ = message;
    start_fov_ = fov_;
    transition_left_ = message.transition_s;
}

void PlayerCamera::receive(const net::EyeOffsets& message) {
    const auto bounded = [](net::Vec3f v) {
        return glm::clamp(glm::dvec3(v.x, v.y, v.z), -kMaxEyeOffset, kMaxEyeOffset);
    };
    offsets_ = {bounded(message.first_person), bounded(message.behind),
                bounded(message.in_front) * glm::dvec3(1, 1, -1)};
}

void PlayerCamera::receive(const net::CameraRestriction& message) {
    forced_mode_.reset();
    if (message.only != net::CameraRestriction::Mode::any)
        forced_mode_ = static_cast<Mode>(static_cast<int>(message.only) - 1);
}

void PlayerCamera::update(const Controls& controls, double seconds, const Player& player,
                          const Environs& environs, const PlayerEvents& events) {
    if (controls.next_camera) mode_ = static_cast<Mode>((static_cast<int>(mode_) + 1) % 3);
    mode_ = forced_mode_.value_or(mode_);
    update_fov(controls.zoom, seconds, player, environs);

    pose_ = player.pose();
    const double yaw = glm::radians(pose_.yaw), pitch = glm::radians(pose_.pitch);
    const glm::dvec3 right(std::cos(yaw), 0, std::sin(yaw)), ahead(-right.z, 0, right.x),
        up(0, 1, 0);
    const glm::dvec3 offset = offsets_[static_cast<int>(mode_)];
    aim_ = ahead * std::cos(pitch) + up * std::sin(pitch);
    pose_.eye = head_ = smooth_steps(player, seconds) + right * offset.x +
                        up * (player.eye_height() + offset.y) + ahead * offset.z;
    if (mode_ != Mode::first_person) {
        const glm::dvec3 boom = mode_ == Mode::behind ? -aim_ : aim_;
        pose_.eye += boom * free_length(head_, boom, environs);
    }
    if (mode_ == Mode::in_front) pose_ = {pose_.eye, pose_.yaw + 180, -pose_.pitch};

    flinch(seconds, environs, events);
    if (mode_ == Mode::first_person) bob(player.gait(), right);
    blinded_ = is_in_rock(pose_.eye, environs) && !player.noclip();
}

void PlayerCamera::hold(const Player& player, const Environs& environs) {
    mode_ = Mode::first_person;
    pose_ = player.pose();
    roll_ = 0;
    fov_ = chosen_fov();
    blinded_ = is_in_rock(pose_.eye, environs) && !player.may("noclip") && !player.may("teleport");
}

bool PlayerCamera::at_head() const {
    return mode_ == Mode::first_person || glm::distance(pose_.eye, head_) < kShortestBoom;
}

void PlayerCamera::update_fov(bool zoom, double seconds, const Player& player,
                              const Environs& environs) {
    const world::Object* own = environs.objects.local();
    const float zoom_fov = own && own->properties.zoom_fov > 0.001F ? own->properties.zoom_fov : 0;
    // A narrow lens is a zoom, which is the server's to allow. Who may go anywhere gains nothing.
    fov_ = chosen_fov();
    if (!player.may("teleport"))
        fov_ =
            std::max(fov_, zoom_fov > 0 ? std::min(zoom_fov, kNarrowestOwnFov) : kNarrowestOwnFov);

    transition_left_ -= seconds;
    if (server_fov_.value > 0) {
        fov_ = usable(server_fov_.value * (server_fov_.is_multiplier ? fov_ : 1));
    } else if (zoom && zoom_fov > 0 && transition_left_ <= 0) {
        fov_ = usable(zoom_fov);
    }
    if (transition_left_ > 0)
        fov_ += (start_fov_ - fov_) * transition_left_ / server_fov_.transition_s;
}

void PlayerCamera::flinch(double seconds, const Environs& environs, const PlayerEvents& events) {
    flinch_left_ = std::max(flinch_left_ - seconds, 0.0);
    const world::Object* own = environs.objects.local();
    for (const PlayerEvent& event : events) {
        if (event.kind != PlayerEvent::Kind::damage || !settings_.get_bool("hurt_flash")) continue;
        const float share =
            static_cast<float>(event.amount) / std::max(own ? own->properties.hp_max : 1, 1);
        flinch_degrees_ = kFlinchDegrees * std::clamp(5 * share, 1.F, 4.F);
        flinch_left_ = kFlinchSeconds;
    }
    roll_ = flinch_degrees_ * (1 - std::abs(2 * flinch_left_ / kFlinchSeconds - 1));
}

void PlayerCamera::bob(Gait gait, glm::dvec3 right) {
    const double amount = gait.strength * settings_.get_float("view_bobbing_amount");
    const double sway = std::sin(glm::radians(360 * gait.phase));
    pose_.eye += (right * sway - glm::dvec3(0, sway * sway, 0)) * (kBobNodes * amount);
    roll_ += kBobDegrees * sway * amount;
}

glm::dvec3 PlayerCamera::smooth_steps(const Player& player, double seconds) {
    const glm::dvec3 feet = player.base();
    const double rise = feet.y - std::exchange(last_height_, feet.y);
    if (player.body().on_ground() && rise > 0 && rise <= player.body().step_height)
        step_lag_ += rise;
    step_lag_ *= std::exp(-kStepEasing * seconds);
    return feet - glm::dvec3(0, step_lag_, 0);
}

}  // namespace goanna::client
