#pragma once

#include <glm/vec4.hpp>
#include <utility>

#include "far/shade_map.h"
#include "render/renderer.h"

namespace goanna::render {

/// Which part of what blends is drawn, as seen from the eye.
enum class WaterSide : int8_t { behind = -1, both, in_front };

/// The block `Frame` of builtin/shaders/frame.glsl, which says what each member holds.
struct FrameUniforms {
    using ShadeOrigins = std::array<glm::ivec2, far::ShadeMap::kLevels>;

    FrameUniforms(const Scene& scene, const ShadeOrigins& origins);
    /// Returns whether that is a change.
    bool set_water_side(WaterSide side) {
        return std::exchange(shadow.w, static_cast<float>(side)) != static_cast<float>(side);
    }
    /// Makes it the one that is cast into, and turns cast shadows on.
    void set_cascade(int number, const ShadowCascade& cascade) {
        casting = {1, number, 0, 0};
        shadow_rows[number] = cascade.rows();
    }

    glm::vec4 right, up, forward;
    glm::ivec4 eye_node;
    glm::vec4 eye_part, to_light, to_sun, direct, ambient, zenith, horizon, glow, haze, limits;
    glm::vec4 cloud_layer, cloud_colour, shadow;
    std::array<glm::vec4, far::ShadeMap::kLevels> shade_origins;
    glm::ivec4 casting{0};
    std::array<std::array<glm::vec4, 2>, kShadowRadii.size()> shadow_rows{};
};

}  // namespace goanna::render
