#include "bake/assemble.h"

#include "bake/filters.h"
#include "bake/viewpoint.h"

namespace goanna::bake {
namespace {

constexpr int kUsualTilePixels = 512;
constexpr int kPixelsPerCoarseCell = 8;

double pixel_km2(double pixel_m) {
    return pixel_m * pixel_m / 1e6;
}

Manifest manifest_for(const Landscape& landscape) {
    Manifest manifest;
    manifest.pixel_m = landscape.pixel_m;
    manifest.tile_px = kUsualTilePixels;
    while (landscape.height.width % manifest.tile_px != 0) manifest.tile_px /= 2;
    manifest.climate_px = manifest.tile_px / kPixelsPerCoarseCell;
    manifest.tiles = landscape.height.width / manifest.tile_px;
    // A little under the true threshold, so that rounding the catchment hides no stream.
    manifest.min_drainage_km2 =
        std::floor(0.99 * kRiverPixels * pixel_km2(landscape.pixel_m) * 100) / 100;
    manifest.source = landscape.source;
    manifest.imported = landscape.imported;
    return manifest;
}

void store(Bake& bake, Plane plane, const Field& field, double scale = 1) {
    for (int cell = 0; cell < field.size(); ++cell) {
        bake.planes[plane][cell] = bake.stored(plane, field[cell] * scale);
    }
}

/// Readers interpolate this plane, and a river vanishes wherever it comes out too small. So a
/// river's catchment goes into all four samples that are blended at its pixel.
Field coarse_catchment(const Hydrology& found, double pixel_m) {
    const Field& area = found.drainage.area;
    Field coarse(area.width / kPixelsPerCoarseCell, area.height / kPixelsPerCoarseCell);
    const auto raise = [&](int x, int z, float pixels) {
        if (!area.contains(x, z)) return;
        float& value = coarse(x / kPixelsPerCoarseCell, z / kPixelsPerCoarseCell);
        value = std::max(value, pixels);
    };
    constexpr int kHalf = kPixelsPerCoarseCell / 2;
    for (int z = 0; z < area.height; ++z) {
        for (int x = 0; x < area.width; ++x) {
            raise(x, z, area(x, z));
            if (area(x, z) < kRiverPixels && found.water(x, z) != Water::kRiver) continue;
            for (const Step& step : kSteps) {
                raise(x + step.dx * kHalf, z + step.dz * kHalf, std::max(area(x, z), kRiverPixels));
            }
        }
    }
    for (float& value : coarse.cells) value = std::log2(1 + value * pixel_km2(pixel_m));
    return coarse;
}

}  // namespace

void deepen_toward_edge(Field& height, const Work& work) {
    const float margin = height.width / 20.0f;
    work.each_pixel(height, [&](int x, int z) {
        const int inside = std::min({x, z, height.width - 1 - x, height.height - 1 - z});
        height(x, z) = mix(height(x, z), kOceanFloorM, ramp(margin, 0, inside));
    });
}

Bake assemble(Landscape landscape, const Work& work) {
    work.progress("Tracing rivers", 0);
    Field& height = landscape.height;
    const Hydrology found = find_water(height, landscape.lakes, work, landscape.known_lakes);

    work.progress("Finding a viewpoint", 0.7f);
    Bake bake(manifest_for(landscape));
    Field surface = height;
    const Mask wet = where(found.water, [](Water water) { return water != Water::kNone; });
    for (int cell = 0; cell < wet.size(); ++cell) {
        if (wet[cell]) surface[cell] = found.level[cell];
    }
    bake.manifest.spawn = find_viewpoint(surface, wet, landscape.pixel_m, landscape.spawns);

    work.progress("Adding climate", 0.85f);
    for (Field& layer : landscape.known_climate) layer = shrunk(layer, kPixelsPerCoarseCell);
    const Climate climate = find_climate(shrunk(height, kPixelsPerCoarseCell), landscape.region,
                                         bake.manifest.datum(), landscape.known_climate);
    store(bake, kElevation, height);
    store(bake, kWaterLevel, found.level);
    store(bake, kWaterDistance, found.distance, landscape.pixel_m);
    for (int layer = 0; layer < kClimateLayers; ++layer) {
        store(bake, static_cast<Plane>(int{kTemperature} + layer), climate[layer]);
    }
    store(bake, kCatchment, coarse_catchment(found, landscape.pixel_m));
    store(bake, kHeightAboveDrainage, shrunk(found.above_drainage, kPixelsPerCoarseCell));
    return bake;
}

}  // namespace goanna::bake
