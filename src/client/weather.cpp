#include "client/weather.h"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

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
/// A cloud is wider in proportion to its thickness.
constexpr float kCloudPeriodPerThickness = 256;

glm::vec3 to_glm(Rgba colour) {
    return glm::vec3(colour.r, colour.g, colour.b) / 255.F;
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
    air.to_sun = sun_direction(
        time_, sky_.orbit_tilt.value_or(0) != 0 ? *sky_.orbit_tilt : kDefaultOrbitTilt);
    const float height = air.to_sun.y;
    const float day = daylight_override_.value_or(glm::smoothstep(-0.22F, 0.12F, height));
    const float dusk = daylight_override_ ? 0
                                          : glm::smoothstep(0.42F, 0.02F, height) *
                                                glm::smoothstep(-0.28F, -0.04F, height);
    add_light(air, day, dusk);
    add_sky(air, day, dusk);
    add_fog(air, surroundings);

    if (clouds_enabled_ && sky_.clouds && !air.under_water) {
        const glm::vec3 light =
            glm::min(air.ambient * 0.95F + air.direct * 0.8F + air.glow * (0.2F * dusk), 1.05F);
        air.clouds = {
            .cover = std::clamp(clouds_.density, 0.F, 1.F) * clouds_.bright.a / 255,
            .height = clouds_.height,
            .period = std::clamp(clouds_.thickness, 4.F, 256.F) * kCloudPeriodPerThickness,
            .drift = cloud_drift_,
            .colour = glm::max(to_glm(clouds_.bright) * light, to_glm(clouds_.ambient))};
    }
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
    if (sky_.type == net::Sky::Type::plain || (daylight_override_ && height < 0.1F)) {
        // No sun is up to explain the brightness, so the sky supplies it all.
        air.ambient = glm::mix(kNight, kDay + kNoon * 0.6F, day);
        air.direct = glm::vec3(0);
    }
}

void Weather::add_sky(render::Atmosphere& air, float day, float dusk) const {
    if (sky_.type != net::Sky::Type::regular) {
        air.zenith = air.horizon = to_glm(sky_.base_colour);
        air.has_sun_and_moon = false;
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
        air.glow = glm::mix(glm::vec3(1, 0.98F, 0.92F), sunset, std::min(dusk + 1 - day, 1.F));
        air.glow_strength = std::max(0.5F * day, 0.95F * dusk);
        air.stars = glm::smoothstep(0.3F, 0.F, day);
    }
    if (sky_.fog_colour && sky_.fog_colour->a > 0) air.horizon = to_glm(*sky_.fog_colour);
}

void Weather::add_fog(render::Atmosphere& air, const Surroundings& surroundings) const {
    air.haze = haze_ / kHazeLength;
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
        air.glow_strength = air.stars = 0;
        air.has_sun_and_moon = false;
    }
}

}  // namespace goanna::client
