#pragma once

#include "bake/import/frame.h"
#include "bake/work.h"

namespace goanna::bake {

/// Rasters resampled to a frame.
struct Mosaic {
    /// NaN where nothing is known.
    Field values;
    /// Where a raster reached, whether or not it gave a value.
    Mask covered;
};

/// Where rasters overlap, the later wins. Memory follows the frame, whatever their size.
Mosaic read_mosaic(const std::vector<Raster>& rasters, const Frame& frame, Notes& notes,
                   const Work& work);

}  // namespace goanna::bake
