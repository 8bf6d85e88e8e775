#pragma once

#include "world/collision.h"

namespace goanna::world {

/// Of half a node each. Older ones go unchecked.
constexpr size_t kMaxBlindSteps = 256;

/// The way that a box has come through land that had not arrived, to be checked once it has.
class BlindTrail {
public:
    /// `box` is relative to the two places.
    void extend(glm::dvec3 from, glm::dvec3 to, const Aabb& box, const Map& map);
    /// If a node has turned out to be in the way, the place just short of the first such.
    std::optional<glm::dvec3> check(const Aabb& box, const Map& map, const NodeDefs& defs);
    void clear() { steps_.clear(); }

private:
    struct Step {
        glm::dvec3 from, to;
    };
    std::vector<Step> steps_;
};

}  // namespace goanna::world
