#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bake/grid.h"

namespace goanna::bake {

constexpr size_t kMaxRasters = 1024;
/// In all the rasters of one import together.
constexpr int64_t kMaxRasterSamples = 4'000'000'000;
/// A sample further than this from sea level is a void that the file does not declare.
constexpr float kMaxHeightM = 12000;

/// What had to be assumed or changed, a line each, for the user to read.
using Notes = std::vector<std::string>;

/// What the user says of elevation files. Each overrules what a file says of itself.
struct ReadOptions {
    std::optional<double> pixel_m;
    /// The heights of a picture's black and white; of another file's lowest and highest samples.
    std::optional<std::array<double, 2>> height_range;
    /// A name that `unit_metres` knows.
    std::string vertical_unit;
    /// "degrees", "metres" or "EPSG:" and a number.
    std::string crs;
    std::optional<float> nodata;
    std::optional<double> sea_level_m;
    /// West, south, east and north, in the file's own coordinates.
    std::optional<std::array<double, 4>> crop;
    /// Columns and rows of a file with no header.
    std::optional<Pixel> samples;
    /// The rows are in the opposite order to the format's.
    bool flip = false;
    /// Lays out tiles that have no position in rows of this many, from the north-west.
    int columns = 0;
    /// What to ask of a Terrain Diffusion API: i1, j1, i2 and j2, and its scale.
    std::array<int, 4> api_region{0, 0, 1024, 1024};
    int api_scale = 1;
};

/// Metres in a unit of height such as "m", "cm", "ft" or "us-ft".
std::optional<double> unit_metres(std::string_view name);

/// Whether `source` is the address of a Terrain Diffusion API rather than a file.
bool is_api(std::string_view source);

}  // namespace goanna::bake
