#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "far/view.h"

namespace goanna::render {

constexpr float kNearPlane = 0.1F;

struct Camera {
    /// In grid space (far/view.h).
    glm::dvec3 eye{0};
    /// Degrees. Yaw 0 faces +Z and 90 faces -X; negative pitch looks down.
    float yaw = 0, pitch = 0;
    float vertical_fov = 72;
    glm::ivec2 size{1, 1};
    /// Degrees, clockwise.
    float roll = 0;

    glm::vec3 forward() const;
    glm::vec3 right() const;
    glm::vec3 up() const;
    /// In pixels.
    float focal() const;
};

class Frustum {
public:
    explicit Frustum(const Camera& camera);

    /// May err towards yes.
    bool touches(const far::Box& box) const;

private:
    glm::vec3 eye_;
    /// Of the four sides, pointing inwards.
    std::array<glm::vec3, 4> normals_;
};

}  // namespace goanna::render
