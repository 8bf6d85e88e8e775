#pragma once

#include "bake/manifest.h"

namespace goanna::bake {

/// Where on a planet the land lies.
struct Region {
    /// Degrees north, at the grid's two edges.
    float south_latitude = 45;
    float north_latitude = 45;
    /// The real height of its valley floors. A high interior is dry, and warm for its height.
    float floor_m = 0;
};

/// The defaults of `tdl_lapse_rate` and `tdl_orographic`, for each kilometre of height.
constexpr float kLapseC = 6;
constexpr float kRainGain = 0.25f;

enum ClimateLayer : uint8_t {
    kCelsius,
    /// Standard deviation through the year, °C × 100.
    kSeasons,
    kRainMm,
    kRainVariabilityPercent,
    kClimateLayers
};

using Climate = std::array<Field, kClimateLayers>;

/// The climate as at sea level: the mod itself cools the air and adds rain with height. `height`
/// has a sample for each cell, 240 nodes apart. So has each layer of `known` that is not empty,
/// which gives the climate on the ground, or NaN.
Climate find_climate(const Field& height, const Region& region, const Datum& datum = {},
                     const Climate& known = {});

}  // namespace goanna::bake
