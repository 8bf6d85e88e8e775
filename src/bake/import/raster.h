#pragma once

#include <array>
#include <memory>
#include <optional>

#include "bake/import/import.h"

class GDALDataset;
class OGRSpatialReference;

namespace goanna::bake {

/// An open elevation file, and what its numbers mean.
struct Raster {
    struct Close {
        void operator()(GDALDataset* dataset) const;
    };

    std::string name;
    std::unique_ptr<GDALDataset, Close> dataset;
    /// From column and row to map coordinates, in GDAL's order.
    std::array<double, 6> transform{};
    /// Null for plain metres that are nowhere in particular.
    std::shared_ptr<OGRSpatialReference> crs;
    std::optional<float> nodata;
    /// Metres are sample × scale + offset.
    double scale = 1;
    double offset = 0;

    int width() const;
    int height() const;
    /// Visits every sample, a window at a time, in the file's own rows and columns. Voids are NaN.
    /// Throws Error.
    void read(const std::function<void(Pixel corner, const Field& metres)>& visit) const;
};

/// The file's raster, or all those in a zip archive. Reads local files only. Throws Error.
std::vector<Raster> open_rasters(const std::filesystem::path& file, Notes& notes);

/// Longitude, then latitude, on WGS 84.
std::shared_ptr<OGRSpatialReference> degrees_crs();

}  // namespace goanna::bake
