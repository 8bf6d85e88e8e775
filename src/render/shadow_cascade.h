#pragma once

#include <array>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "far/view.h"

namespace goanna::render {

/// Of each cascade, in nodes around the eye, as in builtin/shaders/cast_shadow.glsl.
constexpr std::array<float, 2> kShadowRadii{16, 72};
constexpr int kShadowMapSize = 2048;

/// A square view from the light, of a sphere around the eye.
class ShadowCascade {
public:
    ShadowCascade(glm::dvec3 eye, glm::vec3 to_light, float radius);

    /// Each takes a position relative to the eye to one of the map's coordinates, from -1 to 1.
    const std::array<glm::vec4, 2>& rows() const { return rows_; }
    /// Whether what is in the box may shade the sphere. May err towards yes.
    bool touches(const far::Box& box) const;
    glm::vec3 to_light() const { return to_light_; }

private:
    glm::vec3 eye_, to_light_;
    float radius_;
    std::array<glm::vec4, 2> rows_{};
};

}  // namespace goanna::render
