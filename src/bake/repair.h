// Mends what the making of an elevation file did to the land.
#pragma once

#include "bake/grid.h"

namespace goanna::bake {

/// Smooths away the ribs that a nearest-neighbour reprojection leaves across every slope, if
/// `height` has them, and says whether it had. Crests and level ground do not move.
bool remove_ribs(Field& height);

/// Turns terraces `step` high back into slopes. No sample moves by more than half a step.
void remove_terraces(Field& height, float step);

/// The level, in whole metres, of each pixel of a lake that `height` shows as a perfectly level
/// surface under its shores. NaN elsewhere.
Field level_lakes(const Field& height);

}  // namespace goanna::bake
