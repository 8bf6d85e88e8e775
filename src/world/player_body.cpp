#include "world/player_body.h"

#include <algorithm>
#include <glm/geometric.hpp>
#include <utility>

#include "world/item_defs.h"

namespace goanna::world {
namespace {

constexpr float kTick = PlayerBody::kTickSeconds;
/// Luanti's client applies these multiples of the server's figures.
constexpr float kAccelerationScale = 10, kGravityScale = 2, kResistanceScale = 10;
constexpr double kWorldEdge = 32000;
constexpr float kFastestSpeed = 1e4F;
constexpr float kStepHeightInAir = 0.2F, kOldStepHeight = 0.6F;
/// Nodes per second of impact that do no harm. Each one more costs a hit point.
constexpr float kHarmlessImpact = 14;
constexpr float kHighestAutojump = 4;
constexpr int kY = 1;

const NodeDef& def_at(const Obstacles& obstacles, Vec3i position) {
    return obstacles.defs[obstacles.map.node(position).content];
}

const NodeDef& def_above(const Obstacles& obstacles, glm::dvec3 feet, double height) {
    return def_at(obstacles, node_at(feet + glm::dvec3(0, height, 0)));
}

template <typename Vector>
Vector approach(Vector from, Vector to, float most) {
    const float gap = glm::distance(from, to);
    if (most <= 0) return from;
    return gap <= most ? to : from + (to - from) * (most / gap);
}

/// The share of the usual acceleration that the floor allows.
float grip(const NodeDef& floor, bool coasting) {
    const int slippery = floor.walkable ? rating(floor.groups, "slippery") : 0;
    return slippery < 1 ? 1 : std::max(1.F / (slippery * (coasting ? 2 : 1) + 1), 0.001F);
}

}  // namespace

BodyEvents PlayerBody::advance(Intent intent, double seconds, Obstacles obstacles) {
    obstacles.unloaded_is_solid = !(intent.fly && intent.outruns_land);
    if (!intent.fly) obstacles.open_above = HUGE_VAL;
    if (const auto stop = trail_.check(box, obstacles.map, obstacles.defs)) {
        previous_feet_ = feet_ = *stop;
        velocity_ = {};
    }
    jump_waits_ = intent.jump = intent.jump || jump_waits_;
    BodyEvents events;
    constexpr double kRounding = 1e-9;
    for (unspent_seconds_ += seconds; unspent_seconds_ > kTickSeconds - kRounding;
         unspent_seconds_ -= kTickSeconds) {
        jump_waits_ = false;
        previous_feet_ = feet_;
        tick(intent, obstacles, events);
        feet_ = glm::clamp(feet_, -kWorldEdge, kWorldEdge);
        if (intent.fly && !intent.outruns_land && feet_ != previous_feet_)
            trail_.extend(previous_feet_, feet_, box, obstacles.map);
    }
    return events;
}

void PlayerBody::place(glm::dvec3 feet) {
    previous_feet_ = feet_ = glm::clamp(feet, -kWorldEdge, kWorldEdge);
    ledge_.reset();
    trail_.clear();
}

glm::dvec3 PlayerBody::shown_feet() const {
    return glm::mix(previous_feet_, feet_, std::max(unspent_seconds_, 0.0) / kTickSeconds);
}

Vec3i PlayerBody::footstep_node() const {
    const double depth = feet_wet_ ? 0 : on_ground_ ? 0.05 : 0.5;
    return node_at(feet_ + glm::dvec3(0, box.low.y - depth, 0));
}

void PlayerBody::tick(const Intent& intent, const Obstacles& obstacles, BodyEvents& events) {
    sense(intent, obstacles);
    steer(intent, obstacles, events);
    if (!intent.fly) resist();
    const glm::vec3 pushed = std::exchange(pushed_, {});
    const bool unhindered = passes_through(intent, obstacles);
    if (!unhindered) velocity_ += pushed;
    // A server's figures can multiply to infinity.
    if (!(glm::length(velocity_) < kFastestSpeed)) velocity_ = {};
    if (unhindered) {
        feet_ += velocity_ * kTick;
        on_ground_ = can_jump_ = false;
        ledge_.reset();
        return;
    }

    Mover mover{feet_, velocity_, box, usable_step_height()};
    MoveResult moved = move_box(mover, {0, -gravity(intent), 0}, kTick, obstacles);
    feet_ = mover.position;
    velocity_ = mover.velocity;
    events.landed |= moved.on_ground && !moved.on_object && !on_ground_;
    on_ground_ = moved.on_ground;

    const bool sneaking =
        intent.sneak && overrides.sneak && !intent.fly && !swimming_ && !climbing_;
    if (sneaking && ledge_) hold_ledge(obstacles, moved.collisions);
    ledge_ = sneaking ? find_ledge(obstacles) : std::nullopt;
    if (intent.fly) moved.collisions.clear();
    meet_ground(intent, obstacles, moved.collisions, events);
    const auto is_wall = [](const Collision& hit) { return hit.axis != kY && hit.node; };
    autojumps_ = intent.autojump && std::ranges::any_of(moved.collisions, is_wall) &&
                 could_jump_over(intent, obstacles);
}

void PlayerBody::sense(const Intent& intent, const Obstacles& obstacles) {
    // Swimming starts deeper than it ends, which makes a swimmer bob at the surface.
    const NodeDef& medium = def_above(obstacles, feet_, swimming_ ? 0.1 : 0.5);
    swimming_ = medium.liquid_move_physics;
    resistance_ = medium.move_resistance;
    feet_wet_ = def_above(obstacles, feet_, 0).liquid_move_physics;
    climbing_ = !intent.fly && (def_above(obstacles, feet_, 0.5).climbable ||
                                def_above(obstacles, feet_, -0.2).climbable);
}

glm::vec3 PlayerBody::wanted_velocity(const Intent& intent) const {
    const bool fast = intent.fast && (intent.fly || intent.aux1);
    const bool wet = swimming_ || feet_wet_;
    const float fast_speed = rules.speed_fast * overrides.speed_fast;
    const float speed = fast ? fast_speed : rules.speed_walk * overrides.speed_walk;
    const float climb_speed = fast ? fast_speed : rules.speed_climb * overrides.speed_climb;

    const int direction = intent.jump - intent.sneak;
    const bool allowed = direction > 0 ? may_rise_ && !can_jump_ : may_descend_;
    float rise = 0;
    if (intent.fly || (allowed && (direction > 0 ? swimming_ : wet))) {
        rise = speed;
    } else if (allowed && climbing_) {
        rise = climb_speed;
    }
    if (intent.pitched_heading && (intent.fly || swimming_)) {
        glm::vec3 velocity = *intent.pitched_heading * speed;
        velocity.y = std::min(std::max(velocity.y + rise * direction, -speed), speed);
        return velocity * overrides.speed;
    }
    const bool crouching = intent.sneak && !fast && !intent.fly && !wet;
    const glm::vec2 level =
        intent.heading * (crouching ? rules.speed_crouch * overrides.speed_crouch : speed);
    return glm::vec3(level.x, rise * direction, level.y) * overrides.speed;
}

void PlayerBody::steer(const Intent& intent, const Obstacles& obstacles, BodyEvents& events) {
    const bool leaping = (intent.jump || autojumps_) && can_jump_ && !intent.fly;
    if (leaping && velocity_.y >= -0.5F) {
        velocity_.y = rules.speed_jump * overrides.jump;
        events.jumped = true;
    }
    const bool airborne = leaping || !(on_ground_ || intent.fly || climbing_ || swimming_);
    float acceleration = airborne ? rules.acceleration_air * overrides.acceleration_air
                                  : rules.acceleration_default * overrides.acceleration_default;
    if (intent.fast && (intent.fly || intent.aux1))
        acceleration = rules.acceleration_fast * overrides.acceleration_fast;
    const float change = acceleration * kAccelerationScale * overrides.speed * kTick;

    const bool can_slip = !intent.fly && !swimming_ && !feet_wet_;
    const float traction =
        can_slip ? grip(def_at(obstacles, standing_node_), intent.heading == glm::vec2(0)) : 1;
    const glm::vec3 wanted = wanted_velocity(intent);
    const glm::vec2 level =
        approach<glm::vec2>({velocity_.x, velocity_.z}, {wanted.x, wanted.z}, change * traction);
    velocity_ = {level.x, approach(velocity_.y, wanted.y, airborne ? 0 : change), level.y};
}

void PlayerBody::resist() {
    if (resistance_ == 0) return;
    float drag = glm::length(velocity_);
    if (swimming_ || feet_wet_) {
        const float fluidity = rules.liquid_fluidity * std::max(overrides.liquid_fluidity, 1.F);
        const float most = rules.liquid_fluidity_smooth * overrides.liquid_fluidity_smooth * 10;
        drag = std::min(drag / std::max(fluidity, 1e-4F), most);
    }
    velocity_ =
        approach(velocity_, {}, drag * (0.7F + 0.3F * resistance_) * kResistanceScale * kTick);
}

float PlayerBody::gravity(const Intent& intent) const {
    if (intent.fly || climbing_) return 0;
    if (!swimming_) return kGravityScale * rules.gravity * overrides.gravity;
    if (intent.pitched_heading && intent.heading != glm::vec2(0)) return 0;
    const bool stroking =
        intent.jump != intent.sneak && (intent.jump ? may_rise_ && !can_jump_ : may_descend_);
    return stroking ? 0 : kGravityScale * rules.liquid_sink * overrides.liquid_sink;
}

float PlayerBody::usable_step_height() const {
    using StepUp = ObjectProperties::StepUp;
    if (step_up == StepUp::floaty && velocity_.y > 0) return 0;
    if (step_up == StepUp::rigid && velocity_.y != 0) return 0;
    if (!on_ground_) return kStepHeightInAir;
    return overrides.new_move ? step_height : kOldStepHeight;
}

bool PlayerBody::passes_through(const Intent& intent, const Obstacles& obstacles) {
    const auto is_missing = [&](glm::dvec3 corner) {
        return obstacles.map.node(node_at(feet_ + corner)).content == kIgnore;
    };
    const Aabb core{box.low + 0.01, box.high - 0.01};
    overtaken_ = intent.fly && intent.outruns_land &&
                 ((is_missing(box.low) && is_missing(box.high)) ||
                  (overtaken_ && is_obstructed(core + feet_, obstacles)));
    return overtaken_ || (intent.fly && intent.noclip);
}

bool PlayerBody::could_jump_over(const Intent& intent, const Obstacles& obstacles) const {
    const float pull = gravity(intent), speed = rules.speed_jump * overrides.jump;
    if (!can_jump_ || intent.sneak || intent.heading == glm::vec2(0) || !(pull > 0)) return false;
    const double peak = std::min(speed * speed / (2 * pull), kHighestAutojump);
    const Aabb raised = Aabb{box.low + 0.01, box.high - 0.01} + feet_ + glm::dvec3(0, peak, 0);
    const glm::dvec3 ahead = glm::dvec3(intent.heading.x, 0, intent.heading.y) * 0.1;
    return !is_obstructed(raised, obstacles) && !is_obstructed(raised + ahead, obstacles);
}

void PlayerBody::meet_ground(const Intent& intent, const Obstacles& obstacles,
                             const std::vector<Collision>& collisions, BodyEvents& events) {
    standing_node_ = node_at(feet_);
    int bouncy = 0;
    for (const Collision& hit : collisions) {
        if (hit.axis != kY || hit.old_velocity.y > 0) continue;
        float impact = hit.new_velocity.y - hit.old_velocity.y;
        if (hit.node) {
            standing_node_ = *hit.node;
            const Groups& groups = def_at(obstacles, *hit.node).groups;
            if (velocity_.y > 0) bouncy = rating(groups, "bouncy");
            impact *= (1 + rating(groups, "fall_damage_add_percent") / 100.F) *
                      (1 + fall_damage_percent / 100.F);
        }
        events.fall_damage += std::lround(std::clamp(impact - kHarmlessImpact, 0.F, 65535.F));
    }
    if (ledge_) standing_node_ = ledge_->node;

    const Groups& floor = def_at(obstacles, standing_node_).groups;
    const Groups& over_floor = def_at(obstacles, standing_node_ + Vec3i{0, 1, 0}).groups;
    may_rise_ = !rating(floor, "disable_jump") && !rating(over_floor, "disable_jump");
    may_descend_ = !rating(floor, "disable_descend") && !rating(over_floor, "disable_descend");

    const float jump_speed = rules.speed_jump * overrides.jump;
    const bool has_footing = (on_ground_ && !climbing_) || (ledge_ && ledge_->is_rung);
    can_jump_ = may_rise_ && jump_speed != 0 && (has_footing || bouncy != 0);
    if (can_jump_ && bouncy > 0 && (intent.jump || intent.sneak)) {
        // Jumping adds less the faster the bounce is, and sneaking damps it.
        velocity_.y +=
            intent.jump ? jump_speed / (1 + 2.8F * velocity_.y / jump_speed) : -velocity_.y / 3;
        can_jump_ = false;
    }
    if (bouncy < 0 && velocity_.y > jump_speed) can_jump_ = false;
}

}  // namespace goanna::world
