#pragma once

#include <functional>
#include <memory>
#include <span>

#include "bake/import/source.h"

class OGRSpatialReference;

namespace goanna::bake {

constexpr double kDegreeM = 111'195;

/// From column and row to map coordinates, in GDAL's order.
using Transform = std::array<double, 6>;
/// Null for plain metres that are nowhere in particular.
using Crs = std::shared_ptr<OGRSpatialReference>;

/// Hears of neighbouring samples in one row, and may change them.
using RunVisitor = std::function<void(Pixel start, std::span<float> samples)>;
/// Visits a file's samples in `wanted`, and perhaps others, holding few at a time. Throws Error.
using Reader = std::function<void(Window wanted, const RunVisitor& visit)>;

/// How much a file says of where it is.
enum class Placement : uint8_t { kNothing, kPixelSize, kPosition };

/// An open elevation file, and what its numbers mean. Its rows are in the file's order.
struct Raster {
    std::string name;
    std::string format;
    int width = 0;
    int height = 0;
    Reader reader;
    /// What the file holds besides: each channel of a RAW, or an API's four of climate.
    std::vector<Reader> channels;
    /// The file's sample that is this raster's first.
    Pixel corner;

    Transform transform{0, 1, 0, 0, 0, -1};
    Placement placement = Placement::kNothing;
    Crs crs;

    /// Samples that mean a void.
    std::vector<float> nodata;
    /// Heights are sample × scale + offset.
    double scale = 1;
    double offset = 0;
    /// The unit of those heights, as the file names it.
    std::string unit;
    /// The sample of white, in a picture.
    float white = 0;
    /// Every sample is a whole number.
    bool whole = false;
    /// A value further from 0 is a void.
    float limit = 1e30f;
    std::optional<double> water_m;

    /// Visits the heights, in no particular order. A void is NaN, or is left out. Throws Error.
    void read(const RunVisitor& visit) const;
    /// All the heights, south row first.
    Field field() const;
    Raster channel(int index) const;
    /// The part of `window` that lies in this raster, which may be nothing.
    Raster cropped(Window window) const;

    std::array<double, 2> to_map(double column, double row) const;
    std::array<double, 2> to_sample(double x, double y) const;
    /// West, south, east and north.
    std::array<double, 4> bounds() const;
    bool in_degrees() const;
    /// From south to north.
    double pixel_m() const;
};

struct Range {
    float low = INFINITY;
    float high = -INFINITY;
    int64_t count = 0;

    /// Ignores NaN.
    void add(float value) {
        if (std::isnan(value)) return;
        low = std::min(low, value);
        high = std::max(high, value);
        ++count;
    }
};

Range range_of(const Raster& raster);
Range range_of(const Field& field);

/// Longitude, then latitude, on WGS 84.
Crs degrees_crs();
/// A copy with east before north and no heights; null unless it is projected or geographic.
Crs horizontal_crs(const OGRSpatialReference* crs);
bool same_crs(const Crs& one, const Crs& other);

}  // namespace goanna::bake
