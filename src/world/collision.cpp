#include "world/collision.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "world/item_defs.h"

namespace goanna::world {
namespace {

/// Nodes per second, along each axis.
constexpr float kFastestMotion = 500;
/// A move is made in pieces of a node at most. What is left after this many is lost.
constexpr int kMaxMovePieces = 64;
/// Nodes farther than this from a box's middle do not stop it.
constexpr double kMaxBoxReach = 8;
/// An overlap up to this is rounding.
constexpr double kRounding = 1e-7;
/// A box that has sunk up to this far into an obstacle is pushed back out.
constexpr double kDeepestRecovery = 0.2;
constexpr double kGroundGap = 0.005;
constexpr float kSlowestBounce = 3;
constexpr int kY = 1;

/// The obstacles around a box.
struct Surroundings {
    std::vector<Aabb> boxes;
    /// For each box: its node, or nothing for an object.
    std::vector<std::optional<Vec3i>> nodes;
    bool any_known = false;

    void gather(const Aabb& region, const Obstacles& obstacles) {
        boxes.clear();
        nodes.clear();
        any_known = false;
        constexpr double kFarthest = 1e6;
        const glm::dvec3 middle =
            glm::clamp((region.low + region.high) / 2.0, -kFarthest, kFarthest);
        const glm::dvec3 reach = glm::clamp((region.high - region.low) / 2.0, 0.0, kMaxBoxReach);
        // A node's boxes may reach into its neighbours.
        const Vec3i first = node_at(middle - reach - 0.99), last = node_at(middle + reach + 0.99);
        for (int z = first.z; z <= last.z; ++z) {
            for (int y = first.y; y <= last.y; ++y) {
                for (int x = first.x; x <= last.x; ++x) add_node({x, y, z}, obstacles);
            }
        }
        const Aabb wider{region.low - 1.0, region.high + 1.0};
        for (const Aabb& box : obstacles.objects) {
            if (box.overlaps(wider)) boxes.push_back(box);
        }
        nodes.resize(boxes.size());
    }

    void add_node(Vec3i position, const Obstacles& obstacles) {
        const ContentId content = obstacles.map.node(position).content;
        const bool unknown =
            content == kIgnore && obstacles.unloaded_is_solid && position.y <= obstacles.open_above;
        any_known |= !unknown;
        if (unknown) {
            boxes.push_back({centre_of(position) - 0.5, centre_of(position) + 0.5});
        } else if (content != kIgnore && obstacles.defs[content].walkable) {
            add_collision_boxes(obstacles.map, obstacles.defs, position, boxes);
        }
        nodes.resize(boxes.size(), position);
    }
};

/// Whether the boxes overlap as seen along `axis`.
bool in_line(const Aabb& a, const Aabb& b, int axis) {
    return std::ranges::all_of(std::array{(axis + 1) % 3, (axis + 2) % 3}, [&](int across) {
        return a.low[across] < b.high[across] - kRounding &&
               a.high[across] > b.low[across] + kRounding;
    });
}

/// How far `box` can go before `obstacle`, if that stops it within `distance`, which has a sign.
std::optional<double> gap_to(const Aabb& box, const Aabb& obstacle, int axis, double distance) {
    const double gap =
        distance > 0 ? obstacle.low[axis] - box.high[axis] : box.low[axis] - obstacle.high[axis];
    const double recovery =
        std::min(kDeepestRecovery, (obstacle.high[axis] - obstacle.low[axis]) / 2) + kRounding;
    if (gap >= std::abs(distance) || gap < -recovery || !in_line(box, obstacle, axis))
        return std::nullopt;
    return gap;
}

struct Sweep {
    /// Without a sign, but negative for a box that is pushed back.
    double travel = 0;
    std::optional<size_t> obstacle;
};

Sweep sweep(const Aabb& box, const std::vector<Aabb>& obstacles, int axis, double distance) {
    Sweep result{std::abs(distance)};
    double best_offset = 0;
    for (size_t i = 0; i < obstacles.size(); ++i) {
        const Aabb& obstacle = obstacles[i];
        const std::optional<double> gap = gap_to(box, obstacle, axis, distance);
        if (!gap) continue;
        // Of several that are met at once, the one most squarely in the way counts.
        const double offset = glm::distance(box.low + box.high, obstacle.low + obstacle.high);
        if (*gap < result.travel || (*gap == result.travel && offset < best_offset)) {
            result = {*gap, i};
            best_offset = offset;
        }
    }
    return result;
}

/// How far the box must rise to get over what is in its way, or 0 if it cannot.
double step_rise(const Aabb& box, const std::vector<Aabb>& obstacles, int axis, double distance,
                 double step_height) {
    double rise = 0;
    for (const Aabb& obstacle : obstacles) {
        if (gap_to(box, obstacle, axis, distance))
            rise = std::max(rise, obstacle.high.y - box.low.y);
    }
    if (rise >= step_height || sweep(box, obstacles, kY, rise).obstacle) return 0;
    return sweep(box + glm::dvec3(0, rise, 0), obstacles, axis, distance).obstacle ? 0 : rise;
}

class Move {
public:
    Move(Mover& mover, const Obstacles& obstacles, Surroundings& around)
        : mover_(mover), obstacles_(obstacles), around_(around) {}

    void advance(glm::vec3 acceleration, float seconds) {
        const glm::dvec3 travel = (mover_.velocity + acceleration * (seconds / 2)) * seconds;
        const Aabb box = placed();
        around_.gather({box.low + glm::min(travel, 0.0), box.high + glm::max(travel, 0.0)},
                       obstacles_);
        if (!around_.any_known) {
            mover_.velocity = {};
            return;
        }
        for (const int axis : {kY, 0, 2}) along(axis, travel[axis], acceleration[axis], seconds);
    }

    MoveResult finish() {
        const Aabb box = placed();
        for (size_t i = 0; i < around_.boxes.size() && !bounced_; ++i) {
            const Aabb& floor = around_.boxes[i];
            if (std::abs(floor.high.y - box.low.y) > kGroundGap || !in_line(box, floor, kY))
                continue;
            result_.on_ground = true;
            result_.on_object = !around_.nodes[i];
        }
        return std::move(result_);
    }

private:
    Aabb placed() const { return mover_.box + mover_.position; }

    void along(int axis, double distance, float acceleration, float seconds) {
        Sweep swept = distance == 0 ? Sweep{} : sweep(placed(), around_.boxes, axis, distance);
        if (swept.obstacle && axis != kY && mover_.step_height > 0) {
            const double rise =
                step_rise(placed(), around_.boxes, axis, distance, mover_.step_height);
            mover_.position.y += rise;
            if (rise > 0) swept = {std::abs(distance)};
        }
        mover_.position[axis] += distance > 0 ? swept.travel : -swept.travel;
        float& speed = mover_.velocity[axis];
        if (!swept.obstacle) {
            speed = std::clamp(speed + acceleration * seconds, -kFastestMotion, kFastestMotion);
            return;
        }
        speed += acceleration * seconds * std::max(swept.travel / std::abs(distance), 0.0);
        collide(axis, around_.nodes[*swept.obstacle]);
    }

    void collide(int axis, std::optional<Vec3i> node) {
        const ContentId content = node ? obstacles_.map.node(*node).content : kAir;
        const glm::vec3 before = mover_.velocity;
        const int bouncy = std::abs(before[axis]) > kSlowestBounce
                               ? std::abs(rating(obstacles_.defs[content].groups, "bouncy")) % 256
                               : 0;
        mover_.velocity[axis] *= -bouncy / 100.F;
        bounced_ |= axis == kY && bouncy > 0;
        if (content != kIgnore) result_.collisions.push_back({axis, node, before, mover_.velocity});
    }

    Mover& mover_;
    const Obstacles& obstacles_;
    Surroundings& around_;
    MoveResult result_;
    bool bounced_ = false;
};

}  // namespace

MoveResult move_box(Mover& mover, glm::vec3 acceleration, float seconds,
                    const Obstacles& obstacles) {
    thread_local Surroundings around;
    around.boxes.clear();
    mover.velocity = glm::clamp(mover.velocity, -kFastestMotion, kFastestMotion);
    acceleration = glm::clamp(acceleration, -1e6F, 1e6F);
    Move move(mover, obstacles, around);
    for (int piece = 0; piece < kMaxMovePieces && seconds > 0; ++piece) {
        const float top_speed = glm::length(mover.velocity) + glm::length(acceleration) * seconds;
        const float part = top_speed * seconds > 1 ? 1 / top_speed : seconds;
        move.advance(acceleration, part);
        seconds -= part;
    }
    return move.finish();
}

bool is_obstructed(const Aabb& box, const Obstacles& obstacles) {
    Surroundings around;
    around.gather(box, obstacles);
    return std::ranges::any_of(around.boxes,
                               [&](const Aabb& other) { return other.overlaps(box); });
}

}  // namespace goanna::world
