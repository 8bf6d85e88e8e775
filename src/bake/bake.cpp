#include "bake/bake.h"

namespace goanna::bake {
namespace {

constexpr std::array<double, kPlaneCount> kOcean{kOceanFloorM, -30000, 30000, 4,  600,
                                                 900,          40,     0,     500};

double eased(double t) {
    return t * t * (3 - 2 * t);
}

}  // namespace

Bake::Bake(Manifest layout) : manifest(std::move(layout)) {
    for (int index = 0; index < kPlaneCount; ++index) {
        const auto plane = static_cast<Plane>(index);
        const int side =
            manifest.tiles * (plane < kTemperature ? manifest.tile_px : manifest.climate_px);
        planes[plane] = Grid<int16_t>(side, side, stored(plane, kOcean[plane]));
    }
}

double Bake::divisor(Plane plane) const {
    if (plane < kTemperature) return 1;
    if (plane == kCatchment) return manifest.drainage_factor;
    if (plane == kHeightAboveDrainage) return manifest.hand_factor;
    return manifest.climate_factors[plane - kTemperature];
}

int16_t Bake::stored(Plane plane, double quantity) const {
    return static_cast<int16_t>(
        std::floor(std::clamp<double>(quantity * divisor(plane), -INT16_MAX, INT16_MAX) + 0.5));
}

double Bake::value(Plane plane, Pixel pixel) const {
    const Grid<int16_t>& grid = planes[plane];
    const int side = manifest.side();
    return grid(pixel.x * grid.width / side, pixel.z * grid.height / side) / divisor(plane);
}

Pixel Bake::spawn() const {
    return {manifest.spawn.x - manifest.first_tile.x * manifest.tile_px,
            manifest.spawn.z - manifest.first_tile.z * manifest.tile_px};
}

double Bake::elevation_m(double x, double z, int nodes_per_pixel) const {
    const Grid<int16_t>& grid = planes[kElevation];
    const double u = spawn().x + x / nodes_per_pixel;
    const double v = spawn().z + z / nodes_per_pixel;
    if (!(u > -1 && v > -1 && u < grid.width && v < grid.height)) return kOceanFloorM;
    const int west = static_cast<int>(std::floor(u));
    const int south = static_cast<int>(std::floor(v));
    const auto at = [&](int column, int row) -> double {
        return grid.contains(column, row) ? grid(column, row) : kOceanFloorM;
    };
    const auto along = [&](int row) {
        return std::lerp(at(west, row), at(west + 1, row), eased(u - west));
    };
    return std::lerp(along(south), along(south + 1), eased(v - south));
}

int Bake::ground_y(double x, double z, int nodes_per_pixel) const {
    const double nodes = elevation_m(x, z, nodes_per_pixel) * nodes_per_pixel / manifest.pixel_m;
    return static_cast<int>(std::floor(nodes + 0.5));
}

}  // namespace goanna::bake
