#include "world/object_commands.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "base/bytes.h"
#include "base/error.h"

namespace goanna::world {
namespace {

constexpr float kUnitsPerNode = 10;
constexpr int kPropertiesVersion = 4;

enum class Code : uint8_t {
    properties,
    move,
    texture_modifier,
    sprite,
    punched,
    armour,
    play,
    bone,
    attach,
    physics,
    obsolete,
    /// Names a child, whose own `attach` says the same.
    spawn_infant,
    play_speed,
    stop,
};

/// Mods do divide by zero, and their objects should show all the same.
float read_number(ByteReader& reader) {
    const float value = reader.f32();
    return std::isnan(value) ? 0 : std::clamp(value, -kMaxObjectNumber, kMaxObjectNumber);
}

glm::vec3 read_vector(ByteReader& reader) {
    return {read_number(reader), read_number(reader), read_number(reader)};
}

glm::ivec2 read_cell(ByteReader& reader) {
    return {reader.s16(), reader.s16()};
}

ObjectBox read_box(ByteReader& reader) {
    const glm::vec3 one = read_vector(reader), other = read_vector(reader);
    return {glm::min(one, other), glm::max(one, other)};
}

Rgba read_colour(ByteReader& reader) {
    const uint8_t alpha = reader.u8();
    return {reader.u8(), reader.u8(), reader.u8(), alpha};
}

std::string read_name(ByteReader& reader) {
    return std::string(reader.str().substr(0, kMaxObjectNameBytes));
}

ObjectProperties::Visual read_visual(ByteReader& reader) {
    constexpr std::string_view kNames[] = {"",     "sprite", "upright_sprite", "cube",
                                           "mesh", "item",   "wielditem",      "node"};
    const auto* found = std::ranges::find(kNames, reader.str());
    return static_cast<ObjectProperties::Visual>(found == std::end(kNames) ? 0 : found - kNames);
}

/// What releases after 5.6 append.
void read_newer_properties(ByteReader& reader, ObjectProperties& p) {
    if (reader.at_end()) return;
    p.rotate_selection_box = reader.flag();
    if (reader.at_end()) return;
    p.node_content = reader.u16();
    reader.skip(1);
    p.node_param2 = reader.u8();
    if (reader.at_end()) return;
    if (const uint32_t size = reader.u32(); size != UINT32_MAX) p.nametag_font_size = size;
    p.nametag_scales = reader.flag();
    if (reader.at_end()) return;
    const uint8_t mode = reader.u8();
    p.step_up = static_cast<ObjectProperties::StepUp>(mode <= 2 ? mode : 0);
}

ObjectProperties read_properties(ByteReader& reader) {
    if (const int version = reader.u8(); version != kPropertiesVersion)
        throw DecodeError("object properties of version {}", version);
    ObjectProperties p;
    p.hp_max = reader.u16();
    p.physical = reader.flag();
    reader.skip(4);
    p.collision_box = read_box(reader);
    p.selection_box = read_box(reader);
    const uint8_t pointable = reader.u8();
    p.pointable = static_cast<ObjectProperties::Pointable>(pointable <= 2 ? pointable : 1);
    p.visual = read_visual(reader);
    p.visual_size = read_vector(reader);
    for (int left = reader.u16(); left > 0; --left) {
        const std::string_view texture = reader.str();
        if (p.textures.size() < kMaxObjectTextures) p.textures.emplace_back(texture);
    }
    p.sprite_grid = read_cell(reader);
    p.first_sprite = read_cell(reader);
    p.visible = reader.flag();
    p.makes_footstep_sound = reader.flag();
    p.automatic_rotate = read_number(reader);
    p.mesh = reader.str();
    reader.skip(size_t{4} * reader.u16());  // colours, which nothing uses
    p.collide_with_objects = reader.flag();
    p.step_height = read_number(reader) / kUnitsPerNode;
    p.faces_movement = reader.flag();
    p.facing_offset = read_number(reader);
    p.backface_culling = reader.flag();
    p.nametag = reader.str();
    p.nametag_colour = read_colour(reader);
    p.facing_turn_rate = read_number(reader);
    p.infotext = reader.str();
    p.wield_item = reader.str();
    const int glow = reader.u8();
    p.glow = glow < 128 ? glow : glow - 256;
    p.breath_max = reader.u16();
    p.eye_height = read_number(reader);
    p.zoom_fov = read_number(reader);
    p.use_texture_alpha = reader.flag();
    p.damage_texture_modifier = reader.str();
    p.shaded = reader.flag();
    p.show_on_minimap = reader.flag();
    constexpr Rgba kNoColour{1, 1, 1, 0};
    if (const Rgba colour = read_colour(reader); colour != kNoColour) p.nametag_background = colour;
    read_newer_properties(reader, p);
    return p;
}

command::Move read_move(ByteReader& reader) {
    command::Move move{read_vector(reader) / kUnitsPerNode, read_vector(reader) / kUnitsPerNode,
                       read_vector(reader) / kUnitsPerNode, read_vector(reader), reader.flag()};
    reader.skip(1);  // whether it ends here, which matters only to a client that overshoots
    move.interval = read_number(reader);
    return move;
}

command::Armour read_armour(ByteReader& reader) {
    command::Armour armour;
    for (int left = reader.u16(); left > 0; --left) {
        std::string name = read_name(reader);
        const int rating = reader.s16();
        if (armour.groups.size() < kMaxArmourGroups) armour.groups[std::move(name)] = rating;
    }
    return armour;
}

TrackId read_track(ByteReader& reader) {
    if (reader.at_end()) return 0;
    const int number = reader.u16();
    return number > 0 ? TrackId(number - 1) : TrackId(read_name(reader));
}

command::Play read_play(ByteReader& reader) {
    const glm::vec3 range_and_speed = read_vector(reader);
    Playback playback = Playback::of(range_and_speed.x, range_and_speed.y, range_and_speed.z);
    playback.blend_seconds = read_number(reader);
    playback.loops = !reader.flag();
    if (reader.at_end()) return {0, playback};
    TrackId track = read_track(reader);
    playback.priority = reader.s32();
    playback.frame = std::clamp(read_number(reader), playback.first, playback.last);
    return {std::move(track), playback};
}

command::Bone read_bone(ByteReader& reader) {
    command::Bone bone{read_name(reader)};
    BoneCommand& change = bone.change;
    change.position.to = read_vector(reader);
    change.rotation.to = read_vector(reader);
    if (reader.at_end()) {
        change.position.absolute = change.rotation.absolute = true;
        return bone;
    }
    change.scale.to = read_vector(reader);
    const auto parts = {&change.position, &change.rotation, &change.scale};
    for (BoneCommand::Part* part : parts) part->seconds = read_number(reader);
    int flags = reader.u8();
    for (BoneCommand::Part* part : parts) {
        part->absolute = (flags & 1) != 0;
        flags >>= 1;
    }
    return bone;
}

PhysicsOverride read_physics(ByteReader& reader) {
    PhysicsOverride p{read_number(reader), read_number(reader), read_number(reader),
                      !reader.flag(),      !reader.flag(),      !reader.flag()};
    if (reader.at_end()) return p;
    for (float* value :
         {&p.speed_climb, &p.speed_crouch, &p.liquid_fluidity, &p.liquid_fluidity_smooth,
          &p.liquid_sink, &p.acceleration_default, &p.acceleration_air}) {
        *value = read_number(reader);
    }
    if (reader.at_end()) return p;
    for (float* value : {&p.speed_fast, &p.acceleration_fast, &p.speed_walk})
        *value = read_number(reader);
    return p;
}

}  // namespace

ObjectCommand decode_object_command(std::string_view data) {
    if (data.size() > kMaxObjectCommandBytes)
        throw DecodeError("an object command of more than {} bytes", kMaxObjectCommandBytes);
    ByteReader reader(data, "object command");
    switch (static_cast<Code>(reader.u8())) {
        case Code::properties:
            return read_properties(reader);
        case Code::move:
            return read_move(reader);
        case Code::texture_modifier:
            return command::TextureModifier{std::string(reader.str())};
        case Code::sprite:
            return SpriteAnimation{read_cell(reader), reader.u16(), read_number(reader),
                                   reader.flag()};
        case Code::punched:
            return command::Punched{reader.u16()};
        case Code::armour:
            return read_armour(reader);
        case Code::play:
            return read_play(reader);
        case Code::bone:
            return read_bone(reader);
        case Code::attach:
            return Attachment{reader.u16(), read_name(reader), read_vector(reader),
                              read_vector(reader), reader.flag()};
        case Code::physics:
            return read_physics(reader);
        case Code::play_speed:
            return command::PlaySpeed{read_number(reader), read_track(reader)};
        case Code::stop:
            return command::Stop{read_track(reader)};
        default:
            return {};
    }
}

ObjectIntroduction decode_object_introduction(std::string_view data) {
    ByteReader reader(data, "new object");
    if (reader.u8() == 0) throw DecodeError("a new object of version 0");
    ObjectIntroduction object{read_name(reader), reader.flag()};
    reader.skip(2);  // its id again
    object.position = read_vector(reader) / kUnitsPerNode;
    object.rotation = read_vector(reader);
    object.hp = reader.u16();
    for (int left = reader.u8(); left > 0; --left)
        object.commands.push_back(decode_object_command(reader.long_str()));
    return object;
}

}  // namespace goanna::world
