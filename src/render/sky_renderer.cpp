#include "render/sky_renderer.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "render/cloud_noise.h"

namespace goanna::render {
namespace {

/// For builtin/shaders/dome.glsl. Thin triangles cost a software renderer dearly.
struct Dome {
    int spokes, rings;

    int quads() const { return spokes * rings; }
    ShaderLibrary::Defines defines() const {
        return {"SPOKES " + std::to_string(spokes), "RINGS " + std::to_string(rings)};
    }
};
constexpr Dome kSky{40, 16}, kClouds{20, 8};
/// Their places in builtin/shaders/lights.vert.
constexpr int kSun = 0, kMoon = 1, kFirstStar = 2;
/// Half the width of their pictures at distance 1, as in Luanti.
constexpr float kSunSize = 0.119F, kMoonSize = 0.076F;
constexpr glm::vec3 kSharpHorizon{-0.012F, 0.004F, 1};
constexpr glm::vec2 kHazyHorizon{0, 0.14F};
/// A skybox with faces narrower than this keeps its pixels square.
constexpr int kSmoothWidth = 256;

constexpr glm::vec3 kX{1, 0, 0}, kY{0, 1, 0}, kZ{0, 0, 1};
const glm::mat3 kSkyboxAxes[] = {{kY, -kZ, -kX}, {-kY, -kZ, kX}, {kX, -kZ, kY},
                                 {-kX, kZ, kY},  {-kZ, -kX, kY}, {kZ, kX, kY}};

/// As in builtin/shaders/air.glsl.
glm::vec3 exposed(glm::vec3 colour) {
    const glm::vec3 excess = glm::max(colour - 0.7F, 0.F);
    return colour - excess + excess / (1.F + 2.2F * excess);
}

GLint location(const Program& program, const char* name) {
    glUseProgram(program.name());
    return glGetUniformLocation(program.name(), name);
}

}  // namespace

SkyRenderer::SkyRenderer(const ShaderLibrary& shaders, bool blend_mipmaps)
    : dome_(shaders.build("sky.vert", "sky.frag", kSky.defines())),
      lights_(shaders.build("lights.vert", "lights.frag")),
      clouds_(shaders.build("clouds.vert", "clouds.frag", kClouds.defines())),
      picture_(shaders.build("sky_image.vert", "sky_image.frag")) {
    bind(Unit::cloud_noise, GL_TEXTURE_2D, cloud_noise_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, kCloudNoiseSize, kCloudNoiseSize, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, make_cloud_noise().data());
    glGenerateMipmap(GL_TEXTURE_2D);
    set_sampling(GL_TEXTURE_2D, blend_mipmaps ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR, GL_LINEAR,
                 GL_REPEAT);
}

void SkyRenderer::draw_dome(const Atmosphere& air) const {
    const glm::vec3 plain = exposed(air.horizon);
    glClearColor(plain.r, plain.g, plain.b, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glDisable(GL_DEPTH_TEST);
    draw_quads(dome_, kSky.quads());
    glEnable(GL_DEPTH_TEST);
}

void SkyRenderer::draw_lights(const Atmosphere& air) {
    for (size_t i = 0; i < skybox_.size(); ++i) {
        draw_picture(skybox_[i], air.skybox.faces[i], kSkyboxAxes[i], {1, 1, 1, air.skybox.opacity},
                     {kHazyHorizon, air.skybox.haze});
    }
    draw_discs(kFirstStar, air.stars.count, air.stars.colour, air.stars.scale, air.stars.seed);

    const float east = air.to_sun.x > 0 ? 1 : -1, middle = 0.22F * air.sunrise_height - 0.145F;
    draw_picture(sunrise_, air.sunrise, {{east, middle, 0}, kZ * -east, kY * 0.125F}, glm::vec4(1),
                 kSharpHorizon);

    const glm::vec3 course = glm::cross(air.pole, air.to_sun);
    const float sun = kSunSize * air.sun.scale, moon = kMoonSize * air.moon.scale;
    draw_body(kSun, air.sun, {air.to_sun, -air.pole * sun, course * sun});
    draw_body(kMoon, air.moon, {-air.to_sun, air.pole * moon, course * moon});
}

void SkyRenderer::draw_clouds(const Atmosphere& air) const {
    const Atmosphere::Clouds& clouds = air.clouds;
    if (clouds.cover <= 0 || clouds.opacity <= 0) return;
    const glm::vec4 substance(clouds.underside, clouds.opacity);
    glUniform4fv(location(clouds_, "substance"), 1, &substance.x);
    glUniform1f(location(clouds_, "thickness"), clouds.thickness);
    draw_quads(clouds_, kClouds.quads());
}

void SkyRenderer::draw_body(int index, const Atmosphere::Body& body, const glm::mat3& axes) {
    draw_picture(bodies_[index], body.picture, axes, {body.tint, body.opacity}, kSharpHorizon);
    if (!body.picture) draw_discs(index, 1, glm::vec3(body.opacity), body.scale);
}

void SkyRenderer::draw_discs(int first, int count, glm::vec3 colour, float scale,
                             uint32_t seed) const {
    if (count == 0 || colour == glm::vec3(0)) return;
    glUniform4f(location(lights_, "look"), colour.r, colour.g, colour.b, scale);
    glUniform1i(location(lights_, "star_seed"), static_cast<int>(seed));
    draw_quads(lights_, count, first);
}

void SkyRenderer::draw_picture(Slot& slot, const Atmosphere::Picture& picture,
                               const glm::mat3& axes, glm::vec4 tint, glm::vec3 horizon) const {
    if (slot.picture != picture) slot = {picture};
    if (!picture || tint.a <= 0) return;
    const bool fresh = !slot.texture;
    if (fresh) slot.texture.emplace();
    bind(Unit::scratch, GL_TEXTURE_2D, *slot.texture);
    if (fresh) {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, picture->width, picture->height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, picture->pixels.data());
        const GLint filter = picture->width >= kSmoothWidth ? GL_LINEAR : GL_NEAREST;
        set_sampling(GL_TEXTURE_2D, filter, filter, GL_CLAMP_TO_EDGE);
    }
    glUniformMatrix3fv(location(picture_, "axes"), 1, GL_FALSE, &axes[0].x);
    glUniform4fv(location(picture_, "tint"), 1, &tint.x);
    glUniform3fv(location(picture_, "horizon"), 1, &horizon.x);
    draw_quads(picture_, 1);
}

void SkyRenderer::draw_quads(const Program& program, int count, int first) const {
    glUseProgram(program.name());
    glBindVertexArray(no_vertices_.name());
    glDrawArrays(GL_TRIANGLES, 6 * first, 6 * count);
}

}  // namespace goanna::render
