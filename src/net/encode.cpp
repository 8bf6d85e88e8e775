#include "net/encode.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "net/fields.h"

namespace goanna::net {
namespace {

using Messages = std::vector<Outgoing>;

constexpr uint8_t kGameChannel = 0, kLoadingChannel = 1, kMapChannel = 2;
constexpr size_t kBlocksPerMessage = 255;
constexpr size_t kNamesPerRequest = 1024;
/// Servers up to Luanti 5.8 overflow on a longer range.
constexpr int kMaxRangeBlocks = 204;
constexpr double kRadiansPerDegree = std::numbers::pi / 180;

// Fixed-point steps to the node, the degree and the radian.
constexpr double kLengthScale = 100 * kUnitsPerNode, kAngleScale = 100, kFovScale = 80;

// The release whose protocol this client speaks, since mods judge features by it.
constexpr uint8_t kReleaseMajor = 5, kReleaseMinor = 17;
constexpr uint16_t kFormspecVersion = 11;

Messages single(ByteWriter& writer, uint8_t channel = kGameChannel) {
    return {{writer.take(), channel}};
}

int32_t round_within(double value, int32_t low, int32_t high) {
    return std::isnan(value) ? 0 : std::lround(std::clamp<double>(value, low, high));
}

void write_fixed(ByteWriter& writer, std::initializer_list<float> values, double scale) {
    for (const float value : values) writer.s32(round_within(value * scale, INT32_MIN, INT32_MAX));
}

Messages write_blocks(ToServer opcode, const std::vector<Vec3i>& positions) {
    Messages messages;
    for (size_t first = 0; first < positions.size(); first += kBlocksPerMessage) {
        const size_t count = std::min(kBlocksPerMessage, positions.size() - first);
        ByteWriter writer = start_message(opcode);
        writer.u8(count);
        for (size_t i = 0; i < count; ++i) writer.v3s16(positions[first + i]);
        messages.push_back({writer.take(), kMapChannel});
    }
    return messages;
}

Messages write(const RequestMedia& request) {
    Messages messages;
    for (size_t first = 0; first < request.names.size(); first += kNamesPerRequest) {
        const size_t count = std::min(kNamesPerRequest, request.names.size() - first);
        ByteWriter writer = start_message(ToServer::request_media);
        writer.u16(count);
        for (size_t i = 0; i < count; ++i) writer.str(request.names[first + i]);
        messages.push_back({writer.take(), kLoadingChannel});
    }
    return messages;
}

Messages write(const HaveMedia& media) {
    return single(start_message(ToServer::have_media).u8(1).u32(media.token), kMapChannel);
}

Messages write(const ClientReady& /*ready*/) {
    ByteWriter writer = start_message(ToServer::client_ready);
    writer.u8(kReleaseMajor).u8(kReleaseMinor).u8(0).u8(0).str("Goanna").u16(kFormspecVersion);
    return single(writer, kLoadingChannel);
}

void write_player(ByteWriter& writer, const PlayerPosition& player) {
    for (const Vec3f v : {player.position, player.velocity}) {
        write_fixed(writer, {v.x, v.y, v.z}, kLengthScale);
    }
    write_fixed(writer, {player.pitch, player.yaw}, kAngleScale);
    writer.u32(player.keys);
    writer.u8(round_within(player.fov * kRadiansPerDegree * kFovScale, 0, UINT8_MAX));
    writer.u8(round_within(std::ceil(player.wanted_range / kBlockSize), 0, kMaxRangeBlocks));
    writer.u8(player.looks_backwards);
    writer.f32(player.move_speed).f32(player.move_direction * kRadiansPerDegree);
}

Messages write(const PlayerPosition& player) {
    ByteWriter writer = start_message(ToServer::player_position);
    write_player(writer, player);
    return {{writer.take(), kGameChannel, false}};
}

Messages write(const Interact& interact) {
    ByteWriter pointed;
    pointed.u8(0).u8(static_cast<uint8_t>(interact.target));
    if (interact.target == Interact::Target::node)
        pointed.v3s16(interact.under).v3s16(interact.above);
    if (interact.target == Interact::Target::object) pointed.u16(interact.object);
    ByteWriter writer = start_message(ToServer::interact);
    writer.u8(static_cast<uint8_t>(interact.action))
        .u16(interact.wield_index)
        .long_str(pointed.data());
    write_player(writer, interact.player);
    return single(writer);
}

Messages write(const WieldIndex& wield) {
    return single(start_message(ToServer::player_item).u16(wield.index));
}

std::string slot_text(const SlotAddress& slot) {
    return fmt::format("{} {} {}", slot.inventory, slot.list, slot.index);
}

Messages write_action(const std::string& text) {
    return single(start_message(ToServer::inventory_action).bytes(text));
}

Messages write(const MoveItem& move) {
    const std::string from = slot_text(move.from);
    return write_action(move.anywhere
                            ? fmt::format("MoveSomewhere {} {} {} {}", move.count, from,
                                          move.to.inventory, move.to.list)
                            : fmt::format("Move {} {} {}", move.count, from, slot_text(move.to)));
}

Messages write(const DropItem& drop) {
    return write_action(fmt::format("Drop {} {}", drop.count, slot_text(drop.from)));
}

Messages write(const CraftItem& craft) {
    return write_action(fmt::format("Craft {} {} ", craft.count, craft.inventory));
}

Messages write(const FallDamage& damage) {
    return single(start_message(ToServer::damage).u16(damage.hp));
}

Messages write(const GotBlocks& blocks) {
    return write_blocks(ToServer::got_blocks, blocks.positions);
}

Messages write(const DeletedBlocks& blocks) {
    return write_blocks(ToServer::deleted_blocks, blocks.positions);
}

Messages write(const ModChannelJoin& join) {
    return single(start_message(ToServer::mod_channel_join).str(join.channel));
}

Messages write(const ModChannelLeave& leave) {
    return single(start_message(ToServer::mod_channel_leave).str(leave.channel));
}

Messages write(const ModChannelSend& send) {
    return single(start_message(ToServer::mod_channel_message).str(send.channel).str(send.message));
}

Messages write(const ChatSend& chat) {
    ByteWriter writer = start_message(ToServer::chat);
    write_wide(writer, chat.text);
    return single(writer);
}

Messages write(const RemovedSounds& sounds) {
    ByteWriter writer = start_message(ToServer::removed_sounds);
    write_count(writer, sounds.ids.size(), "sounds");
    for (const int32_t id : sounds.ids) writer.s32(id);
    return single(writer, kMapChannel);
}

Messages write(const Respawn& /*respawn*/) {
    ByteWriter writer = start_message(ToServer::respawn);
    return single(writer);
}

Messages write_fields(ByteWriter& writer, const FormFields& fields) {
    write_count(writer, fields.size(), "fields");
    for (const auto& [name, value] : fields) writer.str(name).long_str(value);
    return single(writer);
}

Messages write(const InventoryFields& form) {
    return write_fields(start_message(ToServer::inventory_fields).str(form.form_name), form.fields);
}

Messages write(const NodeFields& form) {
    return write_fields(start_message(ToServer::node_fields).v3s16(form.position).str(""),
                        form.fields);
}

Messages write(const WindowInfo& window) {
    constexpr bool kTouchControls = false;
    ByteWriter writer = start_message(ToServer::window_info);
    writer.u32(window.width).u32(window.height).f32(window.gui_scale).f32(window.hud_scale);
    writer.f32(window.form_width).f32(window.form_height).u8(kTouchControls);
    return single(writer, kMapChannel);
}

}  // namespace

std::vector<Outgoing> encode(const ClientMessage& message) {
    return std::visit([](const auto& alternative) { return write(alternative); }, message);
}

}  // namespace goanna::net
