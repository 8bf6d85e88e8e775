#pragma once

#include "bake/drainage.h"

namespace goanna::bake {

/// Ground lower than this is stored as below sea level.
constexpr float kShoreM = -0.5f;
/// The catchment at which a channel begins: 5 km² at 30 m a pixel.
constexpr float kRiverPixels = 5556;

enum class Water : uint8_t { kNone, kRiver, kLake, kSea };

/// Which hollows hold lakes. The rest are drained by a cut through their rim.
struct LakeRule {
    int least_pixels;
    float least_mean_depth_m;
    /// A thinner rim is taken for a gorge that the survey missed.
    int least_dam_pixels;
    /// No lake crosses the edge of this, since invented ground must not drown the real.
    Window surveyed{{0, 0}, {-1, -1}};
};

struct Hydrology {
    Drainage drainage;
    Grid<Water> water;
    /// The surface of the nearest water, in metres. It never rises downstream.
    Field level;
    /// Pixels to that water.
    Field distance;
    /// Metres above the water that each pixel drains to.
    Field above_drainage;
};

/// Finds the rivers and lakes of `height`, and cuts through whatever blocks a river. `known_lakes`,
/// unless it is empty, gives the level of each pixel that is to be a lake and get a bed, else NaN.
Hydrology find_water(Field& height, const LakeRule& lakes, const Work& work,
                     const Field& known_lakes = {});

}  // namespace goanna::bake
