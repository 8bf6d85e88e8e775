#pragma once

#include "bake/noise.h"
#include "bake/work.h"

namespace goanna::bake {

/// The ground, in metres, at which rivers cut down as fast as `uplift` raises it: branching valleys
/// between sharp ridges, with no hollows. Uplift is near 0 on plains and 1 in an alpine range;
/// where it is negative lies sea, at height 0. It is stretched over the result, whose `side` must
/// be a multiple of 8 and whose pixels are 30 m.
Field eroded_land(const Field& uplift, int side, const Noise& noise, const Work& work);

}  // namespace goanna::bake
