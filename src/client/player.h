#pragma once

#include <set>

#include "client/controls.h"
#include "client/options.h"
#include "net/messages.h"
#include "world/body.h"

namespace goanna::client {

/// The local player: where the controls and the server put them, within their privileges.
class Player {
public:
    explicit Player(bool start_flying) : fly_(start_flying), fast_(start_flying) {}

    void receive(const net::MovePlayer& message);
    void receive(const net::MovePlayerRelative& message);
    void receive(const net::Movement& message) { movement_ = message; }
    void receive(const net::Privileges& message);

    /// Whether the server has told of the place and the privileges.
    bool in_world() const { return placed_ && privileges_.has_value(); }
    bool may(const std::string& privilege) const {
        return privileges_ && privileges_->contains(privilege);
    }

    /// Returns what to tell the player of a mode that was switched, or nothing.
    std::string switch_modes(const Controls& controls);
    void steer(const Controls& controls, float seconds, const world::Map& map,
               const world::NodeDefs& defs);
    void place(const Pose& pose, glm::vec3 velocity);

    Pose pose() const { return {body_.feet + glm::dvec3(0, world::kEyeHeight, 0), yaw_, pitch_}; }
    glm::vec3 velocity() const { return body_.velocity; }
    /// All but the lens and the range.
    net::PlayerPosition position_message() const;

private:
    world::Body body_;
    float yaw_ = 0, pitch_ = 0;
    uint32_t keys_ = 0;
    bool placed_ = false;
    bool fly_, fast_, noclip_ = false;
    net::Movement movement_;
    std::optional<std::set<std::string>> privileges_;
};

}  // namespace goanna::client
