#pragma once

#include <optional>

#include "far/column.h"

namespace goanna::far {

/// From this level on, the gap under a crown is too small to see, and costs most of its quads.
constexpr int kCanopyLevel = 4;

/// Gives a prediction what stands over its sample: as a floating span, or as a canopy that is one
/// with the ground. A column with real blocks needs `true_ground`, which no canopy may raise.
void add_cover(Prediction& prediction, const Tile& tile, int node_x, int node_z, bool true_ground);

}  // namespace goanna::far
