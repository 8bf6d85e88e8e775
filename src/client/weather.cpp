#include "client/weather.h"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <span>

namespace goanna::client {
namespace {

constexpr double kDayLength = 24000, kSecondsPerDay = 86400;
/// Luanti's day brightens from about 4,600, well before a sun on an even course would rise.
constexpr double kSunrise = 5100;
/// Degrees towards the south. A sun that passes overhead leaves the land flat at noon.
constexpr float kDefaultOrbitTilt = 32;
/// Nodes of sea-level air that leave 1/e of the land's contrast.
constexpr float kHazeLength = 17000;
constexpr float kUnderwaterSight = 56;
constexpr float kThickestCloud = 512;
/// Minetest Game's, which takes away all of the direct light.
constexpr float kUsualShadow = 0.33F;
/// Most stars are faint here, so there are more of them than the game asks for.
constexpr uint64_t kStarsPerStar = 3, kMaxStars = 16384;
constexpr float kMaxBodyScale = 64;

glm::vec3 to_glm(Rgba colour) {
    return glm::vec3(colour.r, colour.g, colour.b) / 255.F;
}

/// What the shaders' roll-off of highlights turns into this colour.
glm::vec3 unexposed(glm::vec3 colour) {
    const glm::vec3 excess = glm::max(colour - 0.7F, 0.F);
    return colour - excess + excess / (1.F - 2.2F * excess);
}

/// The mean colour of a skybox along the horizon, as far as it has loaded.
glm::vec3 horizon_of(const render::Atmosphere::Skybox& skybox) {
    constexpr int kSamples = 16;
    glm::vec4 sum(0);
    for (const auto& face : std::span(skybox.faces).subspan(2)) {
        for (int i = 0; face && i < kSamples; ++i) {
            sum +=
                glm::vec4(to_glm(face->at(face->width * i / kSamples, (face->height - 1) / 2)), 1);
        }
    }
    return sum.w > 0 ? glm::vec3(sum) / sum.w : glm::vec3(1);
}

void dim_lights(render::Atmosphere& air, float share) {
    for (float* value : {&air.glow_strength, &air.sun.opacity, &air.moon.opacity,
                         &air.sunrise_height, &air.skybox.opacity, &air.clouds.opacity}) {
        *value *= share;
    }
    air.stars.colour *= share;
}

glm::vec3 sun_direction(double time, float tilt_degrees) {
    const double from_noon = std::abs(time - kDayLength / 2), half_day = kDayLength / 2 - kSunrise;
    const double quarter_turns =
        from_noon <= half_day ? from_noon / half_day : 1 + (from_noon - half_day) / kSunrise;
    const float angle = glm::radians(90 * quarter_turns), tilt = glm::radians(tilt_degrees);
    return {std::sin(angle) * (time < kDayLength / 2 ? 1 : -1), std::cos(angle) * std::cos(tilt),
            -std::cos(angle) * std::sin(tilt)};
}

}  // namespace

void Weather::receive(const net::TimeOfDay& message) {
    time_ = message.time;
    speed_ = message.speed;
}

void Weather::advance(double seconds) {
    time_ = glm::mod(time_ + seconds * speed_ * kDayLength / kSecondsPerDay, kDayLength);
    cloud_drift_ += glm::dvec2(clouds_.speed_x, clouds_.speed_z) * seconds;
}

render::Atmosphere Weather::atmosphere(const Surroundings& surroundings) const {
    render::Atmosphere air;
    // A game's tilt is towards the north.
    const float tilt = sky_.orbit_tilt.value_or(0) != 0 ? -*sky_.orbit_tilt : kDefaultOrbitTilt;
    air.to_sun = sun_direction(time_, tilt);
    air.pole = {0, std::sin(glm::radians(tilt)), std::cos(glm::radians(tilt))};
    const float height = air.to_sun.y;
    const float day = daylight_override_.value_or(glm::smoothstep(-0.22F, 0.12F, height));
    const float dusk = daylight_override_ ? 0
                                          : glm::smoothstep(0.42F, 0.02F, height) *
                                                glm::smoothstep(-0.28F, -0.04F, height);
    add_light(air, day, dusk);
    add_sky(air, day, dusk);
    add_bodies(air, day);
    add_skybox(air, surroundings);
    add_clouds(air, dusk);
    add_roof(air, surroundings);
    add_fog(air, surroundings);
    return air;
}

void Weather::add_light(render::Atmosphere& air, float day, float dusk) const {
    constexpr glm::vec3 kNight{0.17F, 0.2F, 0.3F}, kDay{0.52F, 0.58F, 0.68F},
        kDusk{0.62F, 0.58F, 0.68F};
    constexpr glm::vec3 kMoon{0.07F, 0.09F, 0.13F}, kNoon{0.7F, 0.63F, 0.5F},
        kSunset{1.15F, 0.62F, 0.26F};
    const float height = air.to_sun.y;
    air.ambient = glm::mix(kNight, glm::mix(kDay, kDusk, dusk), day);
    // Both lights are out at the moment when one takes over from the other.
    constexpr float kHandover = -0.04F;
    air.to_light = height >= kHandover ? air.to_sun : -air.to_sun;
    if (height >= kHandover) {
        air.direct = glm::mix(kNoon, kSunset, dusk) * glm::smoothstep(kHandover, 0.03F, height) *
                     daylight_override_.value_or(1);
    } else {
        air.direct = kMoon * glm::smoothstep(kHandover, -0.25F, height);
    }
    const float intensity = std::min(lighting_.shadow_intensity, 1.F);
    if (intensity > 0) {
        air.cast_shadows = true;
        const float depth = std::min(intensity / kUsualShadow, 1 + (intensity - kUsualShadow) / 2);
        air.shadow = depth * (1.F - to_glm(lighting_.shadow_tint));
    }

    const auto [x, y, z] = lighting_.shadow_direction;
    if (const glm::vec3 fixed(x, y, z); glm::length(fixed) > 0) {
        air.to_light = glm::normalize(fixed);
        air.direct = glm::mix(kMoon, kNoon, day);
    } else if (!(height >= kHandover ? sun_.visible : moon_.visible) ||
               (daylight_override_ && height < 0.1F)) {
        // No sun is up to explain the brightness, so the sky supplies it all.
        air.ambient = glm::mix(kNight, kDay + kNoon * 0.6F, day);
        air.direct = glm::vec3(0);
    }
}

void Weather::add_sky(render::Atmosphere& air, float day, float dusk) const {
    if (sky_.type != net::Sky::Type::regular) {
        air.zenith = air.horizon = unexposed(to_glm(sky_.base_colour));
    } else {
        // The game's colours are made for a sky that ends 190 nodes away. One that reaches the
        // horizon is deeper overhead, and paler where the air is thickest.
        constexpr glm::vec3 kDeepen{0.72F, 0.72F, 0.86F}, kPale{0.84F, 0.86F, 0.9F},
            kNightGrey{0.035F};
        const auto blend = [&](Rgba night, Rgba dawn, Rgba noon) {
            return glm::mix(to_glm(night) * 0.11F + kNightGrey,
                            glm::mix(to_glm(noon), to_glm(dawn) * 0.85F, dusk * 0.7F), day);
        };
        air.zenith = blend(sky_.night_sky, sky_.dawn_sky, sky_.day_sky) * kDeepen;
        air.horizon = glm::mix(blend(sky_.night_horizon, sky_.dawn_horizon, sky_.day_horizon),
                               kPale * day, 0.5F * day);
        const glm::vec3 sunset =
            sky_.custom_fog_tint ? to_glm(sky_.fog_sun_tint) : glm::vec3(1, 0.6F, 0.28F);
        air.horizon = glm::mix(air.horizon, sunset * (0.3F + 0.7F * day), 0.2F * dusk);
        if (sky_.custom_fog_tint) {
            // The glow covers this on the sun's side.
            air.horizon = glm::mix(air.horizon, to_glm(sky_.fog_moon_tint) * day, 0.4F * dusk);
        }
        air.glow = glm::mix(glm::vec3(1, 0.98F, 0.92F), sunset, std::min(dusk + 1 - day, 1.F));
        const bool tinted = sky_.custom_fog_tint || sun_.sunrise_visible;
        air.glow_strength = std::max(sun_.visible ? 0.5F * day : 0, tinted ? 0.95F * dusk : 0);
    }
}

void Weather::add_bodies(render::Atmosphere& air, float day) const {
    const float night = glm::smoothstep(0.3F, 0.F, day);
    air.sun = body(sun_.visible, sun_.scale, sun_.texture, sun_.tonemap);
    air.moon = body(moon_.visible, moon_.scale, moon_.texture, moon_.tonemap);
    if (!air.moon.picture) air.moon.opacity *= night;
    if (sun_.sunrise_visible && has_picture(sun_.sunrise)) {
        air.sunrise = assets_.image(sun_.sunrise);
        air.sunrise_height = glm::smoothstep(0.18F, 0.F, std::abs(air.to_sun.y));
    }
    if (!stars_.visible) return;
    const auto shine = [](Rgba colour) { return to_glm(colour) * static_cast<float>(colour.a); };
    air.stars = {.count = static_cast<int>(std::min(stars_.count * kStarsPerStar, kMaxStars)),
                 .colour = shine(stars_.colour) / shine(net::Stars().colour) *
                           std::clamp(stars_.day_opacity, night, 1.F),
                 .scale = std::clamp(stars_.scale, 0.F, kMaxBodyScale),
                 .seed = static_cast<uint32_t>(stars_.seed * 0x9e3779b97f4a7c15 >> 34)};
}

render::Atmosphere::Body Weather::body(bool visible, float scale, const std::string& texture,
                                       const std::string& tonemap) const {
    if (!visible) return {};
    render::Atmosphere::Body body{1, std::clamp(scale, -kMaxBodyScale, kMaxBodyScale)};
    if (!has_picture(texture)) return body;
    body.picture = assets_.image(texture);
    if (!body.picture) return {};
    if (const auto tones = has_picture(tonemap) ? assets_.image(tonemap) : nullptr) {
        // It runs from midnight on the left to noon on the right.
        const double noon = 1 - std::abs(std::cos(glm::radians(180 * time_ / kDayLength)));
        body.tint = to_glm(tones->at(static_cast<int>(noon * (tones->width - 1)), 0));
    }
    return body;
}

/// Servers name Luanti's own files unless told otherwise, and a game need not have those.
bool Weather::has_picture(const std::string& expression) const {
    return expression.find_first_of("^[") != std::string::npos || assets_.from_server(expression);
}

void Weather::add_skybox(render::Atmosphere& air, const Surroundings& surroundings) const {
    render::Atmosphere::Skybox& skybox = air.skybox;
    if (sky_.type != net::Sky::Type::skybox || sky_.textures.size() != skybox.faces.size()) return;
    std::ranges::transform(sky_.textures, skybox.faces.begin(),
                           [&](const std::string& texture) { return assets_.image(texture); });
    skybox.opacity = 1;
    if (!surroundings.has_far_terrain) return;
    // High above the land or deep below it, there is no horizon to meet.
    skybox.haze =
        glm::smoothstep(0.5F, 0.25F, std::abs(surroundings.eye_height) / surroundings.reach);
    if (sky_.base_colour == kWhite) air.zenith = air.horizon = unexposed(horizon_of(skybox));
}

void Weather::add_clouds(render::Atmosphere& air, float dusk) const {
    if (!settings_.get_bool("enable_clouds") || !sky_.clouds) return;
    const net::CloudParams usual;
    const glm::vec3 light =
        glm::min(air.ambient * 0.95F + air.direct * 0.8F + air.glow * (0.2F * dusk), 1.05F);
    render::Atmosphere::Clouds& clouds = air.clouds;
    clouds.cover = std::clamp(clouds_.density, 0.F, 1.F) * usual.bright.a / 255;
    clouds.height = clouds_.height;
    clouds.thickness = std::min(std::abs(clouds_.thickness), kThickestCloud);
    clouds.drift = cloud_drift_;
    clouds.colour = glm::max(to_glm(clouds_.bright) * light, to_glm(clouds_.ambient));
    clouds.opacity = std::min(clouds.opacity * clouds_.bright.a / usual.bright.a, 1.F);
    clouds.underside *= (1.F - to_glm(clouds_.shadow)) / (1.F - to_glm(usual.shadow));
}

/// In a cave, what lies beyond the loaded land must not look like sky.
void Weather::add_roof(render::Atmosphere& air, const Surroundings& surroundings) const {
    const float indoors = sky_.dim_skybox ? surroundings.indoors : 0;
    dim_lights(air, 1 - indoors);
    if (sky_.type == net::Sky::Type::regular) {
        const glm::vec3 gloom = to_glm(sky_.indoors) * std::max(surroundings.lamp_light, 0.1F);
        air.zenith = glm::mix(air.zenith, gloom, indoors);
        air.horizon = glm::mix(air.horizon, gloom, indoors);
    }
    if (sky_.fog_colour) air.horizon = unexposed(to_glm(*sky_.fog_colour));
}

void Weather::add_fog(render::Atmosphere& air, const Surroundings& surroundings) const {
    air.haze = settings_.get_float("haze") / kHazeLength;
    air.reach = surroundings.reach;
    air.fade_start = air.reach * (surroundings.has_far_terrain ? 0.8F : 0.55F);

    const auto limit_sight = [&](float distance, float start_share) {
        if (distance >= air.fog_distance) return;
        air.fog_distance = distance;
        air.fog_start = distance * start_share;
    };
    // With no grant, sight ends as in Luanti's client: on a sphere.
    if (!surroundings.has_far_terrain) limit_sight(surroundings.reach, 0.55F);
    if (sky_.fog_distance) limit_sight(*sky_.fog_distance, sky_.fog_start.value_or(0.4F));
    if (surroundings.liquid) {
        limit_sight(kUnderwaterSight, -0.5F);
        air.under_water = true;
        air.zenith = air.horizon = to_glm(*surroundings.liquid) * (air.ambient + air.direct * 0.7F);
        dim_lights(air, 0);
    }
}

}  // namespace goanna::client
