#pragma once

#include <cstdint>
#include <glm/vec2.hpp>

namespace goanna::client {

/// What the player does in one frame.
struct Controls {
    // Held.
    bool forward = false, backward = false, left = false, right = false;
    bool jump = false, sneak = false, aux1 = false, zoom = false;
    bool dig = false, place = false;
    // Pressed since the last frame.
    bool toggle_fly = false, toggle_fast = false, toggle_noclip = false, toggle_pitch = false;
    bool toggle_debug = false, toggle_layers = false;
    bool toggle_hud = false, toggle_chat = false, next_minimap = false, open_map = false;
    bool open_chat = false, open_command = false, open_console = false;
    bool dig_pressed = false, place_pressed = false, drop = false, next_camera = false;
    bool open_inventory = false;
    bool quit = false;
    /// The hotbar slot whose key was pressed, or -1; and how many slots the wheel moved on.
    int slot = -1, slot_step = 0;
    /// Degrees of yaw and pitch.
    glm::vec2 turn{0};
    /// Of a finger: a short tap has just ended, or a long one goes on.
    enum class Tap : uint8_t { none, brief, held } tap = Tap::none;
};

}  // namespace goanna::client
