#pragma once

#include <array>

#include "mesh/quad_writer.h"

namespace goanna::mesh {

/// One node's face. Has no padding, so it compares as bytes.
struct Patch {
    Paint paint;
    FaceLight light;
    /// How far it lies inside the node, in Vertex's units.
    int inset;
};

/// The faces in one layer of a block that look the same way.
class FaceLayer {
public:
    /// To be filled in, and then kept or not.
    Patch& at(int first, int second) { return patches_[second][first]; }
    void keep(int first, int second) { rows_[second] |= 1U << first; }

    /// Empties the layer into `out`, joining equal faces greedily into rectangles.
    void flush(Face face, int layer, QuadWriter& out);

private:
    bool matches(const Patch& patch, int first, int second, int count) const;

    std::array<uint32_t, kBlockSize> rows_{};
    std::array<std::array<Patch, kBlockSize>, kBlockSize> patches_;
};

/// Writes the merged `face` sides of the nodes that `rows` picks, as for for_each_node.
/// `describe(node, patch)` fills in the patch, or returns false to leave that node out.
template <typename Rows, typename Describe>
void merge_faces(Face face, QuadWriter& out, Rows rows, Describe describe) {
    const Axes axes = kAxes[face];
    uint16_t picked[kBlockSize][kBlockSize] = {};
    uint32_t layers = 0;
    for_each_node(rows, [&](const Point& node) {
        picked[node[axes.normal]][node[axes.second]] |= 1U << node[axes.first];
        layers |= 1U << node[axes.normal];
    });

    FaceLayer faces;
    for (; layers != 0; layers &= layers - 1) {
        const int layer = std::countr_zero(layers);
        for (int second = 0; second < kBlockSize; ++second) {
            for (uint32_t bits = picked[layer][second]; bits != 0; bits &= bits - 1) {
                const int first = std::countr_zero(bits);
                const Point node = axes.normal == 0   ? Point{layer, second, first}
                                   : axes.normal == 1 ? Point{first, layer, second}
                                                      : Point{first, second, layer};
                if (describe(node, faces.at(first, second))) faces.keep(first, second);
            }
        }
        faces.flush(face, layer, out);
    }
}

}  // namespace goanna::mesh
