#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>

namespace goanna {

/// Nodes along a map block's edge.
constexpr int kBlockSize = 16;

constexpr int floor_div(int value, int divisor) {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

constexpr int floor_mod(int value, int divisor) {
    return value - floor_div(value, divisor) * divisor;
}

/// A node or block position in Luanti's left-handed axes: facing +Z, +X is right and +Y is up.
struct Vec3i {
    int x = 0, y = 0, z = 0;

    friend constexpr auto operator<=>(const Vec3i&, const Vec3i&) = default;
    constexpr Vec3i operator+(Vec3i other) const { return {x + other.x, y + other.y, z + other.z}; }
    constexpr Vec3i operator-(Vec3i other) const { return {x - other.x, y - other.y, z - other.z}; }
    constexpr Vec3i operator*(int scale) const { return {x * scale, y * scale, z * scale}; }
};

struct Vec3iHash {
    size_t operator()(Vec3i v) const {
        const uint64_t mixed = static_cast<uint32_t>(v.x) * 0x9e3779b97f4a7c15ULL +
                               static_cast<uint32_t>(v.y) * 0xc2b2ae3d27d4eb4fULL +
                               static_cast<uint32_t>(v.z) * 0x165667b19e3779f9ULL;
        return mixed ^ (mixed >> 32);
    }
};

constexpr Vec3i block_of(Vec3i node) {
    return {floor_div(node.x, kBlockSize), floor_div(node.y, kBlockSize),
            floor_div(node.z, kBlockSize)};
}

/// The sides of a cube, in the order of a node's tiles.
enum Face : uint8_t { kUp, kDown, kEast, kWest, kNorth, kSouth };
constexpr int kFaceCount = 6;
constexpr Vec3i kFaceNormals[kFaceCount] = {{0, 1, 0},  {0, -1, 0}, {1, 0, 0},
                                            {-1, 0, 0}, {0, 0, 1},  {0, 0, -1}};

}  // namespace goanna
