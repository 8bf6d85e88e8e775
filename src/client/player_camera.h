#pragma once

#include "client/player.h"

namespace goanna::client {

/// Where the player sees from, and through what lens.
class PlayerCamera {
public:
    enum class Mode : uint8_t { first_person, behind, in_front };

    /// `fov` is the player's own choice, in degrees.
    explicit PlayerCamera(float fov) : own_fov_(fov), fov_(fov), start_fov_(fov) {}

    void receive(const net::Fov& message);
    void receive(const net::EyeOffsets& message);
    void receive(const net::CameraRestriction& message);

    void update(const Controls& controls, double seconds, const Player& player,
                const Environs& environs);
    /// Looks from exactly there, through the player's own lens.
    void hold(const Pose& pose);

    Mode mode() const { return mode_; }
    const Pose& pose() const { return pose_; }
    /// Where the player points from, and along what.
    glm::dvec3 head() const { return head_; }
    glm::dvec3 aim() const { return aim_; }
    /// Vertical, in degrees.
    float fov() const { return fov_; }
    /// Whether the eye is inside an opaque node, which only noclip may see out of.
    bool blinded() const { return blinded_; }

private:
    void update_fov(bool zoom, double seconds, const Environs& environs);
    glm::dvec3 smooth_steps(const Player& player, double seconds);

    Mode mode_ = Mode::first_person;
    std::optional<Mode> forced_mode_;
    /// By mode.
    std::array<glm::dvec3, 3> offsets_{};
    Pose pose_;
    glm::dvec3 head_{0}, aim_{0, 0, 1};
    bool blinded_ = false;
    /// How far the eye still trails below a step that the feet have taken.
    double step_lag_ = 0, last_height_ = 0;

    float own_fov_, fov_, start_fov_;
    std::optional<float> server_fov_;
    double transition_seconds_ = 0, transition_left_ = 0;
};

}  // namespace goanna::client
