#pragma once

#include "render/atmosphere.h"
#include "render/program.h"

namespace goanna::render {

/// Draws what is behind and above the land. The depth test keeps it off the land's pixels, so it
/// costs only where it shows.
class SkyRenderer {
public:
    SkyRenderer(const ShaderLibrary& shaders, bool blend_mipmaps);

    void draw_dome() const;
    /// The sun, moon and stars.
    void draw_lights(const Atmosphere& air) const;
    void draw_clouds(const Atmosphere& air) const;

private:
    void draw_quads(const Program& program, int count) const;

    Program dome_, lights_, clouds_;
    VertexArray no_vertices_;
    Texture cloud_noise_;
};

}  // namespace goanna::render
