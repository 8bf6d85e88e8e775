#include "render/shadow_cascade.h"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace goanna::render {
namespace {

/// Texels keep their place as the eye moves, or edges would shimmer. They are counted from a point
/// this near, since those counted from the world's origin would race by as the light turns.
constexpr double kAnchorNodes = 32;

}  // namespace

ShadowCascade::ShadowCascade(glm::dvec3 eye, glm::vec3 to_light, float radius)
    : eye_(eye), to_light_(to_light), radius_(radius) {
    // The sun's course never nears the pole, unless a game tilts it that far.
    const glm::vec3 pole = std::abs(to_light.z) < 0.99F ? glm::vec3(0, 0, 1) : glm::vec3(0, 1, 0);
    const glm::vec3 across = glm::normalize(glm::cross(to_light, pole));
    const glm::vec3 from_anchor = eye - glm::round(eye / kAnchorNodes) * kAnchorNodes;
    const auto row = [&](glm::vec3 axis) {
        constexpr float kTexel = 2.F / kShadowMapSize;
        const float place = glm::dot(from_anchor, axis) / radius;
        return glm::vec4(axis / radius, place - std::round(place / kTexel) * kTexel);
    };
    rows_ = {row(across), row(glm::cross(to_light, across))};
}

bool ShadowCascade::touches(const far::Box& box) const {
    const glm::vec3 centre = (box.min + box.max) * 0.5F - eye_, half = (box.max - box.min) * 0.5F;
    if (glm::dot(to_light_, centre) + glm::dot(glm::abs(to_light_), half) < -radius_) return false;
    return std::ranges::all_of(rows_, [&](glm::vec3 axis) {
        return std::abs(glm::dot(axis, centre)) - glm::dot(glm::abs(axis), half) <= 1;
    });
}

}  // namespace goanna::render
