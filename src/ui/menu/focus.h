#pragma once

#include <string>
#include <utility>
#include <vector>

#include "ui/events.h"
#include "ui/rect.h"

namespace goanna::ui {

/// Which control of a menu has the keyboard. Tab goes by order, and the arrows by place.
class Focus {
public:
    /// Each frame, for each control. Returns whether it has the focus.
    bool add_stop(std::string_view id, Rect place);
    /// Ends the frame, following the keys that no control took.
    void navigate(const Events& events);

    /// The control need not exist before the next frame.
    void move_to(std::string_view id);
    const std::string& id() const { return id_; }
    /// Whether the focus moved in the last frame, so that its control should be brought into view.
    bool has_moved() const { return moved_; }

private:
    struct Stop {
        std::string id;
        Rect place;
    };

    size_t nearest(size_t from, glm::vec2 direction) const;

    std::vector<Stop> stops_;
    std::string id_;
    bool moving_ = false, moved_ = false;
};

}  // namespace goanna::ui
