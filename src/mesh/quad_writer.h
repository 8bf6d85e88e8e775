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
        std::array<uint8_t, 4> tint;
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

    /// Like a rectangle, but its corners need not lie in one plane.
    void warped(Face face, const Outline& corners, const Paint& paint, const FaceLight& light);

    /// Drawn from both sides. The corners run round its edge.
    void sheet(const std::array<Corner, 4>& corners, Paint paint);

    bool full() const { return quads_ >= kMaxQuadsPerBlock; }
    BlockMesh take() { return std::move(mesh_); }

private:
    using Quad = std::array<Vertex, 4>;

    void face_quad(Face face, const Outline& corners, const Paint& paint, const FaceLight& light,
                   bool grows);
    std::array<int, 4> project(const Outline& corners, Face toward, int span) const;
    void place(Vertex& vertex, const Corner& corner, uint8_t shape) const;
    void write(Quad& quad, const Paint& paint);
    void write_coat(Quad& quad, const Paint::Coat& coat, bool two_sided);

    Point block_;
    BlockMesh mesh_;
    size_t quads_ = 0;
};

}  // namespace goanna::mesh
