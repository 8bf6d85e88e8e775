#pragma once

#include "bake/import/raster.h"

namespace goanna::bake {

/// Opens files or APIs as placed rasters of heights in metres. What neither they nor `options`
/// say is assumed, and noted. Throws Error.
std::vector<Raster> open_elevation(const std::vector<std::string>& sources,
                                   const ReadOptions& options, Notes& notes);

/// The same, for a source that must hold one raster.
Raster open_one_elevation(const std::string& source, const ReadOptions& options, Notes& notes);

/// A placed raster of anything else, with its own values.
Raster open_values(const std::string& file, Notes& notes);

}  // namespace goanna::bake
