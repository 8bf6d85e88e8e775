#pragma once

#include <glm/mat3x3.hpp>
#include <optional>

#include "render/atmosphere.h"
#include "render/program.h"

namespace goanna::render {

/// Draws what is behind and above the land. All but the dome comes after the land, and costs only
/// where it shows.
class SkyRenderer {
public:
    SkyRenderer(const ShaderLibrary& shaders, bool blend_mipmaps);

    /// First, over the whole frame: its pixels cost less than testing their depth would.
    void draw_dome(const Atmosphere& air) const;
    /// The skybox, stars, sunrise, sun and moon.
    void draw_lights(const Atmosphere& air);
    void draw_clouds(const Atmosphere& air) const;

private:
    struct Slot {
        Atmosphere::Picture picture;
        std::optional<Texture> texture;
    };

    void draw_body(int index, const Atmosphere::Body& body, const glm::mat3& axes);
    void draw_discs(int first, int count, glm::vec3 colour, float scale, uint32_t seed = 0) const;
    /// `axes` and `horizon` are as in builtin/shaders/sky_image.*.
    void draw_picture(Slot& slot, const Atmosphere::Picture& picture, const glm::mat3& axes,
                      glm::vec4 tint, glm::vec3 horizon) const;
    void draw_quads(const Program& program, int count, int first = 0) const;

    Program dome_, lights_, clouds_, picture_;
    std::array<Slot, 6> skybox_;
    std::array<Slot, 2> bodies_;
    Slot sunrise_;
    VertexArray no_vertices_;
    Texture cloud_noise_;
};

}  // namespace goanna::render
