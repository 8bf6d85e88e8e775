#pragma once

#include "render/batch.h"
#include "world/node_defs.h"

namespace goanna::client {

/// A larger image's outline is followed at this resolution.
constexpr int kMaxExtrusionSide = 256;

/// In pixels.
struct AnimationFrame {
    glm::ivec2 corner, size;
};

AnimationFrame frame_at(const media::Image& image, const world::TileAnimation& animation,
                        double time);

/// Gives an image thickness, within a square of side 1 that faces -Z.
render::Triangles extrude(const media::Image& image, AnimationFrame frame);

}  // namespace goanna::client
