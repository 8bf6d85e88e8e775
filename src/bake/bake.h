#pragma once

#include <filesystem>

#include "bake/manifest.h"

namespace goanna::bake {

/// In the order of a tile file. The first three have a sample for each pixel; the rest are coarse.
enum Plane : uint8_t {
    kElevation,
    kWaterLevel,
    kWaterDistance,
    kTemperature,
    kSeasonality,
    kPrecipitation,
    kRainVariability,
    kCatchment,
    kHeightAboveDrainage,
    kPlaneCount
};

/// The elevation of everything outside a bake.
constexpr int kOceanFloorM = -1200;

/// A TDL bake: its tiles joined into whole planes of stored values.
struct Bake {
    Manifest manifest;
    std::array<Grid<int16_t>, kPlaneCount> planes;

    /// Open ocean throughout.
    explicit Bake(Manifest layout);

    /// A stored value over this is the plane's quantity.
    double divisor(Plane plane) const;
    /// Rounds `quantity`, and limits it to what the plane can hold.
    int16_t stored(Plane plane, double quantity) const;
    /// The quantity in the sample that holds `pixel`, which must be within the planes.
    double value(Plane plane, Pixel pixel) const;
    /// The pixel of the planes at node x = z = 0.
    Pixel spawn() const;

    /// Metres above the sea at node `x`, `z`, before the mod adds detail and carves rivers.
    double elevation_m(double x, double z, int nodes_per_pixel = kNodesPerPixel) const;
    /// The Y of the topmost node at that elevation, with the sea at Y = 0.
    int ground_y(double x, double z, int nodes_per_pixel = kNodesPerPixel) const;

    bool operator==(const Bake&) const = default;
};

/// Reads `world`/terrain_diffusion. A missing tile is ocean; a short one is an Error.
Bake read_bake(const std::filesystem::path& world);

/// Throws Error if `world` cannot take a bake, or has a map and `force` is not set.
void check_destination(const std::filesystem::path& world, bool force);

/// Writes `world`/terrain_diffusion, with its content hash, beside any old one and swaps them. On
/// failure it throws Error and leaves everything as it was.
void write_bake(const Bake& bake, const std::filesystem::path& world, bool force);

}  // namespace goanna::bake
