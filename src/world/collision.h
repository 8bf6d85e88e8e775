#pragma once

#include <cmath>
#include <span>

#include "world/node_shapes.h"

namespace goanna::world {

/// What a moving box can run into.
struct Obstacles {
    const Map& map;
    const NodeDefs& defs;
    /// The collision boxes of objects, in Luanti's positions.
    std::span<const Aabb> objects = {};
    /// Whether land that has not arrived stops the box.
    bool unloaded_is_solid = true;
    /// Above this height it is known to be open air, and does not.
    double open_above = HUGE_VAL;
};

/// A box in motion, in Luanti's positions.
struct Mover {
    glm::dvec3 position{0};
    glm::vec3 velocity{0};
    /// From `position`.
    Aabb box;
    /// It climbs ledges up to this high.
    float step_height = 0;
};

struct Collision {
    /// 0, 1 or 2 for X, Y or Z.
    int axis = 0;
    /// Empty for an object.
    std::optional<Vec3i> node;
    glm::vec3 old_velocity{0}, new_velocity{0};
};

struct MoveResult {
    bool on_ground = false, on_object = false;
    std::vector<Collision> collisions;
};

/// Moves under a constant acceleration, sliding along, stepping onto and bouncing off what is in
/// the way. A box that starts inside an obstacle may leave it.
MoveResult move_box(Mover& mover, glm::vec3 acceleration, float seconds,
                    const Obstacles& obstacles);

/// Whether a box in Luanti's positions overlaps an obstacle.
bool is_obstructed(const Aabb& box, const Obstacles& obstacles);

}  // namespace goanna::world
