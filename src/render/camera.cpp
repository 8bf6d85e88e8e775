#include "render/camera.h"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace goanna::render {

glm::vec3 Camera::forward() const {
    const float turn = glm::radians(yaw), tilt = glm::radians(pitch);
    return {-std::sin(turn) * std::cos(tilt), std::sin(tilt), std::cos(turn) * std::cos(tilt)};
}

glm::vec3 Camera::right() const {
    const glm::vec3 level(std::cos(glm::radians(yaw)), 0, std::sin(glm::radians(yaw)));
    if (roll == 0) return level;
    return level * std::cos(glm::radians(roll)) +
           glm::cross(level, forward()) * std::sin(glm::radians(roll));
}

glm::vec3 Camera::up() const {
    return glm::cross(forward(), right());
}

float Camera::focal() const {
    return size.y / 2.F / std::tan(glm::radians(vertical_fov) / 2);
}

Frustum::Frustum(const Camera& camera) : eye_(camera.eye) {
    // Two pixels wider than the frame, as quads grow a little.
    const glm::vec2 slope = (glm::vec2(camera.size) / 2.F + 2.F) / camera.focal();
    const glm::vec3 forward = camera.forward();
    normals_ = {forward * slope.x + camera.right(), forward * slope.x - camera.right(),
                forward * slope.y + camera.up(), forward * slope.y - camera.up()};
}

bool Frustum::touches(const far::Box& box) const {
    const glm::vec3 centre = (box.min + box.max) * 0.5F - eye_, half = (box.max - box.min) * 0.5F;
    return std::ranges::all_of(normals_, [&](glm::vec3 normal) {
        return glm::dot(normal, centre) + glm::dot(glm::abs(normal), half) >= 0;
    });
}

}  // namespace goanna::render
