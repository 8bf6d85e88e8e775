#include "world/blind_trail.h"

#include <glm/geometric.hpp>

namespace goanna::world {
namespace {

/// Shorter than a player is wide, so that no wall lies between two steps.
constexpr double kStepNodes = 0.5;

bool has_arrived(const Aabb& box, const Map& map) {
    for (int corner = 0; corner < 8; ++corner) {
        const glm::bvec3 high(corner & 1, corner & 2, corner & 4);
        if (!map.contains(block_of(node_at(glm::mix(box.low, box.high, high))))) return false;
    }
    return true;
}

/// Touching a wall is not being in it.
Aabb core_of(const Aabb& box) {
    return {box.low + 0.01, box.high - 0.01};
}

}  // namespace

void BlindTrail::extend(glm::dvec3 from, glm::dvec3 to, const Aabb& box, const Map& map) {
    if (has_arrived(core_of(box) + to, map)) return;
    if (!steps_.empty() && glm::distance(steps_.back().from, to) < kStepNodes) {
        steps_.back().to = to;
        return;
    }
    if (steps_.size() == kMaxBlindSteps) steps_.erase(steps_.begin());
    steps_.push_back({from, to});
}

std::optional<glm::dvec3> BlindTrail::check(const Aabb& box, const Map& map, const NodeDefs& defs) {
    std::optional<glm::dvec3> stop;
    std::erase_if(steps_, [&](const Step& step) {
        if (stop) return true;
        const Aabb placed = core_of(box) + step.to;
        if (!has_arrived(placed, map)) return false;
        if (is_obstructed(placed, {map, defs, {}, false})) stop = step.from;
        return true;
    });
    return stop;
}

}  // namespace goanna::world
