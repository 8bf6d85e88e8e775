#include "world/body.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace goanna::world {
namespace {

constexpr glm::dvec3 kBoxMin{-0.3, 0, -0.3}, kBoxMax{0.3, 1.77, 0.3};
/// Nodes in one step, so that no node is jumped over.
constexpr double kLongestStep = 0.45;
/// Keeps the box off the face that stopped it.
constexpr double kClearance = 1e-4;
constexpr double kWorldEdge = 31000;

bool is_blocked(glm::dvec3 feet, Body::Collision collision, const Map& map, const NodeDefs& defs) {
    const Vec3i first = node_at(feet + kBoxMin), last = node_at(feet + kBoxMax);
    for (int z = first.z; z <= last.z; ++z) {
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                const ContentId content = map.node({x, y, z}).content;
                if (content == kIgnore ? collision == Body::Collision::all_nodes
                                       : defs[content].walkable) {
                    return true;
                }
            }
        }
    }
    return false;
}

}  // namespace

void Body::move(float seconds, Collision collision, const Map& map, const NodeDefs& defs) {
    // A flier whom the land has closed around may leave it.
    if (collision == Collision::known_nodes && is_blocked(feet, collision, map, defs))
        collision = Collision::none;
    const double length = glm::length(velocity) * seconds;
    const int steps = collision == Collision::none
                          ? 1
                          : 1 + static_cast<int>(std::min(length / kLongestStep, 1000.0));
    on_ground = false;
    for (int step = 0; step < steps; ++step) {
        for (const int axis : {1, 0, 2}) {
            glm::dvec3 moved = feet;
            moved[axis] =
                std::clamp(feet[axis] + velocity[axis] * seconds / steps, -kWorldEdge, kWorldEdge);
            if (collision == Collision::none || !is_blocked(moved, collision, map, defs)) {
                feet = moved;
                continue;
            }
            const bool rising = velocity[axis] > 0;
            const double side = rising ? kBoxMax[axis] : kBoxMin[axis];
            moved[axis] = std::floor(moved[axis] + side + 0.5) +
                          (rising ? -0.5 - kClearance : 0.5 + kClearance) - side;
            if (!is_blocked(moved, collision, map, defs)) feet = moved;
            on_ground |= axis == 1 && !rising;
            velocity[axis] = 0;
        }
    }
}

}  // namespace goanna::world
