#pragma once

// What a server and a client say to each other. Lengths are in nodes and angles in degrees, not in
// the wire's units. Yaw 0 faces +Z and 90 faces -X. Pitch keeps Luanti's sign: positive looks DOWN.
// Every float from the server is finite. Text is as the server sent it, escapes and all.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "base/colour.h"
#include "base/coords.h"
#include "net/effect_messages.h"
#include "net/interface_messages.h"
#include "net/object_messages.h"

namespace goanna::net {

struct Vec3f {
    float x = 0, y = 0, z = 0;

    friend bool operator==(const Vec3f&, const Vec3f&) = default;
};

// From the server: joining.

/// The login was accepted. Always the first message.
struct Joined {
    int protocol = 0;
    uint64_t map_seed = 0;
    /// How often the server would like a PlayerPosition.
    float position_interval_s = 0;
};

struct NodeDefinitions {
    /// Decompressed: version, count and records.
    std::string data;
};

struct ItemDefinitions {
    /// Decompressed. Its layout depends on the protocol.
    std::string data;
    int protocol = 0;
};

struct MediaAnnouncement {
    struct File {
        std::string name;
        /// The 20 raw bytes.
        std::string sha1;
    };
    std::vector<File> files;
    std::vector<std::string> urls;
};

struct MediaFiles {
    struct File {
        std::string name;
        /// Decompressed, and not yet checked against its hash.
        std::string data;
    };
    std::vector<File> files;
};

/// A file added during play. Fetch it as an announced one, and answer with HaveMedia.
struct MediaPush {
    std::string name;
    /// The 20 raw bytes.
    std::string sha1;
    bool cacheable = true;
    uint32_t token = 0;
};

// From the server: the map.

/// Answer each with GotBlocks, or the server stops sending.
struct BlockData {
    /// In blocks.
    Vec3i position;
    /// The zstd frame, still compressed, and whatever follows it.
    std::string data;
};

struct NodeChange {
    static constexpr uint16_t kAir = 126;

    Vec3i position;
    uint16_t content = kAir;
    uint8_t param1 = 0, param2 = 0;
    bool keep_metadata = false;
};

// From the server: the player.

/// The first one shows that the server has handled ClientReady. Until then it drops what is sent,
/// except RequestMedia and GotBlocks.
struct MovePlayer {
    /// Of the feet.
    Vec3f position;
    float pitch = 0, yaw = 0;
};

struct MovePlayerRelative {
    Vec3f offset;
};

/// Knockback, for one.
struct AddedVelocity {
    Vec3f velocity;
};

/// As in the server's settings. Luanti's client applies 10 times the accelerations, and twice
/// gravity and liquid_sink.
struct Movement {
    float acceleration_default = 3, acceleration_air = 2, acceleration_fast = 10;
    float speed_walk = 4, speed_crouch = 1.35F, speed_fast = 20, speed_climb = 3, speed_jump = 6.5F;
    float liquid_fluidity = 1, liquid_fluidity_smooth = 0.5F, liquid_sink = 10;
    float gravity = 9.81F;
};

/// Replaces the set.
struct Privileges {
    std::vector<std::string> names;
};

struct Fov {
    /// Degrees or a multiplier; 0 hands the choice back to the player.
    float value = 0;
    bool is_multiplier = false;
    float transition_s = 0;
};

/// From the eye: +X is right and +Z ahead.
struct EyeOffsets {
    Vec3f first_person, behind, in_front;
};

struct CameraRestriction {
    enum class Mode : uint8_t { any, first_person, behind, in_front };

    Mode only = Mode::any;
};

/// What the player's own model plays in third person, without waiting for the server.
struct LocalAnimations {
    /// First and last frames for standing, walking, digging, and digging while walking.
    std::array<std::pair<float, float>, 4> ranges{};
    float frames_per_second = 0;
};

struct PlayerInventory {
    std::string text;
};

struct Hp {
    int hp = 0;
    bool damage_effect = true;
};

/// Answer with Respawn. From Luanti 5.10 the form "__builtin:death" comes instead.
struct DeathScreen {};

// From the server: time and sky.

struct TimeOfDay {
    /// 0 to 23999; noon is 12000.
    int time = 0;
    /// Game seconds per real second.
    float speed = 72;
};

/// A new Sky holds what applies until the server sends one.
struct Sky {
    enum class Type : uint8_t { regular, skybox, plain };

    Type type = Type::regular;
    /// The sky and fog colour of the types skybox and plain.
    Rgba base_colour = kWhite;
    bool clouds = true;
    /// Whether the two tints replace the client's own at sunrise and sunset.
    bool custom_fog_tint = false;
    Rgba fog_sun_tint{244, 125, 29}, fog_moon_tint{128, 153, 204};
    /// Of a skybox.
    std::vector<std::string> textures;
    bool dim_skybox = true;
    // The colours of a regular sky.
    Rgba day_sky{97, 181, 245}, day_horizon{144, 211, 246};
    Rgba dawn_sky{180, 186, 250}, dawn_horizon{186, 193, 240};
    Rgba night_sky{0, 107, 255}, night_horizon{64, 144, 255};
    Rgba indoors{100, 100, 100};
    // Empty where the server leaves the choice to the client.
    std::optional<float> orbit_tilt;
    std::optional<int> fog_distance;
    /// As a share of the fog distance.
    std::optional<float> fog_start;
    std::optional<Rgba> fog_colour;
};

struct DayNightOverride {
    /// The share of daylight, 0 to 1. Empty ends the override.
    std::optional<float> ratio;
};

/// A new CloudParams holds what applies until the server sends one.
struct CloudParams {
    float density = 0.4F;
    Rgba bright{240, 240, 255, 229}, ambient{0, 0, 0}, shadow{204, 204, 204};
    float height = 120, thickness = 16;
    /// Nodes per second.
    float speed_x = 0, speed_z = -2;
};

// From the server: text.

struct Chat {
    enum class Type : uint8_t { raw, normal, announcement, system };

    Type type = Type::raw;
    /// UTF-8. A player's name is usually inside the text instead.
    std::string sender, text;
};

struct ShowFormspec {
    /// An empty text closes the form.
    std::string name, text;
};

struct ModChannelMessage {
    /// The server fills in the sender: a player's name, or empty for one of its mods.
    std::string channel, sender, message;
};

struct ModChannelSignal {
    enum class Kind : uint8_t { joined, join_failed, left, leave_failed, no_channel, set_state };

    Kind kind = Kind::joined;
    std::string channel;
};

using ServerMessage =
    std::variant<Joined, NodeDefinitions, MediaAnnouncement, MediaFiles, MediaPush, BlockData,
                 NodeChange, MovePlayer, MovePlayerRelative, ItemDefinitions, AddedVelocity,
                 EyeOffsets, CameraRestriction, LocalAnimations, PlayerInventory, HotbarStyle,
                 Movement, Privileges, Fov, Hp, DeathScreen, TimeOfDay, Sky, DayNightOverride,
                 CloudParams, Sun, Moon, Stars, Lighting, PlaySound, StopSound, FadeSound,
                 SpawnParticles, AddParticleSpawner, DeleteParticleSpawner, Chat, ShowFormspec,
                 ModChannelMessage, ModChannelSignal, ObjectChanges, ObjectCommands, HudAdd,
                 HudRemove, HudChange, HudFlags, Breath, MinimapModes, PlayerList,
                 InventoryFormspec, FormspecPrepend, DetachedInventory, NodeMetadataChanges>;

// From the client. Lists may have any length; long ones leave as several messages.

struct RequestMedia {
    std::vector<std::string> names;
};

struct HaveMedia {
    uint32_t token = 0;
};

/// Send once the media is in hand.
struct ClientReady {};

/// Travels unreliably, so repeat it.
struct PlayerPosition {
    enum Key : uint32_t {
        kForward = 1 << 0,
        kBack = 1 << 1,
        kLeft = 1 << 2,
        kRight = 1 << 3,
        kJump = 1 << 4,
        kAux1 = 1 << 5,
        kSneak = 1 << 6,
        kDig = 1 << 7,
        kPlace = 1 << 8,
        kZoom = 1 << 9,
    };

    /// Of the feet.
    Vec3f position;
    /// Nodes per second.
    Vec3f velocity;
    float pitch = 0, yaw = 0;
    uint32_t keys = 0;
    /// The wider of the two view angles. The wire holds up to 182 degrees.
    float fov = 90;
    /// In nodes. The wire holds up to 3,264.
    float wanted_range = 0;
    bool looks_backwards = false;
    /// The strength of the movement input, 0 to 1, and its direction: 0 forward, 90 right.
    float move_speed = 0, move_direction = 0;

    friend bool operator==(const PlayerPosition&, const PlayerPosition&) = default;
};

struct Interact {
    /// To start digging an object punches it, and to place on one right-clicks it.
    enum class Action : uint8_t {
        start_digging,
        stop_digging,
        finish_digging,
        place,
        use,
        activate
    };
    enum class Target : uint8_t { nothing, node, object };

    Action action = Action::start_digging;
    int wield_index = 0;
    Target target = Target::nothing;
    Vec3i under, above;
    uint16_t object = 0;
    PlayerPosition player;
};

struct WieldIndex {
    int index = 0;
};

struct FallDamage {
    int hp = 0;
};

struct GotBlocks {
    std::vector<Vec3i> positions;
};

struct DeletedBlocks {
    std::vector<Vec3i> positions;
};

struct ModChannelJoin {
    std::string channel;
};

struct ModChannelLeave {
    std::string channel;
};

struct ModChannelSend {
    /// At most 65,535 bytes. Mods see it only up to the first zero byte.
    std::string channel, message;
};

struct ChatSend {
    /// UTF-8.
    std::string text;
};

struct Respawn {};

using ClientMessage =
    std::variant<RequestMedia, HaveMedia, ClientReady, PlayerPosition, Interact, WieldIndex,
                 DropItem, FallDamage, GotBlocks, DeletedBlocks, ModChannelJoin, ModChannelLeave,
                 ModChannelSend, ChatSend, RemovedSounds, Respawn, InventoryFields, NodeFields,
                 MoveItem, CraftItem, WindowInfo>;

}  // namespace goanna::net
