#pragma once

#include "bake/import/raster.h"
#include "bake/manifest.h"

namespace goanna::bake {

/// A north-up grid of a bake's pixels that holds a set of rasters.
struct Frame {
    Crs crs;
    /// Row 0 is the southernmost.
    Transform transform{};
    int width = 0;
    int height = 0;
    double pixel_m = kNodesPerPixel;
    float south_latitude = 45;
    float north_latitude = 45;
};

/// A node is `node_m` across if that fits a world. By default it is a metre, or less if the
/// rasters are fine and small enough. Throws Error if they cannot be placed together.
Frame frame_for(const std::vector<Raster>& rasters, std::optional<double> node_m, Notes& notes);

/// The part of `raster` that `frame` needs, which may be nothing.
Raster part_under(const Frame& frame, const Raster& raster);

}  // namespace goanna::bake
