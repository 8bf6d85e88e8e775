#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "base/coords.h"
#include "far/materials.h"
#include "far/view.h"

namespace goanna::far {

/// Cells along the edge of a tile or a patch.
constexpr int kCells = 16;
constexpr int kCellCount = kCells * kCells;
/// The level whose 8 x 8 squares span the world.
constexpr int kRootLevel = 9;
/// The level at which a cell is as wide as a map block.
constexpr int kBlockLevel = 4;

/// A square of the quadtree that tiles and patches share. Its cells are 2^level nodes wide.
struct TileKey {
    int level = 0, x = 0, z = 0;

    friend constexpr auto operator<=>(const TileKey&, const TileKey&) = default;

    static constexpr TileKey at(int level, int node_x, int node_z) {
        return {level, node_x >> (level + 4), node_z >> (level + 4)};
    }
    constexpr int step() const { return 1 << level; }
    constexpr int width() const { return kCells << level; }
    constexpr int min_x() const { return x * width(); }
    constexpr int min_z() const { return z * width(); }
    /// Of a node inside the square; X fastest.
    constexpr int cell_at(int node_x, int node_z) const {
        return (node_z >> level & 15) * kCells + (node_x >> level & 15);
    }
    constexpr TileKey ancestor(int at_level) const {
        return {at_level, x >> (at_level - level), z >> (at_level - level)};
    }
    constexpr TileKey parent() const { return ancestor(level + 1); }
    /// 0 to 3, X fastest.
    constexpr TileKey child(int index) const {
        return {level - 1, 2 * x + (index & 1), 2 * z + (index >> 1)};
    }
    constexpr bool in_world() const {
        const TileKey root = ancestor(kRootLevel);
        return root.x >= -4 && root.x < 4 && root.z >= -4 && root.z < 4;
    }
    Box box(float bottom = 0, float top = 0) const {
        return {{min_x(), bottom, min_z()}, {min_x() + width(), top, min_z() + width()}};
    }
};

struct TileKeyHash {
    size_t operator()(TileKey key) const { return Vec3iHash()({key.x, key.level, key.z}); }
};

/// The squares of a level that lie in the world and within `radius` of the eye, horizontally.
std::vector<TileKey> keys_within(int level, const View& view, float radius);

struct Sample {
    /// Y of the topmost ground node, and of the topmost water node.
    int16_t ground = 0, water = 0;
    /// Indices into the tile's palette. A top of 0 means unknown; a liquid of 0, dry.
    uint8_t top = 0, side = 0, liquid = 0;

    bool known() const { return top != 0; }
    bool wet() const { return liquid != 0 && water >= ground; }
};

/// What stands over a sample's ground, with air between them unless it starts there.
struct Cover {
    static constexpr int kWholeShare = 255;

    /// Y of its lowest and highest node.
    int16_t bottom = 0, top = 0;
    /// 0 for none.
    uint8_t material = 0;
    /// How much of the cell lies under crowns; 0 for rock or a building.
    uint8_t share = 0;

    bool is_built() const { return share == 0; }
};

/// The brightest light source of a cell that can be seen from outside.
struct Lamp {
    int16_t y = 0;
    uint8_t cell = 0, material = 0;
};

/// The server's prediction of the surface of a square. Never changed once shared.
struct Tile {
    TileKey key;
    /// X fastest, then Z.
    std::array<Sample, kCellCount> samples;
    /// Entry 0 is not used.
    std::vector<Material> palette;
    /// One for each sample, or none.
    std::vector<Cover> cover;
    std::vector<Lamp> lamps;

    // Only packs state these.
    /// Nodes by which the finer tiles' heights differ, as seen from the air.
    int error = 0;
    /// Whether they differ in a material or a shoreline.
    bool varies = true;
    /// Differs between versions of one revision's tile.
    uint32_t stamp = 0;

    // Set by measure().
    int known_samples = 0;
    /// The heights of the lowest and highest surface that can be seen from the air.
    int lowest = 0, highest = 0;

    void measure();
    /// Returns its index; 0 for none, or if the palette is full.
    uint8_t add_material(const std::optional<Material>& material);
    bool complete() const { return known_samples == kCellCount; }
    const Sample& at(int node_x, int node_z) const { return samples[key.cell_at(node_x, node_z)]; }
};

using TilePtr = std::shared_ptr<const Tile>;

}  // namespace goanna::far
