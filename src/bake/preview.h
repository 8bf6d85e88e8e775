#pragma once

#include "bake/bake.h"

namespace goanna::bake {

/// A PNG file: shaded relief coloured by climate, with water and a ring round the spawn. North is
/// up, and each pixel is one of the bake's.
std::string preview_png(const Bake& bake);

}  // namespace goanna::bake
