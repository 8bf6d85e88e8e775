#pragma once

#include <cstdint>

namespace goanna::net {

/// Luanti 5.6 and 5.17.
constexpr int kOldestProtocol = 41;
constexpr int kNewestProtocol = 53;
/// From here on, definitions and media are compressed with zstd.
constexpr int kZstdProtocol = 48;
constexpr uint8_t kBlockFormat = 29;

/// The wire's unit of length, which Luanti calls BS.
constexpr float kUnitsPerNode = 10;

// A message is one of these opcodes and a body.

enum class ToClient : uint16_t {
    hello = 0x02,
    auth_accept = 0x03,
    sudo_accept = 0x04,
    sudo_deny = 0x05,
    access_denied = 0x0a,
    block_data = 0x20,
    add_node = 0x21,
    remove_node = 0x22,
    inventory = 0x27,
    time_of_day = 0x29,
    player_speed = 0x2b,
    media_push = 0x2c,
    chat = 0x2f,
    object_changes = 0x31,
    object_commands = 0x32,
    hp = 0x33,
    move_player = 0x34,
    fov = 0x36,
    death_screen = 0x37,
    media = 0x38,
    node_definitions = 0x3a,
    announce_media = 0x3c,
    item_definitions = 0x3d,
    play_sound = 0x3f,
    stop_sound = 0x40,
    privileges = 0x41,
    inventory_formspec = 0x42,
    detached_inventory = 0x43,
    show_formspec = 0x44,
    movement = 0x45,
    spawn_particle = 0x46,
    add_particle_spawner = 0x47,
    camera = 0x48,
    hud_add = 0x49,
    hud_remove = 0x4a,
    hud_change = 0x4b,
    hud_flags = 0x4c,
    hud_set_param = 0x4d,
    breath = 0x4e,
    set_sky = 0x4f,
    day_night_override = 0x50,
    local_animations = 0x51,
    eye_offset = 0x52,
    delete_particle_spawner = 0x53,
    cloud_params = 0x54,
    fade_sound = 0x55,
    player_list = 0x56,
    mod_channel_message = 0x57,
    mod_channel_signal = 0x58,
    node_metadata = 0x59,
    set_sun = 0x5a,
    set_moon = 0x5b,
    set_stars = 0x5c,
    move_player_relative = 0x5d,
    srp_challenge = 0x60,
    formspec_prepend = 0x61,
    minimap_modes = 0x62,
    set_lighting = 0x63,
    spawn_particle_batch = 0x64,
};

enum class ToServer : uint16_t {
    init = 0x02,
    init2 = 0x11,
    mod_channel_join = 0x17,
    mod_channel_leave = 0x18,
    mod_channel_message = 0x19,
    player_position = 0x23,
    got_blocks = 0x24,
    deleted_blocks = 0x25,
    inventory_action = 0x31,
    chat = 0x32,
    damage = 0x35,
    player_item = 0x37,
    respawn = 0x38,
    interact = 0x39,
    removed_sounds = 0x3a,
    node_fields = 0x3b,
    inventory_fields = 0x3c,
    request_media = 0x40,
    have_media = 0x41,
    client_ready = 0x43,
    first_srp = 0x50,
    srp_key = 0x51,
    srp_proof = 0x52,
    window_info = 0x53,
};

}  // namespace goanna::net
