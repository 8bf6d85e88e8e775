#include "render/frame_uniforms.h"

#include <algorithm>
#include <glm/common.hpp>

namespace goanna::render {
namespace {

/// Haze thins by a factor of e over this many nodes of height.
constexpr float kHazeScaleHeight = 2600;
/// Every ripple's period divides this, so time can wrap before a float loses its precision.
constexpr double kTimeWrapSeconds = 1000;

}  // namespace

FrameUniforms::FrameUniforms(const Scene& scene, const ShadeOrigins& origins) {
    const Camera& camera = scene.camera;
    const Atmosphere& air = scene.atmosphere;
    const glm::dvec3 node = glm::floor(camera.eye);
    const glm::dvec2 ground(camera.eye.x, camera.eye.z);

    right = {camera.right(), 2 * camera.focal() / camera.size.x};
    up = {camera.up(), 2 * camera.focal() / camera.size.y};
    forward = {camera.forward(), 1 / camera.focal()};
    eye_node = {glm::ivec3(node), scene.tint_layers};
    eye_part = {camera.eye - node, std::fmod(scene.time, kTimeWrapSeconds)};
    to_light = {air.to_light, 0};
    to_sun = {air.to_sun, 0};
    direct = {air.direct, 0};
    shadow = {air.shadow, 0};
    ambient = {glm::max(air.ambient, 0.01F), 0};
    zenith = {air.zenith, 0};
    horizon = {air.horizon, air.under_water};
    glow = {air.glow, air.glow_strength};

    const float altitude = std::max<float>(camera.eye.y, 0);
    haze = {air.haze * std::exp(-altitude / kHazeScaleHeight), 1 / kHazeScaleHeight, air.fade_start,
            0};
    limits = {air.reach, air.fog_distance, air.fog_start,
              1 / std::max(air.fog_distance - air.fog_start, 0.1F)};

    const Atmosphere::Clouds& clouds = air.clouds;
    cloud_layer = {clouds.height - camera.eye.y, 1 / clouds.period,
                   glm::fract((ground - clouds.drift) / static_cast<double>(clouds.period))};
    cloud_colour = {clouds.colour, clouds.cover};
    for (int level = 0; level < far::ShadeMap::kLevels; ++level) {
        const int width = far::ShadeMap::kSize * far::ShadeMap::texel_nodes(level);
        shade_origins[level] = {glm::dvec2(origins[level]) - ground, 1.0 / width, 0};
    }
}

}  // namespace goanna::render
