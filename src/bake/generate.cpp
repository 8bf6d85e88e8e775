#include "bake/generate.h"

#include "bake/assemble.h"
#include "bake/erosion.h"
#include "bake/filters.h"
#include "bake/tectonics.h"
#include "bake/viewpoint.h"
#include "base/error.h"

namespace goanna::bake {
namespace {

constexpr int kPlanShrink = 4;
constexpr float kHighestPeakM = 2900;
constexpr LakeRule kLakes{.least_pixels = 120, .least_mean_depth_m = 3, .least_dam_pixels = 0};
/// Far more than 62 km spans, so that one world holds several climates.
constexpr Region kRegion{.south_latitude = 16, .north_latitude = 64};

float sample_plan(const Field& plan, int x, int z) {
    return sample(plan, (x + 0.5f) / kPlanShrink - 0.5f, (z + 0.5f) / kPlanShrink - 0.5f);
}

/// Lets the sea into the valley mouths, furthest under the mountains, and gives it a bed.
void drown_coast(Field& height, const Field& uplift, float size, const Work& work) {
    Field load = uplift;
    for (float& value : load.cells) value = std::max(value, 0.0f);
    load = blurred(load, std::max(load.width / 50, 1));
    const Field offshore = blurred(distances(where(uplift, [](float u) { return u > 0; })), 1);
    const float scale = std::min(1.15f, kHighestPeakM / highest(height));
    work.each_pixel(height, [&](int x, int z) {
        const float out = sample_plan(offshore, x, z) / offshore.width;
        const float sunk = size * (5 + 170 * ramp(0, 0.8f, sample_plan(load, x, z)));
        const float bed = 1300 * std::min(out, 0.03f) + 700 * ramp(0.02f, 0.13f, out);
        height(x, z) = height(x, z) * scale - sunk - bed;
    });
}

/// A valley floor that sank below the sea, but is cut off from it, would swallow its river.
void silt_up_landlocked_hollows(Field& height, const Field& uplift) {
    const auto is_planned_sea = [&](int cell) {
        const auto [x, z] = height.pixel(cell);
        return sample_plan(uplift, x, z) <= 0;
    };
    each_patch(where(height, [](float metres) { return metres < kShoreM; }),
               [&](const std::vector<int>& cells) {
                   if (std::any_of(cells.begin(), cells.end(), is_planned_sea)) return;
                   for (const int cell : cells) height[cell] = 0;
               });
}

/// Valley floors in the hills, well apart, chosen by lot.
std::vector<Pixel> lake_sites(const Field& height, const Field& uplift, const Noise& noise,
                              const Work& work) {
    const Field coarse = shrunk(height, kPlanShrink);
    const Mask sea = outlets_of(where(coarse, [](float metres) { return metres < 0; }));
    const Drainage drainage = drain(coarse, flood_order(coarse, sea), noise, work);
    const Field inland = distances(sea);
    std::vector<std::pair<float, int>> lots;
    for (const int cell : drainage.order) {
        constexpr float kLeastCatchmentCells = 1100;
        if (drainage.area[cell] < kLeastCatchmentCells || inland[cell] < 25) continue;
        if (coarse[cell] > 25 && uplift[cell] < 0.7f) lots.emplace_back(noise.white(cell), cell);
    }
    std::sort(lots.begin(), lots.end());
    std::vector<Pixel> sites;
    constexpr size_t kMostLakes = 9;
    for (const auto& lot : lots) {
        const Pixel at = coarse.pixel(lot.second);
        const Pixel site{at.x * kPlanShrink, at.z * kPlanShrink};
        const auto near = [&](Pixel other) { return distance(site, other) < 230; };
        if (sites.size() < kMostLakes && std::none_of(sites.begin(), sites.end(), near)) {
            sites.push_back(site);
        }
    }
    return sites;
}

/// Sinks a stretch of valley, as a glacier does. The water then takes the valley's shape.
void sink_basin(Field& height, Pixel site, float radius) {
    const float depth = std::min(0.85f * height(site.x, site.z), 130.0f);
    const int reach = static_cast<int>(radius);
    for (int z = site.z - reach; z <= site.z + reach; ++z) {
        for (int x = site.x - reach; x <= site.x + reach; ++x) {
            if (!height.contains(x, z) || height(x, z) <= 0) continue;
            const float sink = std::min(depth, 0.85f * height(x, z));
            height(x, z) -= sink * ramp(radius, 0.2f * radius, distance({x, z}, site));
        }
    }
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
    const Field uplift = plan_uplift(side / kPlanShrink, noise.fork(1), work);
    Field height = eroded_land(uplift, side, noise.fork(2), work.part(0.04f, 0.72f));

    work.progress("Shaping the coast", 0.72f);
    drown_coast(height, uplift, static_cast<float>(recipe.size_nodes) / kMaxWorldNodes, work);
    silt_up_landlocked_hollows(height, uplift);
    const Noise lots = noise.fork(3);
    for (const Pixel site : lake_sites(height, uplift, lots, work)) {
        sink_basin(height, site, mix(45, 80, lots.white(site.x, site.z)));
    }
    deepen_toward_edge(height, work);

    const Window land = bounds(where(height, [](float metres) { return metres >= kShoreM; }));
    return assemble({.height = std::move(height),
                     .region = kRegion,
                     .lakes = kLakes,
                     .spawns = spawns_covering(land, kMapReachPixels),
                     .source = fmt::format("seed {}", recipe.seed)},
                    work.part(0.78f, 1));
}

}  // namespace goanna::bake
