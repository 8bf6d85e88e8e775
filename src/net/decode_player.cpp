// The player's own position, abilities, camera, items and health.

#include "net/decode.h"
#include "net/fields.h"

namespace goanna::net {
namespace {

constexpr int kFloatFramesProtocol = 46, kSizedInventoryProtocol = 52;

ServerMessage read_move(ByteReader& body, int /*protocol*/) {
    return MovePlayer{read_position(body), read_finite(body), read_finite(body)};
}

ServerMessage read_relative_move(ByteReader& body, int /*protocol*/) {
    return MovePlayerRelative{read_position(body)};
}

ServerMessage read_movement(ByteReader& body, int /*protocol*/) {
    Movement m;
    for (float* value :
         {&m.acceleration_default, &m.acceleration_air, &m.acceleration_fast, &m.speed_walk,
          &m.speed_crouch, &m.speed_fast, &m.speed_climb, &m.speed_jump, &m.liquid_fluidity,
          &m.liquid_fluidity_smooth, &m.liquid_sink, &m.gravity}) {
        *value = read_finite(body);
    }
    return m;
}

ServerMessage read_privileges(ByteReader& body, int /*protocol*/) {
    return Privileges{read_strings(body)};
}

ServerMessage read_fov(ByteReader& body, int /*protocol*/) {
    return Fov{read_finite(body), body.flag(), read_finite(body)};
}

ServerMessage read_hp(ByteReader& body, int /*protocol*/) {
    return Hp{body.u16(), body.at_end() || body.flag()};
}

ServerMessage read_death_screen(ByteReader& /*body*/, int /*protocol*/) {
    return DeathScreen{};
}

ServerMessage read_added_velocity(ByteReader& body, int /*protocol*/) {
    return AddedVelocity{read_position(body)};
}

ServerMessage read_eye_offsets(ByteReader& body, int /*protocol*/) {
    const Vec3f first_person = read_position(body), behind = read_position(body);
    return EyeOffsets{first_person, behind, body.at_end() ? behind : read_position(body)};
}

ServerMessage read_camera(ByteReader& body, int /*protocol*/) {
    using Mode = CameraRestriction::Mode;
    const auto mode = static_cast<Mode>(body.u8());
    return CameraRestriction{mode <= Mode::in_front ? mode : Mode::any};
}

ServerMessage read_local_animations(ByteReader& body, int protocol) {
    const auto frame = [&] {
        return protocol >= kFloatFramesProtocol ? read_finite(body)
                                                : static_cast<float>(body.s32());
    };
    LocalAnimations animations;
    for (auto& range : animations.ranges) range = {frame(), frame()};
    animations.frames_per_second = read_finite(body);
    return animations;
}

ServerMessage read_inventory(ByteReader& body, int protocol) {
    return PlayerInventory{
        std::string(protocol >= kSizedInventoryProtocol ? body.long_str() : body.rest())};
}

constexpr Decoder kDecoders[] = {
    {ToClient::player_speed, "PLAYER_SPEED", read_added_velocity},
    {ToClient::eye_offset, "EYE_OFFSET", read_eye_offsets},
    {ToClient::camera, "CAMERA", read_camera},
    {ToClient::local_animations, "LOCAL_PLAYER_ANIMATIONS", read_local_animations},
    {ToClient::inventory, "INVENTORY", read_inventory},
    {ToClient::move_player, "MOVE_PLAYER", read_move},
    {ToClient::move_player_relative, "MOVE_PLAYER_REL", read_relative_move},
    {ToClient::movement, "MOVEMENT", read_movement},
    {ToClient::privileges, "PRIVILEGES", read_privileges},
    {ToClient::fov, "FOV", read_fov},
    {ToClient::hp, "HP", read_hp},
    {ToClient::death_screen, "DEATHSCREEN", read_death_screen},
};

}  // namespace

std::span<const Decoder> player_decoders() {
    return kDecoders;
}

}  // namespace goanna::net
