// Elevation on its way to a file: what `export`, `convert` and `flat` share.
#pragma once

#include "bake/bake.h"
#include "bake/import/raster.h"
#include "bake/sl_raw.h"

namespace goanna::bake {

/// A heightmap is in memory whole.
constexpr int64_t kMaxHeightmapSamples = int64_t{kMaxRegionSide} * kMaxRegionSide;

struct Heightmap {
    /// NaN in voids.
    Field metres;
    /// Row 0 is the southernmost.
    Transform transform{0, 1, 0, 0, 0, 1};
    Crs crs;
    double pixel_m = 1;
    std::optional<double> water_m;
    /// Every channel of the RAW file that it came from, if it did.
    Grid<RawSample> raw;
};

/// Throws Error.
Heightmap read_heightmap(const std::string& source, const ReadOptions& options, Notes& notes);

/// The real heights in a window of the bake's pixels. Its coordinates are metres from spawn.
Heightmap heightmap_of(const Bake& bake, Window window);

/// The same ground in another number of samples.
void resize(Heightmap& map, Pixel size);

enum class OutputFormat : uint8_t { kGeoTiff, kPng, kR16, kR32, kRaw };

/// By the extension. Throws Error.
OutputFormat output_format(const std::filesystem::path& file);

struct OutputOptions {
    /// Added to land and water.
    double raise_m = 0;
    std::optional<Pixel> size;
    /// RAW: bring heights that it cannot hold to the nearest that it can, rather than refuse.
    bool clamp = false;
    /// RAW: use only units that are multiples of this.
    int unit_multiple = 1;
};

/// Returns a description of what was written. Throws Error, and then leaves `file` as it was.
std::string write_heightmap(Heightmap map, const std::filesystem::path& file,
                            const OutputOptions& options, Notes& notes);

}  // namespace goanna::bake
