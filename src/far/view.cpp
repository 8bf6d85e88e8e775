#include "far/view.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace goanna::far {
namespace {

constexpr float kRadiansPerDegree = 0.017453292F;
/// Views narrower than this count as zoomed.
constexpr float kNarrowestPlainFov = 60;
/// Detail is ready this far outside a zoomed frame, for a viewer who pans.
constexpr float kSeenMargin = 0.05F;
constexpr float kSameEyeNodes = 4;

float focal_length(int height, float fov_degrees) {
    return height / 2.0F / std::tan(fov_degrees * kRadiansPerDegree / 2);
}

}  // namespace

View View::through_lens(int width, int height, float vertical_fov_degrees) {
    View view;
    view.focal = focal_length(height, vertical_fov_degrees);
    view.side_focal = focal_length(height, std::max(vertical_fov_degrees, kNarrowestPlainFov));
    view.half_angle = std::atan(std::hypot(width, height) / 2 / view.focal);
    return view;
}

float View::distance(const Box& box) const {
    return glm::length(glm::clamp(eye, box.min, box.max) - eye);
}

float View::horizontal_distance(const Box& box) const {
    const glm::vec3 offset = glm::clamp(eye, box.min, box.max) - eye;
    return std::sqrt(offset.x * offset.x + offset.z * offset.z);
}

bool View::sees(const Box& box) const {
    const glm::vec3 to_centre = (box.min + box.max) * 0.5F - eye;
    const float radius = glm::length(box.max - box.min) / 2;
    const float range = glm::length(to_centre);
    if (range <= radius) return true;
    const float off_axis = std::acos(std::clamp(glm::dot(to_centre, direction) / range, -1.F, 1.F));
    return off_axis - std::asin(radius / range) <= half_angle + kSeenMargin;
}

float View::pixels_per_node(const Box& box) const {
    const bool sharp = focal <= side_focal || sees(box);
    return (sharp ? focal : side_focal) / std::max(distance(box), 0.01F);
}

bool View::resembles(const View& other) const {
    const bool turned = glm::length(direction - other.direction) > kSeenMargin / 2;
    return glm::length(eye - other.eye) < kSameEyeNodes && focal == other.focal &&
           !(focal > side_focal && turned);
}

}  // namespace goanna::far
