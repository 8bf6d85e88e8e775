#pragma once

#include "ui/form/tree.h"

namespace goanna::ui::form {

struct Viewport {
    glm::vec2 size{0};
    /// The pixels in a unit of the interface, and the part of that which the player chose.
    float scale = 1, gui_scaling = 1;

    friend bool operator==(const Viewport&, const Viewport&) = default;
};

/// A form's measures, in pixels.
struct Metrics {
    Rect form;
    /// The side of an inventory slot, which is the unit of real coordinates.
    float slot = 0;
    /// The unit of the old coordinates, and where they start.
    glm::vec2 spacing{0};
    float padding = 0;
    /// Half the height of a button in the old coordinates.
    float half_button = 0;
    float scale = 1;
};

/// The side of a slot in a form that has room.
float preferred_slot(const Viewport& viewport);

/// `line_height` is that of the plain font.
Metrics measure(const Tree& tree, const Viewport& viewport, float line_height);

/// From the corner of the form, or of the scroll container that holds it. Where the size depends on
/// text or an image, the rectangle is only the point that these are placed by.
Rect place(const Element& element, const Metrics& metrics);
/// A position in the element's coordinates.
glm::vec2 to_pixels(glm::vec2 position, bool real, const Metrics& metrics);

struct SlotGrid {
    glm::vec2 slot{0}, step{0};
    int columns = 0, rows = 0;
};
SlotGrid slot_grid(const Element& list, const Metrics& metrics);

Rect overlap(Rect a, Rect b);

}  // namespace goanna::ui::form
