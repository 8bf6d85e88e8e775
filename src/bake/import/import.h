#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "bake/survey.h"

namespace goanna::bake {

constexpr size_t kMaxRasters = 1024;
/// In all the rasters of one import together.
constexpr int64_t kMaxRasterSamples = 4'000'000'000;
/// A strip or tile of a raster, which must be in memory whole.
constexpr int64_t kMaxRasterBlockBytes = 512 << 20;
/// A sample further than this from sea level is a void that the file does not declare.
constexpr float kMaxHeightM = 12000;

/// What had to be assumed or changed, a line each, for the user to read.
using Notes = std::vector<std::string>;

/// Reads GeoTIFF and SRTM .hgt files, or zip archives of them, as one mosaic; where they overlap
/// the later file wins. An area too large for a world gets pixels of more than 30 m. Throws Error.
Survey read_survey(const std::vector<std::filesystem::path>& files, Notes& notes, const Work& work);

/// A raster's own samples, in metres.
struct RasterSummary {
    int width = 0;
    int height = 0;
    double min_m = 0;
    double max_m = 0;
    /// From south to north.
    double pixel_m = 0;
    int64_t voids = 0;
};

/// Throws Error.
RasterSummary summarise_raster(const std::filesystem::path& file, Notes& notes);

}  // namespace goanna::bake
