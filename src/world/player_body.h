#pragma once

#include <glm/vec2.hpp>

#include "world/blind_trail.h"
#include "world/object_state.h"

namespace goanna::world {

/// Until the server says otherwise.
constexpr double kEyeHeight = 1.625;

/// The server's movement settings, in its units.
struct MovementRules {
    float acceleration_default = 3, acceleration_air = 2, acceleration_fast = 10;
    float speed_walk = 4, speed_crouch = 1.35F, speed_fast = 20, speed_climb = 3, speed_jump = 6.5F;
    float liquid_fluidity = 1, liquid_fluidity_smooth = 0.5F, liquid_sink = 10;
    float gravity = 9.81F;
};

/// What a player wants to do. The modes are those that the privileges allow.
struct Intent {
    /// Along X and Z; of length 1 or 0.
    glm::vec2 heading{0};
    bool jump = false, sneak = false, aux1 = false;
    bool fly = false, fast = false, noclip = false;
    /// Whether a flight may go through any land that has not arrived.
    bool outruns_land = false;
    bool autojump = false;
    /// The heading with the view's pitch in it, to be followed in flight and in liquids.
    std::optional<glm::vec3> pitched_heading;
};

/// What happened in one advance().
struct BodyEvents {
    bool jumped = false, landed = false;
    int fall_damage = 0;
};

/// The local player's physics, in Luanti's positions. It runs in fixed ticks, so that it does not
/// depend on the frame rate.
class PlayerBody {
public:
    static constexpr double kTickSeconds = 0.01;

    MovementRules rules;
    PhysicsOverride overrides;
    Aabb box{{-0.3, 0, -0.3}, {0.3, 1.77, 0.3}};
    float step_height = 0.6F;
    ObjectProperties::StepUp step_up = ObjectProperties::StepUp::legacy;
    /// The armour group fall_damage_add_percent.
    int fall_damage_percent = 0;

    BodyEvents advance(Intent intent, double seconds, Obstacles obstacles);

    /// Keeps the velocity, as Luanti's teleports do.
    void place(glm::dvec3 feet);
    void set_velocity(glm::vec3 velocity) { velocity_ = velocity; }
    /// Takes effect after the next tick's steering, as knockback must.
    void push(glm::vec3 velocity) { pushed_ += velocity; }

    glm::dvec3 feet() const { return feet_; }
    /// Between the last two ticks, for smooth motion on screen.
    glm::dvec3 shown_feet() const;
    glm::vec3 velocity() const { return velocity_; }
    bool on_ground() const { return on_ground_; }
    bool swimming() const { return swimming_; }
    bool climbing() const { return climbing_; }
    /// The node that carries the player, or in the air the one at the feet.
    Vec3i standing_node() const { return standing_node_; }
    Vec3i footstep_node() const;

private:
    /// The node from whose edge a sneaking player does not fall.
    struct Ledge {
        Vec3i node;
        Aabb bounds;
        /// Of a sneak ladder: a gap of one node between walkable ones.
        bool is_rung = false;
    };

    void tick(const Intent& intent, const Obstacles& obstacles, BodyEvents& events);
    void sense(const Intent& intent, const Obstacles& obstacles);
    glm::vec3 wanted_velocity(const Intent& intent) const;
    void steer(const Intent& intent, const Obstacles& obstacles, BodyEvents& events);
    void resist();
    float gravity(const Intent& intent) const;
    float usable_step_height() const;
    bool passes_through(const Intent& intent, const Obstacles& obstacles);
    bool could_jump_over(const Intent& intent, const Obstacles& obstacles) const;
    glm::dvec3 overhang() const;
    void hold_ledge(const Obstacles& obstacles, std::vector<Collision>& collisions);
    std::optional<Ledge> find_ledge(const Obstacles& obstacles) const;
    void meet_ground(const Intent& intent, const Obstacles& obstacles,
                     const std::vector<Collision>& collisions, BodyEvents& events);

    glm::dvec3 feet_{0}, previous_feet_{0};
    glm::vec3 velocity_{0}, pushed_{0};
    double unspent_seconds_ = 0;
    /// A tap of the jump key in a frame too short for a tick.
    bool jump_waits_ = false;
    bool autojumps_ = false;

    bool on_ground_ = false, can_jump_ = false, climbing_ = false;
    bool swimming_ = false, feet_wet_ = false;
    bool may_rise_ = true, may_descend_ = true;
    /// In flight, inside land that had not arrived when the player flew into it.
    bool overtaken_ = false;
    BlindTrail trail_;
    int resistance_ = 0;
    Vec3i standing_node_;
    std::optional<Ledge> ledge_;
};

}  // namespace goanna::world
