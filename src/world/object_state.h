#pragma once

// What a server says of its objects. Lengths are in nodes and angles in degrees, unless marked.
// Every float is finite.

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>
#include <string>
#include <vector>

#include "base/colour.h"

namespace goanna::world {

/// 0 is no object.
using ObjectId = uint16_t;

struct ObjectBox {
    glm::vec3 min{-0.5F}, max{0.5F};
};

struct ObjectProperties {
    enum class Visual : uint8_t {
        unknown,
        sprite,
        upright_sprite,
        cube,
        mesh,
        item,
        wielditem,
        node
    };
    enum class Pointable : uint8_t { no, yes, blocking };
    enum class StepUp : uint8_t { legacy, floaty, rigid };

    int hp_max = 1, breath_max = 0;
    bool physical = false, collide_with_objects = true;
    /// Relative to the object's position.
    ObjectBox collision_box, selection_box;
    bool rotate_selection_box = false;
    Pointable pointable = Pointable::yes;
    float step_height = 0;
    StepUp step_up = StepUp::legacy;
    bool makes_footstep_sound = false;
    float eye_height = 1.625F;
    /// 0 forbids zooming.
    float zoom_fov = 0;

    Visual visual = Visual::sprite;
    bool visible = true;
    glm::vec3 visual_size{1};
    std::vector<std::string> textures;
    std::string mesh;
    /// An item string.
    std::string wield_item;
    uint16_t node_content = 127;
    uint8_t node_param2 = 0;
    glm::ivec2 sprite_grid{1}, first_sprite{0};
    bool backface_culling = true, use_texture_alpha = false, shaded = true;
    /// Light levels to add. If negative, the map's light does not apply.
    int glow = 0;
    std::string damage_texture_modifier = "^[brighten";

    /// Radians per second.
    float automatic_rotate = 0;
    bool faces_movement = false;
    /// The turn rate is per second, and unlimited unless positive.
    float facing_offset = 0, facing_turn_rate = -1;

    std::string nametag, infotext;
    Rgba nametag_colour = kWhite;
    std::optional<Rgba> nametag_background;
    std::optional<uint32_t> nametag_font_size;
    bool nametag_scales = false, show_on_minimap = false;
};

/// Multipliers of net::Movement's values, and switches.
struct PhysicsOverride {
    float speed = 1, jump = 1, gravity = 1;
    bool sneak = true, sneak_glitch = false, new_move = true;
    float speed_climb = 1, speed_crouch = 1;
    float liquid_fluidity = 1, liquid_fluidity_smooth = 1, liquid_sink = 1;
    float acceleration_default = 1, acceleration_air = 1;
    float speed_fast = 1, acceleration_fast = 1, speed_walk = 1;
};

struct Attachment {
    ObjectId parent = 0;
    std::string bone;
    /// In the parent's model units, of which 10 are a node before its visual_size.
    glm::vec3 position{0};
    glm::vec3 rotation{0};
    /// Shows even on the local player in first person.
    bool force_visible = false;
};

}  // namespace goanna::world
