// Time of day, sky and clouds.

#include "net/decode.h"
#include "net/fields.h"

namespace goanna::net {
namespace {

constexpr int kDayLength = 24000;
constexpr float kNoOrbitTilt = -1024;

ServerMessage read_time_of_day(ByteReader& body, int /*protocol*/) {
    return TimeOfDay{body.u16() % kDayLength, read_finite(body)};
}

Sky::Type read_sky_type(ByteReader& body) {
    const std::string_view type = body.str();
    if (type == "regular") return Sky::Type::regular;
    if (type == "skybox") return Sky::Type::skybox;
    // Mods may name any type; one without colours or textures can only be drawn plain.
    return Sky::Type::plain;
}

/// What Luanti 5.7, 5.8, 5.9 and 5.16 appended, in turn.
void read_sky_tail(ByteReader& body, Sky& sky) {
    if (body.at_end()) return;
    if (const float tilt = read_finite(body); tilt != kNoOrbitTilt) sky.orbit_tilt = tilt;
    if (body.at_end()) return;
    if (const int distance = body.s16(); distance >= 0) sky.fog_distance = distance;
    if (const float start = read_finite(body); start >= 0) sky.fog_start = start;
    if (body.at_end()) return;
    if (const Rgba colour = read_argb(body); colour.a > 0) sky.fog_colour = colour;
    if (body.at_end()) return;
    sky.dim_skybox = body.flag();
}

ServerMessage read_sky(ByteReader& body, int /*protocol*/) {
    Sky sky;
    sky.base_colour = read_argb(body);
    sky.type = read_sky_type(body);
    sky.clouds = body.flag();
    sky.fog_sun_tint = read_argb(body);
    sky.fog_moon_tint = read_argb(body);
    sky.custom_fog_tint = body.str() == "custom";
    if (sky.type == Sky::Type::skybox) sky.textures = read_strings(body);
    if (sky.type == Sky::Type::regular) {
        for (Rgba* colour : {&sky.day_sky, &sky.day_horizon, &sky.dawn_sky, &sky.dawn_horizon,
                             &sky.night_sky, &sky.night_horizon, &sky.indoors}) {
            *colour = read_argb(body);
        }
    }
    read_sky_tail(body, sky);
    return sky;
}

ServerMessage read_day_night_override(ByteReader& body, int /*protocol*/) {
    const bool active = body.flag();
    const float ratio = body.u16() / float{UINT16_MAX};
    return active ? DayNightOverride{ratio} : DayNightOverride{};
}

ServerMessage read_clouds(ByteReader& body, int /*protocol*/) {
    CloudParams clouds;
    clouds.density = read_finite(body);
    clouds.bright = read_argb(body);
    clouds.ambient = read_argb(body);
    for (float* value : {&clouds.height, &clouds.thickness, &clouds.speed_x, &clouds.speed_z}) {
        *value = read_finite(body);
    }
    if (!body.at_end()) clouds.shadow = read_argb(body);
    return clouds;
}

constexpr Decoder kDecoders[] = {
    {ToClient::time_of_day, "TIME_OF_DAY", read_time_of_day},
    {ToClient::set_sky, "SET_SKY", read_sky},
    {ToClient::day_night_override, "OVERRIDE_DAY_NIGHT_RATIO", read_day_night_override},
    {ToClient::cloud_params, "CLOUD_PARAMS", read_clouds},
};

}  // namespace

std::span<const Decoder> sky_decoders() {
    return kDecoders;
}

}  // namespace goanna::net
