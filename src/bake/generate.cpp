#include "bake/generate.h"

#include "bake/assemble.h"
#include "bake/erosion.h"
#include "bake/filters.h"
#include "bake/landforms.h"
#include "bake/viewpoint.h"
#include "base/error.h"

namespace goanna::bake {
namespace {

constexpr int kPlanShrink = 4;
constexpr float kHighestPeakM = 3500;
constexpr LakeRule kLakes{.least_pixels = 120, .least_mean_depth_m = 3, .least_dam_pixels = 0};
/// Far more than 62 km spans, so that one world holds several climates.
constexpr Region kRegion{.south_latitude = 16, .north_latitude = 64};

/// Lets the sea into the valley mouths, furthest under the mountains, and gives it a bed.
void drown_coast(Field& height, const Field& uplift, const Noise& noise, const Work& work) {
    Field load = uplift;
    for (float& value : load.cells) value = std::max(value, 0.0f);
    load = blurred(load, std::max(load.width / 50, 1));
    const Field offshore = blurred(distances(where(uplift, [](float u) { return u > 0; })), 1);
    const Field bed = work.field(uplift.width, uplift.height, [&](int x, int z) {
        const float scale = 14.0f / uplift.width;
        const float out = offshore(x, z) / offshore.width *
                          std::exp(0.9f * noise.fractal(x * scale, z * scale, 4));
        return 1300 * std::min(out, 0.03f) + 700 * ramp(0.02f, 0.13f, out);
    });
    const float size = static_cast<float>(height.width) * kNodesPerPixel / kMaxWorldNodes;
    work.each_pixel(height, [&](int x, int z) {
        const float sunk = size * (5 + 110 * ramp(0, 0.8f, planned(load, height, x, z)));
        height(x, z) -= sunk + planned(bed, height, x, z);
    });
}

/// Ground that sank below the sea, but is cut off from it, would swallow its river. Its floor is
/// lifted to the sea's level, and it fills as a lake.
void silt_up_landlocked_hollows(Field& height) {
    each_patch(where(height, [](float metres) { return metres < kShoreM; }),
               [&](const std::vector<int>& cells) {
                   if (cells.front() == 0) return;
                   for (const int cell : cells) height[cell] = 0;
               });
}

}  // namespace

Bake generate(const Recipe& recipe, const Work& work) {
    if (recipe.size_nodes < kLeastWorldNodes || recipe.size_nodes > kMaxWorldNodes) {
        throw Error("a world is from {} to {} nodes across, not {}", kLeastWorldNodes,
                    kMaxWorldNodes, recipe.size_nodes);
    }
    const int side = recipe.size_nodes / kNodesPerPixel / kLeastTilePixels * kLeastTilePixels;
    const Noise noise(recipe.seed);
    work.progress("Raising land", 0);
    const Plan plan = plan_island(side / kPlanShrink, noise.fork(1), work);
    Field height = eroded_land(plan.uplift, side, noise.fork(2), work.part(0.04f, 0.6f));

    work.progress("Weathering rock", 0.6f);
    single_out_peaks(height, kHighestPeakM, noise.fork(9), work);
    roughen_mountains(height, plan, noise.fork(3), work);
    lay_strata(height, plan, noise.fork(4), work);
    work.progress("Moving ice", 0.7f);
    glaciate(height, plan, noise.fork(5), work);
    scour_lakeland(height, plan, noise.fork(6), work);
    if (plan.volcano) raise_volcano(height, *plan.volcano, noise.fork(7), work);

    work.progress("Shaping the coast", 0.75f);
    drown_coast(height, plan.uplift, noise.fork(8), work);
    deepen_toward_edge(height, work);
    silt_up_landlocked_hollows(height);

    const Window land = bounds(where(height, [](float metres) { return metres >= kShoreM; }));
    return assemble({.height = std::move(height),
                     .region = kRegion,
                     .lakes = kLakes,
                     .spawns = spawns_covering(land, kMapReachPixels),
                     .source = fmt::format("seed {}", recipe.seed)},
                    work.part(0.78f, 1));
}

}  // namespace goanna::bake
