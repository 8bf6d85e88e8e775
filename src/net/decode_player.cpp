// The player's own position, abilities and health.

#include "net/decode.h"
#include "net/fields.h"

namespace goanna::net {
namespace {

ServerMessage read_move(ByteReader& body, int /*protocol*/) {
    return MovePlayer{read_position(body), body.finite_f32(), body.finite_f32()};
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
        *value = body.finite_f32();
    }
    return m;
}

ServerMessage read_privileges(ByteReader& body, int /*protocol*/) {
    return Privileges{read_strings(body)};
}

ServerMessage read_fov(ByteReader& body, int /*protocol*/) {
    return Fov{body.finite_f32(), body.flag(), body.finite_f32()};
}

ServerMessage read_hp(ByteReader& body, int /*protocol*/) {
    return Hp{body.u16(), body.at_end() || body.flag()};
}

ServerMessage read_death_screen(ByteReader& /*body*/, int /*protocol*/) {
    return DeathScreen{};
}

constexpr Decoder kDecoders[] = {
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
