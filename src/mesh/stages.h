#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "mesh/lighting.h"
#include "mesh/neighbourhood.h"
#include "mesh/quad_writer.h"

namespace goanna::media {
struct Model;
}

// The stages of mesh_block. Each adds one family of shapes.
namespace goanna::mesh {

struct MeshJob {
    const Neighbourhood& nodes;
    const Lighting& lighting;
    QuadWriter& out;
};

void add_solid_cubes(const MeshJob& job);
void add_foliage_cubes(const MeshJob& job);
void add_cave_seals(const Neighbourhood& nodes, QuadWriter& out);
void add_liquids(const MeshJob& job);

/// A plant, fire, torch, sign or rail.
void add_sheets(const MeshJob& job, const Point& node);
void add_boxes(const MeshJob& job, const Point& node);
void add_fence(const MeshJob& job, const Point& node);
void add_framed_glass(const MeshJob& job, const Point& node);
void add_model(const MeshJob& job, const Point& node);

/// Of all mesh nodes' models together, where a quad is ten times the size of a Model's triangle.
/// Further models are placeholders.
constexpr size_t kMaxModelQuads = size_t{1} << 20;

/// The model's rest pose, as add_model wants it.
NodeModel node_model(const media::Model& model);

/// In Vertex's units, from an offset in nodes from the centre of `node`.
inline Point position_in(const Point& node, const Offset& offset) {
    // Keeps the position within 16 bits, and positive while it is rounded.
    constexpr float kFarthest = 32;
    Point position;
    for (int axis = 0; axis < 3; ++axis) {
        const float shifted = std::clamp(offset[axis], -kFarthest, kFarthest) + kFarthest + 0.5F;
        const int halves = static_cast<int>(shifted * 2 * kPositionUnitsPerNode);
        position[axis] =
            (halves + 1) / 2 + (node[axis] - static_cast<int>(kFarthest)) * kPositionUnitsPerNode;
    }
    return position;
}

}  // namespace goanna::mesh
