#pragma once

#include "bake/import/source.h"

namespace goanna::bake {

/// A raster's own samples, in metres.
struct RasterSummary {
    int width = 0;
    int height = 0;
    double min_m = 0;
    double max_m = 0;
    /// From south to north.
    double pixel_m = 0;
    int64_t voids = 0;
    std::string format;
    /// Of the file's heights, in words.
    std::string units;
    /// West, south, east and north, in `coordinates`.
    std::array<double, 4> bounds{};
    std::string coordinates;
    std::optional<double> water_m;
    /// Of a RAW file: the tallest terrace that its units leave between its heights.
    std::optional<double> raw_step_m;
    /// Of a RAW file, half that step. Of another that RAW could hold, the furthest that converting
    /// it would move a sample.
    std::optional<double> raw_error_m;
};

/// Throws Error.
RasterSummary summarise_raster(const std::string& source, const ReadOptions& options, Notes& notes);

}  // namespace goanna::bake
