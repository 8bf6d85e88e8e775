#pragma once

#include <glm/vec3.hpp>

namespace goanna::far {

/// Everything here is in grid space, where node n spans n to n + 1: Luanti's positions plus this.
constexpr float kGridOffset = 0.5F;

struct Box {
    glm::vec3 min, max;
};

/// Where the land is seen from, and how sharply.
struct View {
    glm::vec3 eye{0};
    /// A unit vector.
    glm::vec3 direction{0, 0, 1};
    /// Nodes per second.
    glm::vec3 velocity{0};
    /// Pixels that one node covers at a distance of one node.
    float focal = 500;
    /// The same behind the viewer. A zoomed view sharpens only what it looks at.
    float side_focal = 500;
    /// From the direction to a corner of the frame, in radians.
    float half_angle = 1;

    static View through_lens(int width, int height, float vertical_fov_degrees);

    /// To the nearest point of the box.
    float distance(const Box& box) const;
    float horizontal_distance(const Box& box) const;
    /// May err towards yes.
    bool sees(const Box& box) const;
    /// The size on screen of a node at the box's nearest point.
    float pixels_per_node(const Box& box) const;

    /// Whether a choice of detail made for `other` still serves.
    bool resembles(const View& other) const;
};

}  // namespace goanna::far
