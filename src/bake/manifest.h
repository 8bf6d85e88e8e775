#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "bake/grid.h"

namespace goanna::bake {

constexpr int kFormat = 4;
/// The default of `tdl_nodes_per_pixel`, for which bakes are sized.
constexpr int kNodesPerPixel = 30;
constexpr size_t kMaxManifestBytes = 1 << 20;
/// Pixels along the side of a bake that can be read.
constexpr int kMaxBakeSide = 8192;
constexpr int kMaxBakeTiles = 128;

/// How an imported bake stands to the real ground, which it may show magnified or exaggerated.
struct Datum {
    /// Real metres across a pixel.
    double pixel_m = 30;
    /// Real metres in a stored one.
    double height_unit_m = 1;
    /// The real height of the bake's sea.
    double sea_level_m = 0;
    /// The pixels of the planes that the files cover.
    Window area;

    double real_m(double stored_m) const { return stored_m * height_unit_m + sea_level_m; }
    bool operator==(const Datum&) const = default;
};

/// terrain_diffusion/manifest.json. Its i is our z, and its j our x.
struct Manifest {
    double pixel_m = 30;
    int tile_px = 512;
    int climate_px = 64;
    /// Along each side.
    int tiles = 1;
    Pixel first_tile;
    /// The pixel at node x = z = 0, counted from tile 0, 0.
    Pixel spawn;
    /// Divisors of temperature, its seasonality, precipitation and its variability.
    std::array<double, 4> climate_factors{100, 1, 1, 100};
    double drainage_factor = 100;
    double hand_factor = 1;
    double min_drainage_km2 = 8;
    /// SHA-1 of the tiles. Servers cache far terrain by manifest, so it must change when they do.
    std::string content_hash;
    /// What the bake was made from, for people to read.
    std::string source;
    std::optional<Datum> imported;

    int side() const { return tiles * tile_px; }
    Window whole() const { return {{0, 0}, {side() - 1, side() - 1}}; }
    Datum datum() const { return imported.value_or(Datum{.pixel_m = pixel_m, .area = whole()}); }
    bool operator==(const Manifest&) const = default;
};

std::string encode_manifest(const Manifest& manifest);
/// Safe on untrusted text. Throws DecodeError, naming the key at fault.
Manifest decode_manifest(std::string_view text);

}  // namespace goanna::bake
