#pragma once

#include <optional>
#include <vector>

#include "mesh/block_mesh.h"

namespace goanna::render {

/// In one frame, nearest blocks first. The others keep their order a little longer.
constexpr size_t kMaxQuadsSortedPerFrame = 8192;

/// A copy of a block's quads that blend, to be put in order from far to near as the eye moves.
class BlendedQuads {
public:
    BlendedQuads(Vec3i block, std::vector<mesh::Vertex> vertices)
        : corner_(block * kBlockSize), vertices_(std::move(vertices)) {}

    /// The vertices in their new order, or none if the last order still serves for this node.
    std::vector<mesh::Vertex> sort_for(Vec3i eye);

private:
    Vec3i corner_;
    std::vector<mesh::Vertex> vertices_;
    std::optional<Vec3i> sorted_for_;
};

}  // namespace goanna::render
