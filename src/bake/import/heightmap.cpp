#include "bake/import/heightmap.h"

#include "bake/filters.h"
#include "bake/import/interpret.h"
#include "base/error.h"

namespace goanna::bake {

Heightmap read_heightmap(const std::string& source, const ReadOptions& options, Notes& notes) {
    const Raster raster = open_one_elevation(source, options, notes);
    if (int64_t{raster.width} * raster.height > kMaxHeightmapSamples) {
        throw Error("{} has {} by {} samples, and at most {} can be converted; use --crop", source,
                    raster.width, raster.height, kMaxHeightmapSamples);
    }
    Heightmap map{raster.field(), raster.transform, raster.crs, raster.pixel_m(), raster.water_m};
    if (const Transform& t = raster.transform; t[5] < 0) {
        const auto [x, y] = raster.to_map(0, raster.height);
        map.transform = {x, t[1], -t[2], y, t[4], -t[5]};
    }
    if (raster.channels.size() != kRawChannels) return map;
    map.raw = Grid<RawSample>(raster.width, raster.height);
    for (int channel = 0; channel < kRawChannels; ++channel) {
        const Field values = raster.channel(channel).field();
        for (int cell = 0; cell < values.size(); ++cell) {
            map.raw[cell][channel] = static_cast<uint8_t>(values[cell]);
        }
    }
    return map;
}

Heightmap heightmap_of(const Bake& bake, Window window) {
    const Datum datum = bake.manifest.datum();
    const double step = datum.pixel_m;
    Heightmap map{Field(window.width(), window.height()),
                  {(window.low.x - bake.spawn().x - 0.5) * step, step, 0,
                   (window.low.z - bake.spawn().z - 0.5) * step, 0, step},
                  nullptr,
                  step,
                  datum.sea_level_m};
    for (int cell = 0; cell < map.metres.size(); ++cell) {
        const auto [x, z] = map.metres.pixel(cell);
        map.metres[cell] = static_cast<float>(
            datum.real_m(bake.planes[kElevation].clamped(window.low.x + x, window.low.z + z)));
    }
    return map;
}

void resize(Heightmap& map, Pixel size) {
    const float across = static_cast<float>(map.metres.width) / size.x;
    const float along = static_cast<float>(map.metres.height) / size.z;
    const int factor = std::max(1, static_cast<int>(std::min(across, along)));
    const Field averaged = shrunk(map.metres, factor);
    map.metres = Field(size.x, size.z);
    Grid<RawSample> raw = map.raw.cells.empty() ? map.raw : Grid<RawSample>(size.x, size.z);
    for (int cell = 0; cell < map.metres.size(); ++cell) {
        const auto [x, z] = map.metres.pixel(cell);
        const float u = (x + 0.5f) * across;
        const float v = (z + 0.5f) * along;
        map.metres[cell] = sample(averaged, u / factor - 0.5f, v / factor - 0.5f);
        if (!raw.cells.empty()) raw[cell] = map.raw.clamped(u, v);
    }
    map.raw = std::move(raw);
    for (const int term : {1, 4}) map.transform[term] *= across;
    for (const int term : {2, 5}) map.transform[term] *= along;
    map.pixel_m *= along;
}

}  // namespace goanna::bake
