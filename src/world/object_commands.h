#pragma once

// The wire's formats of objects, from protocol 41 on. Readers throw DecodeError.

#include <string_view>

#include "world/object_animation.h"
#include "world/object_state.h"

namespace goanna::world {

constexpr size_t kMaxObjectCommandBytes = 1 << 17;
/// Of one object. Further ones are ignored.
constexpr size_t kMaxObjectTextures = 256, kMaxArmourGroups = 256;
/// Of bones, tracks and groups.
constexpr size_t kMaxObjectNameBytes = 256;
/// Every number is clamped to this, and what is not a number becomes 0.
constexpr float kMaxObjectNumber = 1e6F;

namespace command {

struct Move {
    glm::vec3 position{0}, velocity{0}, acceleration{0}, rotation{0};
    bool smooth = false;
    float interval = 0;
};
struct TextureModifier {
    std::string text;
};
struct Punched {
    int hp = 0;
};
struct Armour {
    std::map<std::string, int, std::less<>> groups;
};
struct Play {
    TrackId track;
    Playback playback;
};
struct PlaySpeed {
    float frames_per_second = 0;
    TrackId track;
};
struct Stop {
    TrackId track;
};
struct Bone {
    std::string name;
    BoneCommand change;
};

}  // namespace command

/// Holds nothing for a command that is unknown or needs no action.
using ObjectCommand =
    std::variant<std::monostate, ObjectProperties, command::Move, command::TextureModifier,
                 SpriteAnimation, command::Punched, command::Armour, command::Play, command::Bone,
                 Attachment, PhysicsOverride, command::PlaySpeed, command::Stop>;

struct ObjectIntroduction {
    std::string name;
    bool is_player = false;
    glm::vec3 position{0}, rotation{0};
    int hp = 0;
    std::vector<ObjectCommand> commands;
};

ObjectCommand decode_object_command(std::string_view data);
ObjectIntroduction decode_object_introduction(std::string_view data);

}  // namespace goanna::world
