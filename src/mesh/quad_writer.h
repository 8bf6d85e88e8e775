#pragma once

#include <array>

#include "mesh/block_mesh.h"
#include "mesh/lighting.h"

namespace goanna::mesh {

/// A Surface as one node shows it. Has no padding, so it compares as bytes.
struct Paint {
    struct Coat {
        uint16_t tile;
        Pass pass;
        bool present;
        std::array<uint8_t, 3> tint;
        Wave wave;
    };
    Coat base, overlay;
    /// Where the image's right and bottom edges lie.
    Face right, down;
    uint8_t world_span;
    bool two_sided;
};

/// For quads that bring their own texture coordinates.
Paint paint_of(const Neighbourhood& nodes, int cell, const Surface& surface);
/// What the node shows toward `face`, once param2 has turned it.
Paint face_paint(const Neighbourhood& nodes, int cell, Face face);

/// A face's corners: by axis, then in FaceLight's order.
using Outline = std::array<std::array<int, 4>, 3>;

/// Of the `face` side of the box from `low` to `high`.
Outline outline_of(Face face, const Point& low, const Point& high);

/// Texture coordinates, in FaceLight's order.
struct Mapping {
    std::array<int, 4> u, v;
};

/// Of a node that sways, only what shows this top part of its image moves.
constexpr float kSwayingPart = 0.05F;

/// Turns quads into vertices. Positions are in Vertex's units.
class QuadWriter {
public:
    struct Corner {
        Point position;
        int u, v;
        Light light;
    };

    explicit QuadWriter(Vec3i block) : block_{block.x, block.y, block.z} {}

    /// The `face` side of the box from `low` to `high`.
    void rectangle(Face face, const Point& low, const Point& high, const Paint& paint,
                   const FaceLight& light);

    void rectangle(Face face, const Point& low, const Point& high, const Paint& paint,
                   const FaceLight& light, const Mapping& mapping);

    /// Like a rectangle, but its corners need not lie in one plane. Only those whose bit is set in
    /// `waving` wave.
    void warped(Face face, const Outline& corners, const Paint& paint, const FaceLight& light,
                const Mapping& mapping, unsigned waving);

    /// Drawn from both sides. The corners run round its edge, starting with the two that sway.
    void sheet(const std::array<Corner, 4>& corners, Paint paint);

    /// A part of a model. If it sways, the corners whose bit is set in `tips` do.
    void facet(const std::array<Corner, 4>& corners, const std::array<Offset, 4>& normals,
               unsigned tips, const Paint& paint);

    /// How the paint would lie on these corners if they were on the node's own face.
    Mapping projected(const Outline& corners, const Paint& paint) const;

    /// In blocks.
    const Point& position() const { return block_; }
    bool full() const { return quads_ >= kMaxQuadsPerBlock; }
    BlockMesh take();

private:
    using Quad = std::array<Vertex, 4>;

    void face_quad(Face face, const Outline& corners, const Paint& paint, const FaceLight& light,
                   const Mapping& mapping, bool grows, unsigned waving);
    std::array<int, 4> project(const Outline& corners, Face toward, int span) const;
    void place(Vertex& vertex, const Corner& corner, uint8_t shape) const;
    void write(Quad& quad, const Paint& paint);
    void write_coat(Quad& quad, const Paint::Coat& coat, bool two_sided);

    Point block_;
    BlockMesh mesh_;
    size_t quads_ = 0;
};

}  // namespace goanna::mesh
