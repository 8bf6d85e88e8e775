#include "mesh/orientation.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace goanna::mesh {
namespace {

using world::Param2Type;
using Sides = std::array<Face, kFaceCount>;

constexpr int kRotationCount = 24;

/// From where the top, the east side and the north side go.
constexpr Sides mapping(Face up, Face east, Face north) {
    return {up, opposite(up), east, opposite(east), north, opposite(north)};
}

/// A facedir turns the node about the vertical, then tips it over.
constexpr std::array<Rotation, kRotationCount> kRotations = [] {
    constexpr Sides kQuarterTurn = mapping(kUp, kSouth, kEast);
    constexpr Sides kTips[] = {mapping(kUp, kEast, kNorth), mapping(kNorth, kEast, kDown),
                               mapping(kSouth, kEast, kUp), mapping(kEast, kDown, kNorth),
                               mapping(kWest, kUp, kNorth), mapping(kDown, kWest, kNorth)};
    std::array<Rotation, kRotationCount> rotations{};
    for (int facedir = 0; facedir < kRotationCount; ++facedir) {
        for (const Face own : kFaces) {
            Face face = own;
            for (int turn = 0; turn < facedir % 4; ++turn) face = kQuarterTurn[face];
            face = kTips[facedir / 4][face];
            rotations[facedir].to[own] = face;
            rotations[facedir].from[face] = own;
        }
    }
    return rotations;
}();

constexpr int kWallmountedFacedirs[8] = {20, 0, 17, 15, 8, 6, 21, 1};

bool is_wallmounted(Param2Type type) {
    return type == Param2Type::wallmounted || type == Param2Type::colour_wallmounted;
}

}  // namespace

const Rotation& facedir_rotation(int facedir) {
    return kRotations[facedir];
}

const Rotation& node_rotation(Param2Type type, uint8_t param2) {
    if (type == Param2Type::facedir || type == Param2Type::colour_facedir) {
        return kRotations[(param2 & 31) % kRotationCount];
    }
    if (type == Param2Type::four_dir || type == Param2Type::colour_four_dir) {
        return kRotations[param2 & 3];
    }
    return kRotations[is_wallmounted(type) ? kWallmountedFacedirs[param2 & 7] : 0];
}

const Rotation& rotation_taking(Face top, Face east) {
    return *std::ranges::find_if(kRotations, [&](const Rotation& rotation) {
        return rotation.to[kUp] == top && rotation.to[kEast] == east;
    });
}

const Rotation& west_to(Face wall) {
    return kRotations[wall == kNorth ? 1 : wall == kEast ? 2 : wall == kSouth ? 3 : 0];
}

const Rotation& north_to(Face wall) {
    return kRotations[wall == kEast ? 1 : wall == kSouth ? 2 : wall == kWest ? 3 : 0];
}

Mounting mounting(Param2Type type, uint8_t param2) {
    if (!is_wallmounted(type)) return {};
    return {static_cast<Face>((param2 & 7) % kFaceCount), (param2 & 7) >= kFaceCount};
}

float node_degrees(Param2Type type, uint8_t param2) {
    if (type == Param2Type::degrotate) return static_cast<float>(param2 % 240) * 1.5F;
    return type == Param2Type::colour_degrotate ? static_cast<float>(param2 % 32 % 24) * 15 : 0;
}

Turn::Turn(int from, int toward, float degrees)
    : from_(from),
      toward_(toward),
      cos_(std::cos(degrees * std::numbers::pi_v<float> / 180)),
      sin_(std::sin(degrees * std::numbers::pi_v<float> / 180)) {}

}  // namespace goanna::mesh
