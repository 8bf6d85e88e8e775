#pragma once

#include "render/atmosphere.h"
#include "render/camera.h"
#include "render/program.h"

namespace goanna::render {

/// Applies an Atmosphere::Finish to the whole frame. One that is neutral costs nothing.
class FinishRenderer {
public:
    explicit FinishRenderer(const ShaderLibrary& shaders);

    void draw(const Atmosphere& air, const Camera& camera);

private:
    void copy_frame(glm::ivec2 size, bool mipmaps, bool depth) const;

    Program veil_, grade_, glare_;
    VertexArray no_vertices_;
    Texture colour_, depth_;
};

}  // namespace goanna::render
