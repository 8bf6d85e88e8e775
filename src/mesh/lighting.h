#pragma once

#include <array>

#include "mesh/neighbourhood.h"

namespace goanna::mesh {

/// As Vertex holds it.
struct alignas(4) Light {
    uint8_t openness, day, night, unused;

    friend bool operator==(Light p, Light q) {
        return std::bit_cast<uint32_t>(p) == std::bit_cast<uint32_t>(q);
    }
};
constexpr Light kFullDay{255, 255, 0, 0};

/// At a face's corners: add 1 for the high end of its first axis and 2 for that of its second.
using FaceLight = std::array<Light, 4>;

constexpr FaceLight even(Light light) {
    return {light, light, light, light};
}

/// Smooth light and ambient occlusion: each corner averages the cells that meet there.
class Lighting {
public:
    explicit Lighting(const Neighbourhood& nodes);

    /// For a face of the full cube at `cell`, from the layer of cells that it looks into.
    FaceLight on_face(int cell, Face face) const;

    /// The node's own light.
    Light within(int cell) const;

    /// At the node's corners, without occlusion: add 1, 2 and 4 for the high ends of X, Y and Z.
    std::array<Light, 8> at_corners(int cell) const;

private:
    const Neighbourhood& nodes_;
    /// Day, night, whether those count, and whether the cell occludes, a byte each, so that one
    /// addition sums all four.
    std::array<uint32_t, Neighbourhood::kCells> samples_;
};

/// Between the corners that at_corners gave. `offset` is from the node's centre, in nodes.
Light light_between(const std::array<Light, 8>& corners, const std::array<float, 3>& offset);

}  // namespace goanna::mesh
