#pragma once

#include "bake/grid.h"

namespace goanna::bake {

/// Pixels from spawn to the edge of a Luanti map.
constexpr int kMapReachPixels = 1030;

/// The spawns from which all of `land` lies within `reach` pixels along each axis.
Window spawns_covering(Window land, int reach);

/// The dry, gentle ground in `within` with the best view toward +Z from 80 nodes up: an open
/// foreground, water, and high ground 3,000 to 7,000 nodes ahead. If `within` has no such ground,
/// it grows until it has. Throws Error if everything is wet.
Pixel find_viewpoint(const Field& height, const Mask& wet, float pixel_m, Window within);

}  // namespace goanna::bake
