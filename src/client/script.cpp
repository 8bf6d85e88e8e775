#include "client/script.h"

#include <glm/geometric.hpp>

#include "base/error.h"
#include "base/log.h"

namespace goanna::client {
namespace {

constexpr double kTeleportPatienceSeconds = 15;
constexpr double kSamePlaceNodes = 2;

void require(const Player& player, const char* option,
             std::initializer_list<const char*> privileges) {
    for (const char* privilege : privileges) {
        if (player.may(privilege)) continue;
        throw Error(
            "{} needs the '{}' privilege, which this account lacks; ask the server's operator to "
            "grant it",
            option, privilege);
    }
}

}  // namespace

void Script::receive(const net::MovePlayer& message) {
    const net::Vec3f feet = message.position;
    moved_to_ = {{feet.x, feet.y + world::kEyeHeight, feet.z}, message.yaw, -message.pitch};
}

void Script::update(Player& player, net::Session& session, std::optional<double> quiet_since,
                    double now) {
    glm::vec3 velocity{0};
    if (!drives()) pose_ = player.pose();
    const bool arrived = moved_to_ && glm::distance(moved_to_->eye, pose_.eye) < kSamePlaceNodes;
    switch (phase_) {
        case Phase::starting:
            start(player, session, now);
            break;
        case Phase::teleporting:
            if (arrived) {
                moved_to_.reset();
                enter(Phase::settling, now);
            } else if (now > phase_start_ + kTeleportPatienceSeconds) {
                throw Error(
                    "the server did not teleport the player to the camera; it last said: {}",
                    log::printable(last_chat_));
            }
            break;
        case Phase::settling:
            if (moved_to_ && options_.camera && !arrived) {
                teleport(session, now);
            } else if (moved_to_ && !options_.camera) {
                pose_ = *moved_to_;
            } else if (quiet_since && now >= std::max(*quiet_since, phase_start_) + kQuietSeconds) {
                settled(now);
            }
            moved_to_.reset();
            break;
        case Phase::flying:
            velocity = fly(player, session, now);
            player.place(pose_, velocity);
            break;
        case Phase::measuring:
            if (++frames_measured_ == kSettledFrames) enter(Phase::finished, now);
            break;
        case Phase::finished:
            break;
    }
    if (drives()) player.place(pose_, velocity);
}

void Script::check_deadline(double now, const std::string& waiting_for) const {
    const bool waiting = !measuring() && phase_ != Phase::finished;
    if (options_.writes_output() && waiting && now > wait_start_ + options_.timeout_s) {
        throw Error("not settled after {:g} s ({}); raise --timeout", options_.timeout_s,
                    waiting_for);
    }
}

void Script::start(const Player& player, net::Session& session, double now) {
    if (options_.camera) require(player, "--camera", {"fly", "teleport"});
    if (options_.fly_to) require(player, "--fly-to", {"fly"});
    // The flight goes through whatever is in its way, at any speed, as a teleport does.
    if (options_.fly_to && !player.may("teleport")) {
        require(player, "without 'teleport', --fly-to", {"noclip"});
        const world::MovementRules& rules = player.body().rules;
        const double fastest =
            std::max(player.may("fast") ? rules.speed_fast : rules.speed_walk, 1.F);
        if (options_.speed > fastest)
            log::warning("flying at {:g} nodes a second, the most that the server allows", fastest);
        options_.speed = std::min(options_.speed, fastest);
    }
    pose_ = options_.camera.value_or(player.pose());
    if (options_.camera) return teleport(session, now);
    enter(Phase::settling, now);
}

void Script::teleport(net::Session& session, double now) {
    const glm::dvec3 eye = pose_.eye;
    session.send(net::ChatSend{
        fmt::format("/teleport {:.3f},{:.3f},{:.3f}", eye.x, eye.y - world::kEyeHeight, eye.z)});
    moved_to_.reset();
    enter(Phase::teleporting, now);
}

void Script::settled(double now) {
    const bool first = !std::exchange(has_settled_, true);
    flight_start_ = pose_.eye;
    if (first && options_.fly_to) return enter(Phase::flying, now);
    enter(first && !options_.report.empty() ? Phase::measuring : Phase::finished, now);
}

glm::vec3 Script::fly(const Player& player, net::Session& session, double now) {
    const glm::dvec3 path = *options_.fly_to - flight_start_;
    const double length = glm::length(path), flown = (now - phase_start_) * options_.speed;
    if (flown < length) {
        pose_.eye = flight_start_ + path * (flown / length);
        return path * (options_.speed / length);
    }
    pose_.eye = *options_.fly_to;
    wait_start_ = now;
    // A server that checks speed may have left the player behind, and does not always say so.
    if (player.may("teleport")) {
        teleport(session, now);
    } else {
        enter(Phase::settling, now);
    }
    return {};
}

void Script::enter(Phase phase, double now) {
    phase_ = phase;
    phase_start_ = now;
}

}  // namespace goanna::client
