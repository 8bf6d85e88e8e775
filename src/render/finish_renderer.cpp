#include "render/finish_renderer.h"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace goanna::render {
namespace {

/// Bloom of radius 1 starts to spread at this share of the frame's height.
constexpr float kBloomWidth = 1.F / 240;

/// The light's place in the frame, and how strong its shafts are from here.
glm::vec3 shafts_of(const Atmosphere& air, const Camera& camera) {
    const float ahead = glm::dot(air.to_light, camera.forward());
    if (ahead <= 0.1F) return glm::vec3(0);
    const glm::vec2 across(glm::dot(air.to_light, camera.right()),
                           glm::dot(air.to_light, camera.up()));
    return {0.5F + across * (camera.focal() / ahead) / glm::vec2(camera.size),
            air.finish.shafts * glm::smoothstep(0.1F, 0.7F, ahead)};
}

}  // namespace

FinishRenderer::FinishRenderer(const ShaderLibrary& shaders)
    : veil_(shaders.build("finish.vert", "finish.frag")),
      grade_(shaders.build("finish.vert", "finish.frag", {"GRADE"})),
      glare_(shaders.build("finish.vert", "finish.frag", {"GRADE", "GLARE"})),
      meter_(shaders) {}

void FinishRenderer::draw(const Scene& scene, const FrameTarget& picture) {
    const Atmosphere& air = scene.atmosphere;
    const Camera& camera = scene.camera;
    const Atmosphere::Finish& finish = air.finish;
    const glm::vec3 shafts = shafts_of(air, camera);
    const bool glares = finish.bloom > 0 || shafts.z > 0;
    const bool grades = glares || finish.exposure || finish.saturation != 1;
    if (!grades && finish.veil.a == 0) return;

    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glBindVertexArray(no_vertices_.name());
    if (grades) copy_frame(camera.size, glares || finish.exposure, shafts.z > 0);
    if (finish.exposure) {
        glDisable(GL_BLEND);
        meter_.adapt(*finish.exposure, scene.time);
        picture.resume();
    }
    const Program& repainter = glares ? glare_ : grade_;
    const GLuint program = grades ? repainter.name() : veil_.name();
    const auto at = [&](const char* name) { return glGetUniformLocation(program, name); };
    glUseProgram(program);
    glUniform4fv(at("veil"), 1, &finish.veil.x);
    glUniform2f(at("grade"), finish.exposure ? 1 : 0, finish.saturation);
    glUniform3f(at("bloom"), finish.bloom, finish.bloom_strength,
                std::log2(std::max(finish.bloom_radius * kBloomWidth * camera.size.y, 1.F)));
    glUniform3fv(at("shafts"), 1, &shafts.x);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void FinishRenderer::copy_frame(glm::ivec2 size, bool mipmaps, bool depth) const {
    if (depth) {
        bind(Unit::picture_depth, GL_TEXTURE_2D, depth_);
        glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, 0, 0, size.x, size.y, 0);
        set_sampling(GL_TEXTURE_2D, GL_NEAREST, GL_NEAREST, GL_CLAMP_TO_EDGE);
    }
    bind(Unit::scratch, GL_TEXTURE_2D, colour_);
    glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 0, 0, size.x, size.y, 0);
    if (mipmaps) glGenerateMipmap(GL_TEXTURE_2D);
    set_sampling(GL_TEXTURE_2D, mipmaps ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST, GL_LINEAR,
                 GL_CLAMP_TO_EDGE);
}

}  // namespace goanna::render
