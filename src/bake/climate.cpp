#include "bake/climate.h"

#include "bake/drainage.h"
#include "bake/filters.h"
#include "bake/noise.h"

namespace goanna::bake {
namespace {

/// How far the air sinks back toward the ground in each cell after crossing a ridge.
constexpr float kShadowFallM = 14;

float sea_level_temperature(float latitude) {
    return 27.5f - 0.0072f * latitude * latitude;
}

/// Wet at the equator, dry under the subtropical highs, wet in the westerlies, dry at the poles.
float zonal_rain(float latitude) {
    const float degrees = std::abs(latitude);
    return 650 + 1500 * ramp(22, 3, degrees) + 550 * ramp(26, 42, degrees) -
           950 * ramp(55, 80, degrees);
}

/// Metres by which the air has been lifted above each cell by the land upwind.
Field rain_shadow(const Field& ground, bool westerly) {
    Field air = ground;
    const int downwind = westerly ? 1 : -1;
    // The wind slants toward the pole's side, so that shadows do not follow the rows.
    constexpr float kSlant = 0.45f;
    for (int step = 1; step < air.width; ++step) {
        const int x = westerly ? step : air.width - 1 - step;
        for (int z = 0; z < air.height; ++z) {
            air(x, z) = std::max(air(x, z), sample(air, x - downwind, z - kSlant) - kShadowFallM);
        }
    }
    for (int cell = 0; cell < air.size(); ++cell) air[cell] -= ground[cell];
    return blurred(air, 5);
}

/// `land` is the real height of `height`.
Climate modelled(const Field& height, const Field& land, const Region& region) {
    const float middle = std::abs(region.south_latitude + region.north_latitude) / 2;
    const Field massif = blurred(land, 3);
    const Field shadow = rain_shadow(massif, middle > 25);
    const Field inland =
        distances(outlets_of(where(height, [](float metres) { return metres < 0; })));
    const Noise noise(1);

    const Field blank(height.width, height.height);
    Climate climate{blank, blank, blank, blank};
    for (int cell = 0; cell < height.size(); ++cell) {
        const auto [x, z] = height.pixel(cell);
        const float latitude =
            mix(region.south_latitude, region.north_latitude, (z + 0.5f) / height.height);
        const float floor_km = std::clamp(region.floor_m, 0.0f, land[cell]) / 1000;
        const float interior = ramp(300, 1800, region.floor_m) * ramp(12, 52, inland[cell]);
        const float upland = ramp(150, 750, land[cell] - region.floor_m);
        const float lee = ramp(0, 1100, shadow[cell]);
        const float rain = zonal_rain(latitude) *
                           mix(1 - 0.82f * interior, 1 - 0.3f * interior, upland) *
                           (1 - 0.75f * lee * (1 - 0.6f * interior)) *
                           std::exp(0.25f * noise.fractal(x / 22.0f, z / 22.0f, 4));
        climate[kRainMm][cell] = rain;
        // A plateau warms its own air, while cloud and snow chill a range that stands above it.
        const float range_km = std::max(massif[cell] - region.floor_m, 0.0f) / 1000;
        climate[kCelsius][cell] = sea_level_temperature(latitude) + 3 * floor_km - 3.5f * range_km +
                                  2 * lee + noise.fractal(z / 30.0f, x / 30.0f, 3);
        climate[kSeasons][cell] = (60 + 12 * std::abs(latitude)) * (1 + 0.6f * interior);
        climate[kRainVariabilityPercent][cell] = mix(70, 20, ramp(150, 1300, rain));
    }
    return climate;
}

/// What `value` of a layer becomes `km` higher up.
float aloft(int layer, float value, float km) {
    if (layer == kCelsius) return value - kLapseC * km;
    return layer == kRainMm ? value * (1 + kRainGain * km) : value;
}

float at_sea_level(int layer, float value, float km) {
    return layer == kRainMm ? value / aloft(layer, 1, km) : aloft(layer, value, -km);
}

}  // namespace

Climate find_climate(const Field& height, const Region& region, const Datum& datum,
                     const Climate& known) {
    Field land = height;
    for (float& metres : land.cells) {
        metres = static_cast<float>(std::max(datum.real_m(std::max(metres, 0.0f)), 0.0));
    }
    Climate climate = modelled(height, land, region);
    for (int layer = 0; layer < kClimateLayers; ++layer) {
        const auto& given = known[layer].cells;
        const bool is_known =
            std::any_of(given.begin(), given.end(), [](float value) { return !std::isnan(value); });
        for (int cell = 0; cell < height.size(); ++cell) {
            float& value = climate[layer][cell];
            value =
                at_sea_level(layer, is_known ? given[cell] : aloft(layer, value, land[cell] / 1000),
                             std::max(height[cell], 0.0f) / 1000);
        }
        fill_voids(climate[layer]);
    }
    return climate;
}

}  // namespace goanna::bake
