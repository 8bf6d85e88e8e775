#pragma once

#include "bake/noise.h"
#include "bake/work.h"

namespace goanna::bake {

/// The plan of an island, as the uplift that `eroded_land` takes. Its main range lies north of the
/// middle, beyond a gulf, and it keeps clear of the edge so that spawn can be off centre.
Field plan_uplift(int side, const Noise& noise, const Work& work);

}  // namespace goanna::bake
