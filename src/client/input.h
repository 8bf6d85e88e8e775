#pragma once

#include <set>
#include <vector>

#include "base/settings.h"
#include "client/controls.h"
#include "client/event_queue.h"
#include "client/finger.h"

namespace goanna::client {

/// The keys that are for Goanna itself, not for the game.
struct Shortcuts {
    bool pause = false, screenshot = false, fullscreen = false;
};

/// Turns the window's keyboard, mouse and touches into Controls, by the settings of the moment.
class Input {
public:
    /// Unless it `may_grab`, the pointer stays free throughout.
    Input(const Settings& settings, bool may_grab) : settings_(settings), may_grab_(may_grab) {}

    /// `pixel_ratio` takes the window's units to pixels.
    Controls poll(float pixel_ratio);
    /// Of the last poll().
    const Shortcuts& shortcuts() const { return shortcuts_; }

    /// While lent, as at the start, the pointer is free and events go to take_events(), not to the
    /// controls.
    void lend_to_interface(bool lent);
    ui::Events take_events() { return events_.take(); }
    bool has_events() const { return !events_.empty(); }

private:
    struct Binding {
        int code;
        bool Controls::*action;
    };

    void bind();
    void steer(const SDL_Event& event, Controls& controls);
    void press(int code, Controls& controls);
    void press_shortcut(int code);

    const Settings& settings_;
    bool may_grab_, lent_ = true;
    unsigned bound_revision_ = 0;
    std::vector<Binding> held_, pressed_;
    int screenshot_key_ = 0, fullscreen_key_ = 0;
    glm::vec2 degrees_per_pixel_{0};
    EventQueue events_;
    Finger finger_;
    Shortcuts shortcuts_;
    /// The codes of those that went down while the game had the pointer.
    std::set<int> buttons_;
};

}  // namespace goanna::client
