#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/coords.h"

namespace goanna::mesh {

constexpr int kPositionUnitsPerNode = 512;
constexpr int kUvUnitsPerTile = 1024;

/// The low three bits of Vertex::shape are a Face, or this for plants and other thin things.
constexpr uint8_t kNoFace = 6;
/// Set on axis-aligned rectangles. The renderer widens them by a sliver of a pixel, which closes
/// the cracks at T-junctions.
constexpr uint8_t kGrows = 1 << 3;
/// With kGrows: this corner is at the high end of the face's first, or second, in-plane axis.
/// Those axes are (X, Z) for up and down, (Z, Y) for east and west, (X, Y) for north and south.
constexpr uint8_t kHighFirst = 1 << 4;
constexpr uint8_t kHighSecond = 1 << 5;

struct Vertex {
    /// From the block's lowest corner, so the node at index 0 spans 0 to kPositionUnitsPerNode.
    int16_t x, y, z;
    /// Index into Appearances::tiles.
    uint16_t tile;
    /// From the tile's top left corner. The tile repeats.
    int16_t u, v;
    /// The block's position modulo 256, so that all blocks draw in one call without uniforms.
    uint8_t block[3];
    uint8_t shape;
    uint8_t tint[3];
    /// 255 in the open, less in corners.
    uint8_t openness;
    /// Light levels 0 to 15, times 17.
    uint8_t day, night;
    uint8_t unused[2];
};
static_assert(sizeof(Vertex) == 24);

enum Pass : uint8_t {
    kOpaque,
    /// Texels under half alpha are dropped.
    kCutout,
    /// The surfaces of see-through liquids. Drawn from both sides, so each is listed once.
    kWater,
    /// Everything else that blends.
    kBlended,
};
constexpr int kPassCount = 4;

/// Four vertices to a quad, split along the diagonal from the first to the third. They run so that
/// cross(v1 - v0, v2 - v0) points to the side that is drawn; a two-sided quad is listed twice.
struct BlockMesh {
    std::array<std::vector<Vertex>, kPassCount> passes;
};

}  // namespace goanna::mesh
