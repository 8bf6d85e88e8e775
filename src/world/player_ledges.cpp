// The part of PlayerBody that keeps a sneaking player from falling.

#include <algorithm>
#include <glm/common.hpp>

#include "world/player_body.h"

namespace goanna::world {
namespace {

/// A sneaking player is drawn up onto a ledge this far above the feet.
constexpr double kLedgeReach = 0.6;

Aabb collision_bounds(const Obstacles& obstacles, Vec3i node) {
    std::vector<Aabb> boxes;
    add_collision_boxes(obstacles.map, obstacles.defs, node, boxes);
    Aabb bounds = boxes.empty() ? Aabb{} + centre_of(node) : boxes.front();
    for (const Aabb& box : boxes)
        bounds = {glm::min(bounds.low, box.low), glm::max(bounds.high, box.high)};
    return bounds;
}

}  // namespace

/// How far past a ledge the feet may go.
glm::dvec3 PlayerBody::overhang() const {
    const bool fixed = !overrides.new_move || (ledge_ && ledge_->is_rung);
    return fixed ? glm::dvec3(0.4) : glm::max(box.high - box.low, 0.0) * 0.49;
}

void PlayerBody::hold_ledge(const Obstacles& obstacles, std::vector<Collision>& collisions) {
    const Aabb& bounds = ledge_->bounds;
    const double below = bounds.high.y - feet_.y;
    if (below < kLedgeReach) {
        const glm::dvec3 held =
            glm::clamp(feet_, bounds.low - overhang(), bounds.high + overhang());
        for (const int axis : {0, 2}) {
            if (held[axis] != feet_[axis]) velocity_[axis] = 0;
            feet_[axis] = held[axis];
        }
    }
    if (below <= 0 || velocity_.y > 0) return;
    const double rise =
        overrides.new_move ? std::min(below * 22 * kTickSeconds + 0.01, below) : below;
    const Aabb core = Aabb{box.low + 0.1, box.high - 0.1} + feet_ + glm::dvec3(0, rise, 0);
    if (below >= kLedgeReach && (!overrides.sneak_glitch || is_obstructed(core, obstacles))) return;
    const glm::vec3 before = velocity_;
    feet_.y += rise;
    velocity_.y = 0;
    on_ground_ |= !overrides.new_move;
    collisions.push_back(
        {.axis = 1, .node = ledge_->node, .old_velocity = before, .new_velocity = velocity_});
}

std::optional<PlayerBody::Ledge> PlayerBody::find_ledge(const Obstacles& obstacles) const {
    const double depth = ledge_ ? ledge_->bounds.high.y - ledge_->node.y - 0.02 : 0.02;
    const Vec3i under = node_at(feet_ - glm::dvec3(0, std::clamp(depth, -8.0, 8.0), 0));
    const auto walkable = [&](Vec3i node, int up) {
        return obstacles.defs[obstacles.map.node(node + Vec3i{0, up, 0}).content].walkable;
    };
    if (ledge_ && ledge_->node == under && walkable(under, 0)) return ledge_;

    const int headroom =
        overrides.sneak_glitch ? 1 : std::clamp(std::ceil(box.high.y - box.low.y), 0.0, 16.0);
    const glm::dvec3 reach = overhang() + 0.55;
    std::optional<Ledge> nearest;
    double least = HUGE_VAL;
    for (int i = 0; i < 9; ++i) {
        const Vec3i node = under + Vec3i{i % 3 - 1, 0, i / 3 - 1};
        bool usable = walkable(node, 0);
        for (int up = 1; up <= headroom && usable; ++up) usable = !walkable(node, up);
        if (!usable) continue;
        const Aabb bounds = collision_bounds(obstacles, node);
        const glm::dvec3 offset = glm::abs(feet_ - (bounds.low + bounds.high) / 2.0);
        const double distance = std::hypot(offset.x, offset.z);
        if (distance > least || offset.x > reach.x || offset.z > reach.z) continue;
        least = distance;
        nearest = {node, bounds, overrides.sneak_glitch && walkable(node, 2) && !walkable(node, 3)};
    }
    return nearest;
}

}  // namespace goanna::world
