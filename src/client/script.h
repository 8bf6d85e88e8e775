#pragma once

#include "client/options.h"
#include "client/player.h"
#include "net/session.h"

namespace goanna::client {

/// Servers pause for two seconds between sweeps of the map.
constexpr double kQuietSeconds = 3;
constexpr int kSettledFrames = 60;

/// Carries out --camera and --fly-to, and tells when a run that writes files is over.
class Script {
public:
    explicit Script(ViewOptions options) : options_(std::move(options)) {}

    void receive(const net::MovePlayer& message);
    void receive(const net::Chat& message) { last_chat_ = message.text; }

    /// Once a frame, when the player is in the world. `quiet_since` is when the last new block
    /// came, or nothing while other work is under way. Throws Error.
    void update(Player& player, net::Session& session, std::optional<double> quiet_since,
                double now);
    /// Throws Error once the run has waited too long; `waiting_for` says for what.
    void check_deadline(double now, const std::string& waiting_for) const;

    /// Whether it, and not the controls, places the player.
    bool drives() const {
        return options_.camera || options_.writes_output() || phase_ == Phase::flying;
    }
    /// Whether the server has the player where the view is.
    bool in_place() const { return phase_ != Phase::starting && phase_ != Phase::teleporting; }
    /// Whether the first settling is over.
    bool has_settled() const { return has_settled_; }
    /// Whether this frame counts in the report.
    bool measuring() const { return phase_ == Phase::flying || phase_ == Phase::measuring; }
    bool finished() const { return phase_ == Phase::finished && options_.writes_output(); }

private:
    enum class Phase { starting, teleporting, settling, flying, measuring, finished };

    void start(const Player& player, net::Session& session, double now);
    void teleport(net::Session& session, double now);
    void settled(double now);
    /// Returns the velocity.
    glm::vec3 fly(const Player& player, net::Session& session, double now);
    void enter(Phase phase, double now);

    ViewOptions options_;
    Phase phase_ = Phase::starting;
    double phase_start_ = 0, wait_start_ = 0;
    Pose pose_;
    glm::dvec3 flight_start_{0};
    /// Where the server last put the eye, if that has not been dealt with.
    std::optional<Pose> moved_to_;
    bool has_settled_ = false;
    int frames_measured_ = 0;
    std::string last_chat_;
};

}  // namespace goanna::client
