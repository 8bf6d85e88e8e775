#pragma once

#include <span>

#include "render/batch.h"

namespace goanna::mesh {
struct Appearances;
}

namespace goanna::render {

/// Of a picture's sides. A larger one is made at this size.
constexpr int kMaxSoftSide = 1024;
/// That the triangles' bounds cover, in one picture. Those past it are left out.
constexpr size_t kMaxSoftSamples = size_t{64} << 20;

/// Looks along +Z, with +X to the right and +Y up.
struct SoftView {
    glm::ivec2 size{1};
    /// Half the width and height that the picture spans: at a depth of 1, if it has perspective.
    glm::vec2 reach{1};
    bool perspective = false;
    /// For batches that use the atlas, and the time that their animations are at.
    const mesh::Appearances* appearances = nullptr;
    int milliseconds = 0;
};

/// Draws a few batches on a clear ground, with smooth edges and without OpenGL, so on any thread.
/// Light is ignored; a shaded batch is lit as Luanti lights the nodes in an inventory.
media::Image draw_softly(std::span<const Batch> batches, const SoftView& view);

}  // namespace goanna::render
