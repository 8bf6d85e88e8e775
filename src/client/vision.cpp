#include "client/vision.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "far/view.h"
#include "mesh/appearances.h"
#include "mesh/block_mesher.h"
#include "world/node_shapes.h"

namespace goanna::client {
namespace {

constexpr float kDaylightSearchNodes = 96, kIndoorsSeconds = 0.6F;
/// The fog of a liquid stands for this much of its tint.
constexpr float kLiquidFogShare = 0.42F;
constexpr glm::vec3 kBlood{0.7F, 0, 0};
constexpr float kFlashOpacity = 0.45F, kFlashSeconds = 0.3F;
/// Without post effects, a saturation gets its pass only from this far off neutral: a game that
/// goes so far means something by it.
constexpr float kTellingSaturation = 0.25F;

bool has_daylight(world::Node node) {
    return (node.param1 & 15) > node.param1 >> 4;
}

/// Whether a fan of rays over the view meets any light from the sky.
bool sees_daylight(const render::Camera& camera, const world::Map& map,
                   const world::NodeDefs& defs) {
    const glm::dvec3 eye = camera.eye - double{far::kGridOffset};
    const world::Node at_eye = map.node(world::node_at(eye));
    if (!defs[at_eye.content].light_propagates || has_daylight(at_eye)) return true;
    for (int i = 0; i < 15; ++i) {
        const glm::vec2 side = glm::vec2(glm::ivec2(i % 5 - 2, i / 5 - 1)) * 0.5F;
        const glm::dvec3 ray =
            glm::normalize(camera.forward() + camera.right() * side.x + camera.up() * side.y);
        for (int range = 1; range < kDaylightSearchNodes; range += 1 + range / 16) {
            const world::Node node = map.node(world::node_at(eye + ray * double(range)));
            if (!defs[node.content].light_propagates) break;
            if (has_daylight(node)) return true;
        }
    }
    return false;
}

}  // namespace

void Vision::receive(const net::Lighting& message) {
    lighting_ = message;
    const net::Lighting unset;
    // Once it has been set, the eye must also find its way back to the usual.
    if (exposure_ || message.luminance_min != unset.luminance_min ||
        message.luminance_max != unset.luminance_max || message.exposure_correction != 0) {
        exposure_ = {.darkest = message.luminance_min,
                     .brightest = message.luminance_max,
                     .correction = message.exposure_correction,
                     .darkening_speed = message.speed_dark_bright,
                     .brightening_speed = message.speed_bright_dark,
                     .centre_weight = std::max(message.centre_weight_power, 0.F)};
    }
}

void Vision::update(float seconds, const render::Camera& camera, const world::Map& map,
                    const far::Materials& materials, const PlayerEvents& events) {
    look_around(camera.eye - double{far::kGridOffset}, map, materials);
    const float target = sees_daylight(camera, map, *materials.defs) ? 0 : 1;
    const float last = indoors_.value_or(target), most = seconds / kIndoorsSeconds;
    indoors_ = std::clamp(target, last - most, last + most);

    flash_ = std::max(flash_ - seconds / kFlashSeconds, 0.F);
    for (const PlayerEvent& event : events) {
        using Kind = PlayerEvent::Kind;
        if (settings_.get_bool("hurt_flash") &&
            (event.kind == Kind::damage || event.kind == Kind::fall_damage)) {
            flash_ = 1;
        }
    }
}

void Vision::look_around(glm::dvec3 eye, const world::Map& map, const far::Materials& materials) {
    const mesh::Appearances& looks = *materials.appearances;
    const world::Node node = map.node(world::node_at(eye));
    const world::NodeDef& def = (*materials.defs)[node.content];
    if (def.stores_light) light_ = glm::vec2(node.param1 & 15, node.param1 >> 4) / 15.F;

    liquid_.reset();
    const glm::dvec3 above_eye = eye + glm::dvec3(0, 1 - mesh::kLiquidSurface, 0);
    const world::ContentId above = map.node(world::node_at(above_eye)).content;
    if (looks.bulk(above) == mesh::Bulk::liquid) {
        const Rgba tint = (*materials.defs)[above].post_effect_colour;
        liquid_ = tint.a > 0 ? tint : looks.mean_colours(above, 0).top;
    }

    const Rgba tint = def.post_effect_colour;
    tint_ = glm::vec4(tint.r, tint.g, tint.b, tint.a) / 255.F;
    tint_shaded_ = def.post_effect_shaded;
    if (looks.bulk(node.content) == mesh::Bulk::liquid) {
        tint_.a = liquid_ ? std::max(tint_.a - kLiquidFogShare, 0.F) / (1 - kLiquidFogShare) : 0;
    }
}

render::Atmosphere::Finish Vision::finish(const render::Atmosphere& air) const {
    const glm::vec3 light = glm::clamp((air.ambient + air.direct * 0.7F) * light_.x, light_.y, 1.F);
    const glm::vec4 tint(glm::vec3(tint_) * (tint_shaded_ ? light : glm::vec3(1)) * tint_.a,
                         tint_.a);
    render::Atmosphere::Finish finish{
        .veil = glm::mix(tint, glm::vec4(kBlood, 1), flash_ * kFlashOpacity)};
    if (settings_.get_bool("post_effects") ||
        std::abs(lighting_.saturation - 1) >= kTellingSaturation) {
        finish.saturation = lighting_.saturation;
    }
    if (!settings_.get_bool("post_effects")) return finish;

    finish.exposure = exposure_;
    finish.shafts = std::clamp(lighting_.volumetric_strength, 0.F, 1.F);
    // Servers send their defaults where the game sets nothing, and those leave the picture alone.
    const net::Lighting unset;
    if (lighting_.bloom_intensity != unset.bloom_intensity ||
        lighting_.bloom_strength != unset.bloom_strength ||
        lighting_.bloom_radius != unset.bloom_radius) {
        finish.bloom = std::clamp(lighting_.bloom_intensity, 0.F, 1.F);
        finish.bloom_strength = std::clamp(lighting_.bloom_strength, 0.1F, 10.F);
        finish.bloom_radius = std::clamp(lighting_.bloom_radius, 0.1F, 8.F);
    }
    return finish;
}

}  // namespace goanna::client
