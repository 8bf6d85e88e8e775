#pragma once

#include <glm/vec2.hpp>

namespace goanna::client {

/// What the player does in one frame.
struct Controls {
    // Held.
    bool forward = false, backward = false, left = false, right = false;
    bool jump = false, sneak = false, aux1 = false, zoom = false;
    // Pressed since the last frame.
    bool toggle_fly = false, toggle_fast = false, toggle_noclip = false;
    bool toggle_debug = false, toggle_layers = false;
    bool quit = false;
    /// Degrees of yaw and pitch.
    glm::vec2 turn{0};
};

}  // namespace goanna::client
