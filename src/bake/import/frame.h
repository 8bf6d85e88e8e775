#pragma once

#include "bake/import/raster.h"

namespace goanna::bake {

/// A north-up grid of a bake's pixels that holds a set of rasters.
struct Frame {
    /// Null if the rasters have none.
    std::shared_ptr<OGRSpatialReference> crs;
    /// From column and row to map coordinates, in GDAL's order. Row 0 is the southernmost.
    std::array<double, 6> transform{};
    int width = 0;
    int height = 0;
    double pixel_m = kNodesPerPixel;
    float south_latitude = 45;
    float north_latitude = 45;
};

/// Throws Error if the rasters cannot be placed together.
Frame frame_for(const std::vector<Raster>& rasters, Notes& notes);

}  // namespace goanna::bake
