#include "bake/surround.h"

#include <utility>

#include "bake/bake.h"
#include "bake/erosion.h"
#include "bake/filters.h"

namespace goanna::bake {
namespace {

/// The share of the way out at which the land meets the sea.
constexpr float kCoast = 0.8f;
/// Smooth fields are worked out on a grid this much coarser.
constexpr int kShrink = 4;

float sample_coarse(const Field& coarse, int x, int z) {
    return sample(coarse, (x + 0.5f) / kShrink - 0.5f, (z + 0.5f) / kShrink - 0.5f);
}

/// Pixels from the known ground, and 0 in the voids that it encloses.
Field distance_outside(const Field& height) {
    Mask inside(height.width, height.height, 1);
    for (const int corner :
         {0, height.width - 1, height.size() - height.width, height.size() - 1}) {
        connected_cells(height, corner, [&](int cell) {
            return std::isnan(height[cell]) && std::exchange(inside[cell], 0);
        });
    }
    return distances(inside);
}

/// From 0 on the known ground to 1 where the open sea begins, with bays and headlands between.
Field way_out(const Field& outside, int reach, const Noise& noise, const Work& work) {
    const int side = outside.width;
    return work.field(side, side, [&](int x, int z) {
        const float out = outside(x, z);
        if (out == 0) return 0.0f;
        const float to_edge = std::min({x, z, side - 1 - x, side - 1 - z}) - side / 40.0f;
        const float room = std::min<float>(reach, out + std::max(to_edge, 0.0f));
        const float scale = 1.6f / reach;
        const float bays = 0.5f + 0.5f * noise.fractal(x * scale, z * scale, 5);
        return out / room * (1 + 0.6f * std::max(bays, 0.0f) * ramp(0, 0.6f * room, out));
    });
}

/// Brings `height` down to sea level at the coast, and on to the ocean floor.
float descend(float height, float way, float metres_per_node) {
    const float t = std::min(way / kCoast, 1.0f);
    const float land = height > 0 ? height * (1 - t) * (1 - 0.6f * t * t) : height;
    const float beyond = std::max(way - kCoast, 0.0f);
    const float depth = metres_per_node * (100 * beyond + 700 * ramp(0.1f, 1.2f, beyond));
    return std::max(land - depth, std::min<float>(height, kOceanFloorM));
}

/// Carves valleys into the smooth slopes outside the known ground.
void carve(Field& height, const Field& outside, float metres_per_node, const Noise& noise,
           const Work& work) {
    Field uplift = shrunk(height, kShrink);
    for (float& value : uplift.cells) {
        value = value <= 0 ? -1 : std::min(0.03f + value / metres_per_node / 1800, 1.0f);
    }
    const Field eroded = eroded_land(uplift, height.width, noise, work);
    const Field mean = blurred(shrunk(eroded, kShrink), 9);
    work.each_pixel(height, [&](int x, int z) {
        if (outside(x, z) == 0 || height(x, z) <= 0) return;
        const float around = sample_coarse(mean, x, z);
        const float nodes = height(x, z) / metres_per_node;
        const float relief = (eroded(x, z) - 1.1f * around) * std::min(1.0f, nodes / (around + 1));
        height(x, z) += metres_per_node * relief * ramp(-10, 70, outside(x, z));
    });
}

}  // namespace

int surround_pixels(float floor_nodes) {
    return static_cast<int>(std::clamp(200 + floor_nodes / 4, 200.0f, 640.0f));
}

void surround_with_ocean(Field& height, int reach, float pixel_m, const Work& work) {
    const Noise noise(2);
    const float metres_per_node = pixel_m / kNodesPerPixel;
    const Field outside = distance_outside(height);
    const Field way = way_out(outside, reach, noise, work);
    fill_voids(height);
    work.each_pixel(height, [&](int x, int z) {
        if (outside(x, z) > 0) height(x, z) = descend(height(x, z), way(x, z), metres_per_node);
    });
    carve(height, outside, metres_per_node, noise, work);
}

}  // namespace goanna::bake
