#include "bake/survey.h"

#include "bake/assemble.h"
#include "bake/filters.h"
#include "bake/repair.h"
#include "bake/surround.h"
#include "bake/viewpoint.h"
#include "base/error.h"

namespace goanna::bake {
namespace {

constexpr LakeRule kLakes{.least_pixels = 400, .least_mean_depth_m = 20, .least_dam_pixels = 60};
constexpr int kWorldPixels = 2048;
/// Fewer pixels at exactly 0 are low land rather than sea.
constexpr size_t kLeastSeaPixels = 40;
/// The land keeps at least this far from the edge of the world.
constexpr int kLeastMarginPixels = 240;
/// How far the spawn may move once rivers are known.
constexpr int kSpawnSlack = 5;

/// A void is sea if a fair share of the land around it is near sea level.
bool is_coastal(const Field& height, const Mask& sea, const std::vector<int>& cells, float low_m) {
    size_t rim = 0;
    size_t low = 0;
    for (const int cell : cells) {
        const auto [x, z] = height.pixel(cell);
        for (const Step& step : kSteps) {
            const float metres = height.clamped(x + step.dx, z + step.dz);
            if (std::isnan(metres) || sea.clamped(x + step.dx, z + step.dz)) continue;
            ++rim;
            low += metres < low_m;
        }
    }
    return low * 3 > rim;
}

/// Sea whose depth the survey does not give.
Mask unsounded_sea(const Survey& survey) {
    const Field& height = survey.height;
    Mask sea(height.width, height.height);
    const auto mark = [&](const std::vector<int>& cells) {
        if (cells.size() < kLeastSeaPixels) return;
        for (const int cell : cells) sea[cell] = 1;
    };
    each_patch(where(height, [](float metres) { return std::abs(metres) < 0.25f; }), mark);

    Mask voids = survey.covered;
    for (int cell = 0; cell < voids.size(); ++cell) voids[cell] &= std::isnan(height[cell]);
    // The coarser the pixels, the higher the last one before the shore.
    const float low_m = 30 + 0.15f * survey.pixel_m;
    each_patch(std::move(voids), [&](const std::vector<int>& cells) {
        if (is_coastal(height, sea, cells, low_m)) mark(cells);
    });
    return sea;
}

void add_sea_floor(Survey& survey, const Work& work) {
    const Mask sea = unsounded_sea(survey);
    Mask land = where(survey.height, [](float metres) { return metres > 0; });
    for (int cell = 0; cell < sea.size(); ++cell) land[cell] &= !sea[cell];
    if (bounds(land).empty()) {
        throw Error(
            "{} has no ground above sea level; import an area with land, or lower --sea-level",
            survey.source);
    }
    const Field offshore = distances(land);
    const float metres_per_node = survey.pixel_m / kNodesPerPixel;
    work.each_pixel(sea, [&](int x, int z) {
        if (!sea(x, z)) return;
        const float out = offshore(x, z);
        const float nodes = 1.5f + 0.6f * std::min(out, 60.0f) + 400 * ramp(30, 300, out);
        survey.height(x, z) = std::max<float>(-nodes * metres_per_node, kOceanFloorM);
    });
}

/// The height that a tenth of the land lies under.
float valley_floor(const Field& height) {
    std::vector<float> land;
    std::copy_if(height.cells.begin(), height.cells.end(), std::back_inserter(land),
                 [](float metres) { return metres > 0; });
    const auto tenth = land.begin() + land.size() / 10;
    std::nth_element(land.begin(), tenth, land.end());
    return *tenth;
}

Pixel survey_viewpoint(const Survey& survey) {
    Field filled = survey.height;
    fill_voids(filled);
    const Mask land = where(survey.height, [](float metres) { return metres >= kShoreM; });
    const Mask sea = where(land, [](uint8_t is_land) { return !is_land; });
    return find_viewpoint(filled, sea, survey.pixel_m,
                          spawns_covering(bounds(land), kWorldPixels / 2 - kLeastMarginPixels));
}

/// Pixels from spawn to the edge of a bake that holds the survey and its surroundings.
int half_side(const Survey& survey, Pixel spawn, int surround) {
    const int furthest =
        std::max({spawn.x, spawn.z, survey.height.width - spawn.x, survey.height.height - spawn.z});
    const int wanted = (furthest + surround) * 9 / 8;
    return std::min((wanted / kLeastTilePixels + 1) * kLeastTilePixels, kWorldPixels / 2);
}

}  // namespace

Bake bake_survey(Survey survey, const Work& work) {
    work.progress("Filling voids", 0);
    add_sea_floor(survey, work);
    const Pixel spawn = survey_viewpoint(survey);
    const float floor_m = valley_floor(survey.height);
    const int surround = surround_pixels(floor_m * kNodesPerPixel / survey.pixel_m);
    const int half = half_side(survey, spawn, surround);

    const Field& known = survey.height;
    const Pixel corner{half - spawn.x, half - spawn.z};
    const auto placed = [&](const Field& field) {
        if (field.cells.empty()) return field;
        return work.field(2 * half, 2 * half, [&](int x, int z) {
            const Pixel from{x - corner.x, z - corner.z};
            return field.contains(from.x, from.z) ? field(from.x, from.z) : NAN;
        });
    };
    const auto latitude = [&](int row) {
        return mix(survey.south_latitude, survey.north_latitude,
                   static_cast<float>(row - corner.z) / known.height);
    };
    survey.datum.area = {{std::max(corner.x, 0), std::max(corner.z, 0)},
                         {std::min(corner.x + known.width, 2 * half) - 1,
                          std::min(corner.z + known.height, 2 * half) - 1}};
    Landscape landscape{.height = placed(known),
                        .pixel_m = survey.pixel_m,
                        .region = {latitude(0), latitude(2 * half),
                                   static_cast<float>(survey.datum.real_m(floor_m))},
                        .lakes = kLakes,
                        .spawns = {{half - kSpawnSlack, half - kSpawnSlack},
                                   {half + kSpawnSlack, half + kSpawnSlack}},
                        .source = survey.source,
                        .imported = survey.datum};
    landscape.lakes.surveyed = survey.datum.area;
    surround_with_ocean(landscape.height, surround, survey.pixel_m, work.part(0.1f, 0.7f));
    deepen_toward_edge(landscape.height, work);
    if (survey.shows_lakes) landscape.known_lakes = placed(level_lakes(known));
    std::transform(survey.climate.begin(), survey.climate.end(), landscape.known_climate.begin(),
                   placed);
    return assemble(std::move(landscape), work.part(0.7f, 1));
}

}  // namespace goanna::bake
