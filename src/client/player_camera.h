#pragma once

#include "client/player.h"

namespace goanna::client {

/// Where the player sees from, and through what lens.
class PlayerCamera {
public:
    enum class Mode : uint8_t { first_person, behind, in_front };

    /// `given_fov` is the command line's, which takes the place of the setting.
    PlayerCamera(const Settings& settings, std::optional<float> given_fov)
        : settings_(settings), given_fov_(given_fov) {}

    void receive(const net::Fov& message);
    void receive(const net::EyeOffsets& message);
    void receive(const net::CameraRestriction& message);

    void update(const Controls& controls, double seconds, const Player& player,
                const Environs& environs, const PlayerEvents& events);
    /// Looks from exactly the player's eye, through exactly the lens that was asked for.
    void hold(const Player& player, const Environs& environs);

    Mode mode() const { return mode_; }
    const Pose& pose() const { return pose_; }
    /// Degrees, clockwise.
    float roll() const { return roll_; }
    /// Where the player points from, and along what.
    glm::dvec3 head() const { return head_; }
    glm::dvec3 aim() const { return aim_; }
    /// Whether the player's own model would fill the view: in first person, or backed against a
    /// wall.
    bool at_head() const;
    /// Vertical, in degrees.
    float fov() const { return fov_; }
    /// Whether the eye is inside an opaque node, which only noclip may see out of.
    bool blinded() const { return blinded_; }

private:
    float chosen_fov() const { return given_fov_.value_or(settings_.get_float("fov")); }
    void update_fov(bool zoom, double seconds, const Player& player, const Environs& environs);
    void flinch(double seconds, const Environs& environs, const PlayerEvents& events);
    void bob(Gait gait, glm::dvec3 right);
    glm::dvec3 smooth_steps(const Player& player, double seconds);

    const Settings& settings_;
    std::optional<float> given_fov_;
    Mode mode_ = Mode::first_person;
    std::optional<Mode> forced_mode_;
    /// By mode.
    std::array<glm::dvec3, 3> offsets_{};
    Pose pose_;
    glm::dvec3 head_{0}, aim_{0, 0, 1};
    bool blinded_ = false;
    /// How far the eye still trails below a step that the feet have taken.
    double step_lag_ = 0, last_height_ = 0;

    float roll_ = 0, flinch_degrees_ = 0;
    double flinch_left_ = 0;

    float fov_ = chosen_fov(), start_fov_ = fov_;
    /// Its value is 0 while the server leaves the choice to the player.
    net::Fov server_fov_{};
    double transition_left_ = 0;
};

}  // namespace goanna::client
