#include "bake/repair.h"

#include <utility>

#include "bake/filters.h"

namespace goanna::bake {
namespace {

/// Samples each side, along a rib, over which it is measured.
constexpr int kRibReach = 4;
/// The share of all roughness that must lie in ribs. Clean surveys have next to none.
constexpr double kRibbedShare = 0.1;
constexpr int kLeastRibbedSide = 64;
constexpr float kLevelToleranceM = 0.02f;
constexpr size_t kLeastLakePixels = 120;
/// A terrace of a plain is level too, but much of its rim is below it.
constexpr float kMostLowShore = 0.12f;

// A rib is a line of samples that were all taken a little to one side of their places, so each is
// wrong by the same multiple of its gradient. That multiple is fitted by least squares.
struct Ribs {
    Field error;
    double share_of_roughness = 0;
};

Ribs find_ribs(const Field& height, Step across) {
    Field rise(height.width, height.height);
    Field bump = rise;
    const int next = height.cell(across.dx, across.dz);
    for (int z = 1; z < height.height - 1; ++z) {
        for (int cell = height.cell(1, z); cell < height.cell(height.width - 1, z); ++cell) {
            const float gradient = (height[cell + next] - height[cell - next]) / 2;
            if (std::isnan(gradient + height[cell])) continue;
            rise[cell] = gradient;
            bump[cell] = height[cell] - height[cell - next] - gradient;
        }
    }
    Ribs ribs{Field(height.width, height.height)};
    double fitted = 0;
    double all = 1e-9;
    for (int cell = 0; cell < height.size(); ++cell) {
        const auto [x, z] = height.pixel(cell);
        float agreement = 0;
        float weight = 1e-9f;
        for (int along = -kRibReach; along <= kRibReach; ++along) {
            const float gradient = rise.clamped(x - along * across.dz, z + along * across.dx);
            agreement += gradient * bump.clamped(x - along * across.dz, z + along * across.dx);
            weight += gradient * gradient;
        }
        const float error = std::clamp(agreement / weight, -1.0f, 1.0f) * rise[cell];
        ribs.error[cell] = error;
        // Smooth ground fits too, but only ribs alternate.
        if (cell >= next) fitted -= error * ribs.error[cell - next];
        all += bump[cell] * bump[cell];
    }
    ribs.share_of_roughness = fitted / all;
    return ribs;
}

bool is_level(const Field& height, int x, int z) {
    return height(x, z) > 1 && std::all_of(kSteps.begin(), kSteps.end(), [&](const Step& step) {
               return std::abs(height.clamped(x + step.dx, z + step.dz) - height(x, z)) <
                      kLevelToleranceM;
           });
}

/// The cells beside `cells` that are not yet `taken`, which they then are.
std::vector<int> rim_of(const std::vector<int>& cells, Grid<int>& taken, int mark) {
    std::vector<int> rim;
    for (const int cell : cells) {
        const auto [x, z] = taken.pixel(cell);
        for (const Step& step : kSteps) {
            if (!taken.contains(x + step.dx, z + step.dz)) continue;
            const int other = taken.cell(x + step.dx, z + step.dz);
            if (std::exchange(taken[other], mark) != mark) rim.push_back(other);
        }
    }
    return rim;
}

}  // namespace

bool remove_ribs(Field& height) {
    if (std::min(height.width, height.height) < kLeastRibbedSide) return false;
    const auto ribbed = [&](Step across) {
        return find_ribs(height, across).share_of_roughness > kRibbedShare;
    };
    if (!ribbed(kSteps[0]) && !ribbed(kSteps[2])) return false;
    for (const int way : {0, 2, 4, 5, 0, 4, 5}) {
        const Field error = find_ribs(height, kSteps[way]).error;
        for (int cell = 0; cell < height.size(); ++cell) height[cell] -= 0.6f * error[cell];
    }
    // Ribs at other angles are blurred, by no more than a sample half a pixel astray is wrong.
    Field sharp = height;
    fill_voids(sharp);
    const Field smooth = blurred(sharp, 1);
    for (int cell = 0; cell < height.size(); ++cell) {
        const auto [x, z] = height.pixel(cell);
        if (!height.contains(x - 2, z - 2) || !height.contains(x + 2, z + 2)) continue;
        const float doubt = std::min(slope_at(smooth, x, z), slope_at(sharp, x, z)) / 2;
        height[cell] += std::clamp((smooth[cell] - sharp[cell]) / 2, -doubt, doubt);
    }
    return true;
}

void remove_terraces(Field& height, float step) {
    Field terraced = height;
    fill_voids(terraced);
    Field smooth = terraced;
    for (const int radius : {4, 2, 1}) {
        smooth = blurred(std::move(smooth), radius);
        for (int cell = 0; cell < height.size(); ++cell) {
            smooth[cell] =
                std::clamp(smooth[cell], terraced[cell] - step / 2, terraced[cell] + step / 2);
        }
    }
    for (int cell = 0; cell < height.size(); ++cell) {
        // Exactly 0 is the sea.
        if (std::abs(height[cell]) > 0) height[cell] = smooth[cell];
    }
}

Field level_lakes(const Field& height) {
    Mask level(height.width, height.height);
    for (int z = 0; z < height.height; ++z) {
        for (int x = 0; x < height.width; ++x) level(x, z) = is_level(height, x, z);
    }
    Field lakes(height.width, height.height, NAN);
    Grid<int> taken(height.width, height.height, -1);
    each_patch(std::move(level), [&](std::vector<int> cells) {
        if (cells.size() < kLeastLakePixels) return;
        const int mark = cells[0];
        const float surface = height[mark];
        for (const int cell : cells) taken[cell] = mark;
        // Resampling ripples the water near its shore.
        constexpr int kRippledPixels = 4;
        size_t shore = 0;
        std::vector<int> rim = cells;
        for (int ring = 0; ring <= kRippledPixels; ++ring) {
            rim = rim_of(rim, taken, mark);
            shore += std::erase_if(rim, [&](int cell) { return !(height[cell] < surface + 0.3f); });
            if (ring < kRippledPixels) cells.insert(cells.end(), rim.begin(), rim.end());
        }
        const auto low = std::count_if(rim.begin(), rim.end(),
                                       [&](int cell) { return height[cell] < surface - 0.3f; });
        const bool too_level = rim.size() >= shore;
        if (too_level || low > kMostLowShore * shore) return;
        for (const int cell : cells) lakes[cell] = std::round(surface);
    });
    return lakes;
}

}  // namespace goanna::bake
