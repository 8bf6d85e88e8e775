#pragma once

#include "render/exposure_meter.h"
#include "render/frame_target.h"
#include "render/renderer.h"

namespace goanna::render {

/// Applies an Atmosphere::Finish to the whole frame. One that is neutral costs nothing.
class FinishRenderer {
public:
    explicit FinishRenderer(const ShaderLibrary& shaders);

    void draw(const Scene& scene, const FrameTarget& picture);

private:
    void copy_frame(glm::ivec2 size, bool mipmaps, bool depth) const;

    Program veil_, grade_, glare_;
    ExposureMeter meter_;
    VertexArray no_vertices_;
    Texture colour_, depth_;
};

}  // namespace goanna::render
