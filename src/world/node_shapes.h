#pragma once

#include <glm/common.hpp>
#include <glm/vec3.hpp>

#include "world/map.h"

namespace goanna::world {

/// A box along the axes, in nodes.
struct Aabb {
    glm::dvec3 low{0}, high{0};

    Aabb operator+(glm::dvec3 offset) const { return {low + offset, high + offset}; }
    /// Boxes that only touch do not overlap.
    bool overlaps(const Aabb& other) const {
        return low.x < other.high.x && high.x > other.low.x && low.y < other.high.y &&
               high.y > other.low.y && low.z < other.high.z && high.z > other.low.z;
    }
};

inline Vec3i node_at(glm::dvec3 position) {
    const glm::ivec3 node = glm::floor(position + 0.5);
    return {node.x, node.y, node.z};
}

inline glm::dvec3 centre_of(Vec3i node) {
    return {node.x, node.y, node.z};
}

inline bool is_wallmounted(const NodeDef& def) {
    return def.param2_type == Param2Type::wallmounted ||
           def.param2_type == Param2Type::colour_wallmounted;
}

inline bool is_facedir(const NodeDef& def) {
    return def.param2_type == Param2Type::facedir || def.param2_type == Param2Type::colour_facedir;
}

inline bool is_four_dir(const NodeDef& def) {
    return def.param2_type == Param2Type::four_dir ||
           def.param2_type == Param2Type::colour_four_dir;
}

/// These append the boxes of the node at `position`, turned, levelled and joined to its neighbours,
/// in Luanti's positions. They do not ask whether it is walkable or pointable.
void add_collision_boxes(const Map& map, const NodeDefs& defs, Vec3i position,
                         std::vector<Aabb>& boxes);
void add_selection_boxes(const Map& map, const NodeDefs& defs, Vec3i position,
                         std::vector<Aabb>& boxes);

}  // namespace goanna::world
