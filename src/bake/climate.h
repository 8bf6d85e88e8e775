#pragma once

#include "bake/grid.h"

namespace goanna::bake {

/// Where on a planet the land lies.
struct Region {
    /// Degrees north, at the grid's two edges.
    float south_latitude = 45;
    float north_latitude = 45;
    /// The height of its valley floors. A high interior is dry, and warm for its height.
    float floor_m = 0;
};

/// As at sea level: the mod itself cools the air and adds rain with height.
struct Climate {
    Field temperature_c;
    /// Standard deviation through the year, °C × 100.
    Field seasonality;
    Field rain_mm;
    Field rain_variability_percent;
};

/// `height` has a sample for each cell of the climate, 240 nodes apart.
Climate find_climate(const Field& height, const Region& region);

}  // namespace goanna::bake
