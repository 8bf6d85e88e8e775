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

/// The known ground and the voids that it encloses.
Mask inside_of(const Field& height) {
    Mask inside(height.width, height.height, 1);
    for (const int corner :
         {0, height.width - 1, height.size() - height.width, height.size() - 1}) {
        connected_cells(height, corner, [&](int cell) {
            return std::isnan(height[cell]) && std::exchange(inside[cell], 0);
        });
    }
    return inside;
}

/// Replaces the NaN outside `inside`. Slopes cross the edge unbroken, and the greater ridges and
/// valleys run on a while before they blur away.
Field carried_outward(Field field, const Mask& inside, const Noise& noise, const Work& work) {
    constexpr int kSlopeLevels = 2;
    continue_into_voids(field, kSlopeLevels);
    const Field broad = blurred(field, 3);
    const Grid<Pixel> nearest = nearest_sites(inside);
    work.each_pixel(field, [&](int x, int z) {
        constexpr float kRunOnPixels = 110;
        const Pixel edge = nearest(x, z);
        const float out = distance({x, z}, edge);
        if (out == 0 || out >= kRunOnPixels) return;
        const float sway = 0.6f * noise.fractal(x / 40.0f, z / 40.0f, 2);
        const float dx = x - edge.x;
        const float dz = z - edge.z;
        const float run_on = sample(broad, edge.x + sway * dz, edge.z - sway * dx);
        field(x, z) = mix(field(x, z), run_on, ramp(0, 20, out) * ramp(kRunOnPixels, 20, out));
    });
    return field;
}

/// From 0 on the known ground to 1 where the open sea begins, with bays and headlands between.
Field way_out(const Field& outside, int reach, const Noise& noise, const Work& work) {
    const int side = outside.width;
    return work.field(side, side, [&](int x, int z) {
        const float out = outside(x, z);
        if (out == 0) return 0.0f;
        const float to_edge = std::min({x, z, side - 1 - x, side - 1 - z}) - side / 40.0f;
        const float room = std::min<float>(reach, out + std::max(to_edge, 0.0f));
        const float scale = 1.8f / reach;
        const float bays = std::exp(1.2f * noise.fractal(x * scale, z * scale, 6, 0.55f) - 1.2f);
        return out / room * (0.9f + bays * ramp(0, 0.7f * room, out));
    });
}

/// Brings `height` down to sea level at the coast, and on to the ocean floor.
float descend(float height, float way, float metres_per_node) {
    const float t = std::min(way / kCoast, 1.0f);
    const float land =
        std::min(height, height * (1 - t) * (1 - t * t) * (1 + t * ramp(0.5f, 0, t)));
    const float beyond = std::max(way - kCoast, 0.0f);
    const float depth = 70 * ramp(0.5f, 1, t) + 100 * beyond + 700 * ramp(0.1f, 1.2f, beyond);
    return land - std::min<float>(depth * metres_per_node, -kOceanFloorM);
}

/// The uplift that would make land as rugged as the nearest known ground, so that a range carries
/// on as a range and a plain as a plain.
Field matching_uplift(const Field& height, const Field& way, float pixel_m, const Noise& noise,
                      const Work& work) {
    Field slope = shrunk(work.field(height.width, height.height,
                                    [&](int x, int z) { return slope_at(height, x, z) / pixel_m; }),
                         kShrink);
    fill_voids(slope);
    slope = blurred(slope, 3);
    Field level = shrunk(height, kShrink);
    fill_voids(level);
    return work.field(level.width, level.height, [&](int x, int z) {
        const float t = way(x * kShrink, z * kShrink) / kCoast;
        if (t >= 1 || level(x, z) <= 0) return -1.0f;
        // Ground with far to fall is cut into on the way.
        const float fall = std::min(level(x, z) * kNodesPerPixel / pixel_m / 9000, 0.25f);
        const float massifs = std::exp(0.9f * noise.fractal(x / 55.0f, z / 55.0f, 2));
        const float like_known = 0.015f + std::fmin(1.7f * slope(x, z) * slope(x, z), 0.9f);
        return mix(like_known, (like_known / 2 + fall) * massifs, ramp(0.05f, 0.6f, t));
    });
}

}  // namespace

int surround_pixels(float floor_nodes) {
    return static_cast<int>(std::clamp(200 + floor_nodes / 4, 200.0f, 640.0f));
}

// Invented land is eroded over the whole grid. Its difference from the known ground is then carried
// outward and faded, so that the two meet without a step.
void surround_with_ocean(Field& height, int reach, float pixel_m, const Work& work) {
    const Noise noise(2);
    const float metres_per_node = pixel_m / kNodesPerPixel;
    const Mask inside = inside_of(height);
    const Field outside = distances(inside);
    const Field way = way_out(outside, reach, noise, work);
    Field invented = eroded_land(matching_uplift(height, way, pixel_m, noise.fork(1), work),
                                 height.width, noise, work);
    fill_voids(height);
    // Invented land never overtops the real.
    const float summit = highest(height);
    const float scale =
        std::min(metres_per_node, 0.7f * summit / std::max(highest(invented), 1.0f));
    // Its relief grows in gradually, or its slopes would all begin along the edge.
    const Field broad = blurred(invented, 10);
    work.each_pixel(invented, [&](int x, int z) {
        constexpr float kGrowthPixels = 30;
        float grown = outside(x, z) / kGrowthPixels;
        if (grown > 0 && grown < 3) grown *= std::exp(0.8f * noise.smooth(x / 25.0f, z / 25.0f));
        invented(x, z) = scale * mix(broad(x, z), invented(x, z), ramp(0, 1, grown));
    });

    Field difference = work.field(height.width, height.height, [&](int x, int z) {
        return inside(x, z) ? height(x, z) - invented(x, z) : NAN;
    });
    difference = carried_outward(std::move(difference), inside, noise.fork(2), work);
    work.each_pixel(height, [&](int x, int z) {
        if (inside(x, z)) return;
        const float metres = invented(x, z) + descend(difference(x, z), way(x, z), metres_per_node);
        height(x, z) = std::clamp(metres, std::min<float>(height(x, z), kOceanFloorM), summit);
    });
}

}  // namespace goanna::bake
