#pragma once

#include <set>

#include "base/settings.h"
#include "client/controls.h"
#include "client/options.h"
#include "client/player_events.h"
#include "net/session.h"
#include "world/objects.h"
#include "world/player_body.h"

namespace goanna::client {

/// What the local player moves among.
struct Environs {
    const world::Map& map;
    const world::NodeDefs& defs;
    const world::Objects& objects;
};

/// The local player: where the controls and the server put them, within their privileges, and
/// whether they live.
class Player {
public:
    Player(net::Session& session, const Settings& settings, bool start_flying)
        : session_(session), settings_(settings), fly_(start_flying), fast_(start_flying) {}

    void receive(const net::MovePlayer& message);
    void receive(const net::MovePlayerRelative& message);
    void receive(const net::AddedVelocity& message);
    void receive(const net::Movement& message);
    void receive(const net::Privileges& message);
    void receive(const net::Hp& message);
    void receive(const net::DeathScreen& message);

    /// Whether the server has told of the place and the privileges.
    bool in_world() const { return placed_ && privileges_.has_value(); }
    bool may(const std::string& privilege) const {
        return privileges_ && privileges_->contains(privilege);
    }
    bool noclip() const { return noclip_ && may("noclip"); }
    /// Whether land that has not arrived stops their flight, except above set_far_ground().
    bool flight_needs_land() const { return fly_ && may("fly") && !may("noclip"); }
    /// The height of the far terrain around them, if there is any.
    void set_far_ground(std::optional<float> height) { far_ground_ = height; }
    bool dead() const { return (hp_ == 0 && !immortal_) || awaits_respawn(); }
    /// Only on servers that leave the death screen to the client.
    bool awaits_respawn() const { return awaits_respawn_; }
    void respawn();

    /// Returns what to tell the player of a mode that was switched, or nothing.
    std::string switch_modes(const Controls& controls);
    void steer(const Controls& controls, double seconds, const Environs& environs,
               PlayerEvents& events);
    /// Overrules the controls and the physics for this frame.
    void place(const Pose& pose, glm::vec3 velocity);

    const world::PlayerBody& body() const { return body_; }
    /// Without the camera's offsets.
    Pose pose() const { return {body_.shown_feet() + glm::dvec3(0, eye_height_, 0), yaw_, pitch_}; }
    /// Where the server takes the feet to be: a rider's are where the mount is.
    glm::dvec3 base() const { return mount_position_.value_or(body_.shown_feet()); }
    float eye_height() const { return eye_height_; }
    glm::vec3 velocity() const { return body_.velocity(); }
    Gait gait() const { return gait_; }

    /// For the server's choice of blocks. `fov` is the wider of the two angles.
    void set_view(float fov, float range, bool looks_backwards);
    net::PlayerPosition position_message() const;
    /// Sends the position when it is due, and at once when the keys have changed.
    void report(double now, float interval_s);

private:
    bool moves_by_pitch() const { return settings_.get_bool("pitch_move") != pitch_toggled_; }
    void adopt(const world::Object& own);
    void move(const world::Intent& intent, double seconds, const Environs& environs,
              PlayerEvents& events);
    bool strides(double seconds, bool flying);

    net::Session& session_;
    const Settings& settings_;
    world::PlayerBody body_;
    float yaw_ = 0, pitch_ = 0, eye_height_ = world::kEyeHeight;
    std::optional<glm::dvec3> mount_position_;
    bool placed_ = false;
    bool fly_, fast_, noclip_ = false;
    /// Whether the key has turned pitch move from what the setting says.
    bool pitch_toggled_ = false;
    std::optional<float> far_ground_;
    std::optional<std::set<std::string>> privileges_;

    std::optional<int> hp_;
    bool immortal_ = false;
    /// Hit points lost since the last frame.
    int hurt_ = 0;
    bool awaits_respawn_ = false;

    bool has_footsteps_ = true;
    Gait gait_;
    /// The keys and the view.
    net::PlayerPosition state_;
    net::PlayerPosition reported_;
    int repeats_ = 0;
    double next_report_ = 0;
};

}  // namespace goanna::client
