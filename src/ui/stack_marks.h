#pragma once

// The wear bar and the count that are drawn over an item's icon.

#include "ui/canvas.h"
#include "world/item_defs.h"

namespace goanna::ui {

/// From green through yellow to red, unless the item has colours of its own.
Rgba wear_colour(int wear, const std::optional<world::WearBar>& bar);
void draw_wear(Canvas canvas, int wear, const std::optional<world::WearBar>& bar, Rect slot);

/// The point of the slot, from 0 to 1, at which the same point of the count stands.
glm::vec2 count_anchor(const world::ItemStack& stack);

}  // namespace goanna::ui
