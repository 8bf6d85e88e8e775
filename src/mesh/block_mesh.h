#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/coords.h"

namespace goanna::mesh {

constexpr int kPositionUnitsPerNode = 512;
constexpr int kUvUnitsPerTile = 1024;

/// The low three bits of Vertex::shape are a Face, or one of these for plants and models, whose
/// normal is in the vertex and points up or down.
constexpr uint8_t kNoFace = 6, kNoFaceDown = 7;
constexpr uint8_t kFaceBits = 7;
/// Set on axis-aligned rectangles. The renderer widens them by a sliver of a pixel, which closes
/// the cracks at T-junctions.
constexpr uint8_t kGrows = 1 << 3;
/// With kGrows: this corner is at the high end of the face's first, or second, in-plane axis.
/// Those axes are (X, Z) for up and down, (Z, Y) for east and west, (X, Y) for north and south.
constexpr uint8_t kHighFirst = 1 << 4;
constexpr uint8_t kHighSecond = 1 << 5;

/// How the wind moves a vertex: the top two bits of Vertex::shape.
enum Wave : uint8_t { kStill = 0, kSways = 1 << 6, kRustles = 2 << 6, kSwells = 3 << 6 };
/// How far that can be, in nodes.
constexpr float kWaveReach = 0.125F;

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
    /// Times 127, where `shape` names no Face.
    int8_t normal_x, normal_z;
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
    /// An opaque or cutout pass with many quads starts with its rectangles, Face by Face, so that
    /// those turned away need not be drawn. These are where each Face's quads end; else all 0.
    std::array<std::array<uint32_t, kFaceCount>, kWater> face_ends{};
    /// The corners of a box around every vertex.
    std::array<int16_t, 3> low{}, high{};
};

}  // namespace goanna::mesh
