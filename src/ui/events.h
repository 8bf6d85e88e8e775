#pragma once

#include <algorithm>
#include <array>
#include <glm/vec2.hpp>
#include <string>
#include <vector>

namespace goanna::ui {

/// In the order of ImGuiKey, whose editing keys they are.
enum class Key : uint8_t {
    tab,
    left,
    right,
    up,
    down,
    page_up,
    page_down,
    home,
    end,
    insert,
    del,
    backspace,
    space,
    enter,
    escape,
    keypad_enter,
    a,
    c,
    v,
    x,
    y,
    z
};

/// The keyboard and the mouse in one frame, while the pointer is free. A frame holds one click or
/// one run of typing at most, so their order never matters.
struct Events {
    struct Button {
        bool pressed = false, held = false, released = false;
    };

    glm::vec2 pointer{-1};
    Button left, right, middle;
    bool double_click = false;
    /// Notches away from the player.
    float wheel = 0;
    bool shift = false, ctrl = false;
    /// That went down or repeated.
    std::vector<Key> keys;
    /// SDL's number for the last key that went down, or 0.
    int scancode = 0;
    /// UTF-8.
    std::string typed;
    /// The key or mouse button that went down, by its name in the settings.
    std::string pressed;
    /// The paths of files dropped on the window.
    std::vector<std::string> dropped;

    bool has(Key key) const { return std::ranges::find(keys, key) != keys.end(); }
    bool enter() const { return has(Key::enter) || has(Key::keypad_enter); }
};

}  // namespace goanna::ui
