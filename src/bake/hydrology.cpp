#include "bake/hydrology.h"

#include <utility>

#include "bake/filters.h"

namespace goanna::bake {
namespace {

/// Water is routed over ground with swells of this height added, so that it winds across flats.
constexpr float kMeanderM = 1.5f;
/// The sides of a cut fall back this far in each pixel.
constexpr float kCutSideM = 12;
/// A known lake under a higher rim than this is taken to have no outlet, as in a crater.
constexpr float kHighestSillM = 60;
constexpr float kNoLevel = 1e9f;

Field with_meanders(const Field& height, const Noise& noise, const Work& work) {
    return work.field(height.width, height.height, [&](int x, int z) {
        if (height(x, z) < kShoreM) return height(x, z);
        const float swell = std::clamp(noise.fractal(x / 9.0f, z / 9.0f, 2), -1.0f, 1.0f);
        return height(x, z) + kMeanderM * swell;
    });
}

/// The level at which each cell would spill toward the sea.
Field spill_levels(const Field& height, const std::vector<int>& order) {
    Field spill = height;
    float flood = -kNoLevel;
    for (const int cell : order) spill[cell] = flood = std::max(flood, height[cell]);
    return spill;
}

/// Whether the way out of a hollow stays above `floor` for `pixels`, or until the sea.
bool dam_holds(const Field& height, const Drainage& drainage, int cell, float spill, float floor,
               const Field& spills, int pixels) {
    while (spills[cell] == spill && drainage.receiver[cell] != cell) cell = drainage.receiver[cell];
    for (int step = 0; step < pixels; ++step, cell = drainage.receiver[cell]) {
        if (height[cell] < floor) return false;
    }
    return true;
}

/// Returns the cells through which the lakes drain.
Mask find_lakes(const Field& height, const Field& routed, const LakeRule& rule, Hydrology& found) {
    const Field spills = spill_levels(routed, found.drainage.order);
    Mask seen(height.width, height.height);
    Mask overflow = seen;
    // However little drains into it, a full lake overflows.
    const auto spill_from = [&](int cell) {
        while (found.water[cell] != Water::kSea && !std::exchange(overflow[cell], 1)) {
            cell = found.drainage.receiver[cell];
        }
    };
    for (int start = 0; start < height.size(); ++start) {
        const float spill = spills[start];
        if (found.water[start] == Water::kLake && spill < found.level[start] + kHighestSillM) {
            spill_from(start);
        }
        // The swells may have raised the rim, so the lake stays under them.
        const float level = std::floor(spill - kMeanderM);
        const auto claim = [&](int cell) {
            return spills[cell] == spill && height[cell] < level + kShoreM &&
                   found.water[cell] == Water::kNone && !std::exchange(seen[cell], 1);
        };
        const std::vector<int> cells = connected_cells(height, start, claim);
        if (std::ssize(cells) < rule.least_pixels) continue;
        const auto surveyed = std::count_if(cells.begin(), cells.end(), [&](int cell) {
            return rule.surveyed.contains(height.pixel(cell));
        });
        if (surveyed > 0 && surveyed < std::ssize(cells)) continue;
        double depth = 0;
        for (const int cell : cells) depth += (level - height[cell]) / cells.size();
        if (depth < rule.least_mean_depth_m ||
            !dam_holds(height, found.drainage, start, spill, level - depth, spills,
                       rule.least_dam_pixels)) {
            continue;
        }
        for (const int cell : cells) {
            found.water[cell] = Water::kLake;
            found.level[cell] = level;
        }
        spill_from(start);
    }
    return overflow;
}

/// A river keeps to the lowest ground that it has met, but stays above the water that it runs into.
void find_rivers(const Field& height, const Mask& overflow, Hydrology& found) {
    const Drainage& drainage = found.drainage;
    for (size_t place = drainage.order.size(); place-- > 0;) {
        const int cell = drainage.order[place];
        if (found.water[cell] == Water::kNone &&
            (drainage.area[cell] >= kRiverPixels || overflow[cell])) {
            found.water[cell] = Water::kRiver;
            found.level[cell] = std::min(found.level[cell], height[cell]);
        }
        const int next = drainage.receiver[cell];
        if (found.water[cell] != Water::kNone && found.water[next] == Water::kNone) {
            found.level[next] = std::min(found.level[next], found.level[cell]);
        }
    }
    for (const int cell : drainage.order) {
        const int next = drainage.receiver[cell];
        if (found.water[cell] == Water::kNone || found.water[next] == Water::kNone) continue;
        found.level[cell] = std::max(found.level[cell], found.level[next]);
    }
}

/// Gives dry land the level of its nearest water, and lowers the ground where a river is under it.
void shape_banks(Field& height, Hydrology& found, const Work& work) {
    const Grid<Pixel> nearest =
        nearest_sites(where(found.water, [](Water water) { return water != Water::kNone; }));
    Field cut = work.field(height.width, height.height, [&](int x, int z) {
        return found.water(x, z) == Water::kRiver ? height(x, z) - found.level(x, z) : 0;
    });
    spread(cut, kCutSideM);
    work.each_pixel(height, [&](int x, int z) {
        if (found.water(x, z) != Water::kNone) return;
        const Pixel site = nearest(x, z);
        const float level = found.level(x, z) = found.level(site.x, site.z);
        found.distance(x, z) = distance({x, z}, site);
        if (cut(x, z) <= 0) return;
        height(x, z) = std::min(height(x, z), std::max(height(x, z) - cut(x, z), level + 1));
    });
    for (int cell = 0; cell < height.size(); ++cell) {
        if (found.water[cell] == Water::kRiver) height[cell] = found.level[cell];
    }
}

void dig_beds(Field& height, const Field& lakes) {
    constexpr float kDeepestBedM = 30;
    const Field offshore = distances(where(lakes, [](float level) { return std::isnan(level); }));
    for (int cell = 0; cell < lakes.size(); ++cell) {
        if (offshore[cell] == 0) continue;
        height[cell] = lakes[cell] - std::min(0.5f + offshore[cell], kDeepestBedM);
    }
}

Field heights_above_drainage(const Field& height, const Hydrology& found) {
    Field base = found.level;
    Field above(height.width, height.height);
    for (const int cell : found.drainage.order) {
        if (found.water[cell] != Water::kNone) continue;
        base[cell] = base[found.drainage.receiver[cell]];
        above[cell] = std::max(height[cell] - base[cell], 0.0f);
    }
    return above;
}

}  // namespace

Hydrology find_water(Field& height, const LakeRule& lakes, const Work& work,
                     const Field& known_lakes) {
    const Noise noise(0);
    const Mask sea = outlets_of(where(height, [](float metres) { return metres < kShoreM; }));
    const Field routed = with_meanders(height, noise, work);
    Hydrology found{drain(routed, flood_order(routed, sea), noise, work),
                    Grid<Water>(height.width, height.height),
                    Field(height.width, height.height, kNoLevel),
                    Field(height.width, height.height)};
    for (int cell = 0; cell < sea.size(); ++cell) {
        if (!sea[cell]) continue;
        found.water[cell] = Water::kSea;
        found.level[cell] = 0;
    }
    for (int cell = 0; cell < known_lakes.size(); ++cell) {
        if (std::isnan(known_lakes[cell]) || sea[cell]) continue;
        found.water[cell] = Water::kLake;
        found.level[cell] = known_lakes[cell];
    }
    find_rivers(height, find_lakes(height, routed, lakes, found), found);
    dig_beds(height, known_lakes);
    shape_banks(height, found, work);
    found.above_drainage = heights_above_drainage(height, found);
    return found;
}

}  // namespace goanna::bake
