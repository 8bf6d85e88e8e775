#pragma once

#include <glm/vec2.hpp>

#include "far/field.h"

namespace goanna::far {

/// How the lie of the land shades each place, for all three layers alike: nested square maps around
/// the eye, each four times as wide as the last. The widest holds the whole world.
struct ShadeMap {
    static constexpr int kLevels = 4;
    static constexpr int kSize = 256;

    struct Texel {
        /// The share of the sun that no ridge hides, and of the sky that a valley leaves open.
        uint8_t sun = 255, sky = 255;
    };

    static constexpr int texel_nodes(int level) { return 4 << (2 * level); }

    /// Of each level, in nodes.
    std::array<glm::ivec2, kLevels> origins{};
    /// Level by level, X fastest. Towards its rim a level turns into the next, so one read is
    /// enough.
    std::vector<Texel> texels;

    const Texel& at(int level, int node_x, int node_z) const;
};

/// `to_light` is a unit vector.
ShadeMap build_shade_map(const std::vector<FieldPtr>& fields, glm::vec3 eye, glm::vec3 to_light);

}  // namespace goanna::far
