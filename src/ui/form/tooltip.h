#pragma once

#include "ui/form/widget.h"

namespace goanna::ui::form {

/// Beside the pointer, within the frame. A background escape in the text overrules `colour`.
void draw_tooltip(Frame& frame, const Site& site, std::string_view translated, Rgba colour,
                  Rgba ink);

/// Draws itself as a tooltip.
WidgetPtr make_tooltip(const Element& element, const Site& site);

}  // namespace goanna::ui::form
