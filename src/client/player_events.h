#pragma once

#include <glm/vec3.hpp>
#include <vector>

#include "world/map.h"

namespace goanna::client {

/// Something that the local player did or suffered in this frame, for sounds, particles and the
/// hand to follow.
struct PlayerEvent {
    enum class Kind : uint8_t {
        /// Also on landing. `node` is what was trodden on.
        footstep,
        jump,
        /// In every frame of digging at `node`.
        dig_progress,
        dug,
        placed,
        place_failed,
        /// The hand swings for the dig button: at a node while digging, at an object or at nothing.
        punch,
        /// A punch has landed on `object`.
        hit,
        /// The wielded item was used.
        use,
        /// The hand swings for the place button.
        right_click,
        damage,
        fall_damage,
    };

    Kind kind = Kind::footstep;
    /// In Luanti's positions: the centre of `node` where there is one, else the feet.
    glm::dvec3 position{0};
    world::Node node;
    /// What Luanti's client would play for it, already chosen from the node and the item. The name
    /// is empty for silence.
    world::SoundDef sound;
    uint16_t object = 0;
    /// The hit points that were lost, or that a hit is likely to cost.
    int amount = 0;
};

using PlayerEvents = std::vector<PlayerEvent>;

/// The rhythm of walking, which footsteps, the view and the hand keep together.
struct Gait {
    /// From 0 to 1 over two steps. Feet come down at 0 and at 0.5.
    float phase = 0.25F;
    /// 0 at rest, and 1 in full stride.
    float strength = 0;
};

}  // namespace goanna::client
