#pragma once

#include <vector>

#include "base/settings.h"
#include "client/controls.h"
#include "client/event_queue.h"

namespace goanna::client {

/// Turns the window's keyboard and mouse into Controls.
class Input {
public:
    /// Throws Error for a key that has no such name.
    explicit Input(const Settings& settings);

    /// Escape frees the pointer, and a click takes it again. A second Escape quits.
    Controls poll();
    void grab_pointer(bool grab);
    bool has_pointer() const { return has_pointer_; }
    /// While lent, the pointer is free and events go to take_events(), not to the controls.
    void lend_to_interface(bool lent);
    ui::Events take_events() { return events_.take(); }

private:
    struct Binding {
        int scancode;
        bool Controls::*action;
    };

    void press_key(int scancode, Controls& controls);
    void press_button(int button, Controls& controls);

    std::vector<Binding> held_, pressed_;
    glm::vec2 degrees_per_pixel_;
    EventQueue events_;
    bool has_pointer_ = false, lent_ = false;
    /// SDL's mask of those that went down while the game had the pointer.
    unsigned buttons_ = 0;
};

}  // namespace goanna::client
