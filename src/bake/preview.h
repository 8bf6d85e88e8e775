#pragma once

#include "bake/bake.h"

namespace goanna::bake {

/// A PNG file: shaded relief coloured by climate, with water and a ring round the spawn. North is
/// up. Each pixel is one of the bake's, or the mean of as few as fit it in `most_pixels`.
std::string preview_png(const Bake& bake, int most_pixels = kMaxBakeSide);

}  // namespace goanna::bake
