#include "render/sky_renderer.h"

#include "render/cloud_noise.h"

namespace goanna::render {
namespace {

/// Spokes times rings, as in builtin/shaders/dome.glsl.
constexpr int kDomeQuads = 64 * 32;
constexpr int kStars = 3000;

}  // namespace

SkyRenderer::SkyRenderer(const ShaderLibrary& shaders, bool blend_mipmaps)
    : dome_(shaders.build("sky.vert", "sky.frag")),
      lights_(shaders.build("lights.vert", "lights.frag")),
      clouds_(shaders.build("clouds.vert", "clouds.frag")) {
    bind(Unit::cloud_noise, GL_TEXTURE_2D, cloud_noise_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, kCloudNoiseSize, kCloudNoiseSize, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, make_cloud_noise().data());
    glGenerateMipmap(GL_TEXTURE_2D);
    set_sampling(GL_TEXTURE_2D, blend_mipmaps ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR, GL_LINEAR,
                 GL_REPEAT);
}

void SkyRenderer::draw_dome() const {
    draw_quads(dome_, kDomeQuads);
}

void SkyRenderer::draw_lights(const Atmosphere& air) const {
    if (air.has_sun_and_moon) draw_quads(lights_, air.stars > 0 ? 2 + kStars : 1);
}

void SkyRenderer::draw_clouds(const Atmosphere& air) const {
    if (air.clouds.cover > 0) draw_quads(clouds_, kDomeQuads);
}

void SkyRenderer::draw_quads(const Program& program, int count) const {
    glUseProgram(program.name());
    glBindVertexArray(no_vertices_.name());
    glDrawArrays(GL_TRIANGLES, 0, 6 * count);
}

}  // namespace goanna::render
