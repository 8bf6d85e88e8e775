#pragma once

#include <array>

#include "base/coords.h"
#include "world/node_defs.h"

namespace goanna::mesh {

/// By axis: X, Y, Z.
using Point = std::array<int, 3>;

constexpr Face kFaces[] = {kUp, kDown, kEast, kWest, kNorth, kSouth};

constexpr Face opposite(Face face) {
    return static_cast<Face>(face ^ 1);
}
constexpr bool is_positive(Face face) {
    return (face & 1) == 0;
}

/// A face's normal axis, and the two in its plane as block_mesh.h orders them.
struct Axes {
    int normal, first, second;
};
constexpr Axes kAxes[kFaceCount] = {{1, 0, 2}, {1, 0, 2}, {0, 2, 1},
                                    {0, 2, 1}, {2, 0, 1}, {2, 0, 1}};

/// Where an image's right and bottom edges lie on each face of a node that is not turned.
constexpr Face kImageRight[kFaceCount] = {kEast, kEast, kNorth, kSouth, kWest, kEast};
constexpr Face kImageDown[kFaceCount] = {kSouth, kNorth, kDown, kDown, kDown, kDown};

/// One of a cube's 24 rotations.
struct Rotation {
    /// Where each of the node's own faces ends up, and the reverse.
    std::array<Face, kFaceCount> to, from;

    /// For a vector of any type that has three indexed components.
    template <typename Vector>
    Vector operator()(const Vector& own) const {
        Vector turned{};
        for (const Face face : {kEast, kUp, kNorth}) {
            const auto value = own[kAxes[face].normal];
            turned[kAxes[to[face]].normal] = is_positive(to[face]) ? value : -value;
        }
        return turned;
    }
};

/// `facedir` is from 0 to 23.
const Rotation& facedir_rotation(int facedir);

/// What a facedir, 4dir or wallmounted param2 asks for; no rotation for the other types.
const Rotation& node_rotation(world::Param2Type type, uint8_t param2);

/// The rotation that takes a node's top and its east side to these, which must be neighbours.
const Rotation& rotation_taking(Face top, Face east);

/// The turn about the vertical that brings the west side to `wall`.
const Rotation& west_to(Face wall);
const Rotation& north_to(Face wall);

struct Mounting {
    Face side = kDown;
    /// By a quarter, on the floor or the ceiling.
    bool turned = false;
};

/// Where a wallmounted node is attached; the floor for every other node.
Mounting mounting(world::Param2Type type, uint8_t param2);

/// What a degrotate param2 asks for, as for Turn::yaw; 0 for the other types.
float node_degrees(world::Param2Type type, uint8_t param2);

/// By any angle about one axis.
class Turn {
public:
    /// From +X toward +Z, from +Y toward +Z, and from +X toward +Y.
    static Turn yaw(float degrees) { return {0, 2, degrees}; }
    static Turn pitch(float degrees) { return {1, 2, degrees}; }
    static Turn roll(float degrees) { return {0, 1, degrees}; }

    std::array<float, 3> operator()(std::array<float, 3> vector) const {
        const float p = vector[from_], q = vector[toward_];
        vector[from_] = p * cos_ - q * sin_;
        vector[toward_] = p * sin_ + q * cos_;
        return vector;
    }

private:
    Turn(int from, int toward, float degrees);

    int from_, toward_;
    float cos_, sin_;
};

}  // namespace goanna::mesh
