#pragma once

#include "bake/work.h"

namespace goanna::bake {

/// The pixels that land whose valleys lie `floor_nodes` high needs to come down to the sea.
int surround_pixels(float floor_nodes);

/// Replaces each NaN of the square `height`. Voids inside the known ground are filled; outside it,
/// the land carries on in ridges and valleys and reaches the sea within about `reach` pixels, or
/// before the edge. Known heights do not change.
void surround_with_ocean(Field& height, int reach, float pixel_m, const Work& work);

}  // namespace goanna::bake
