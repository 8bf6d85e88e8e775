#pragma once

#include <glm/vec3.hpp>

#include "world/node_shapes.h"

namespace goanna::world {

constexpr double kEyeHeight = 1.625;

/// A player's box in the map, in Luanti's positions. Every walkable node counts as a full cube.
struct Body {
    enum class Collision {
        none,
        /// Land that has not come is open, or a flight would end at the edge of the map.
        known_nodes,
        /// Land that has not come is solid, or a walker would fall through it.
        all_nodes,
    };

    glm::dvec3 feet{0};
    glm::vec3 velocity{0};
    bool on_ground = false;

    void move(float seconds, Collision collision, const Map& map, const NodeDefs& defs);
};

}  // namespace goanna::world
