#pragma once

#include <gmock/gmock.h>

#include "bake/bake.h"
#include "bake/filters.h"
#include "base/error.h"

namespace goanna::bake {

inline auto refuses(const std::string& words) {
    return testing::ThrowsMessage<Error>(
        testing::AllOf(testing::HasSubstr(words), testing::Not(testing::HasSubstr("\n"))));
}

inline int highest_m(const Bake& bake) {
    const auto& cells = bake.planes[kElevation].cells;
    return *std::max_element(cells.begin(), cells.end());
}

/// Wet pixels from which no path over water that never rises leads to the sea.
inline int stranded_water(const Bake& bake) {
    const auto& level = bake.planes[kWaterLevel];
    Mask unreached = where(bake.planes[kWaterDistance], [](int metres) { return metres == 0; });
    std::vector<int> front;
    for (int cell = 0; cell < level.size(); ++cell) {
        if (bake.planes[kElevation][cell] >= 0 || !std::exchange(unreached[cell], 0)) continue;
        const auto [x, z] = level.pixel(cell);
        if (!level.on_border(x, z)) front.push_back(cell);
    }
    while (!front.empty()) {
        const int cell = front.back();
        front.pop_back();
        for (const Step& step : kSteps) {
            const int above = cell + level.cell(step.dx, step.dz);
            if (level[above] < level[cell] || !std::exchange(unreached[above], 0)) continue;
            front.push_back(above);
        }
    }
    return std::count(unreached.cells.begin(), unreached.cells.end(), 1);
}

inline void expect_playable(const Bake& bake) {
    EXPECT_GE(bake.elevation_m(0, 0), 0);
    EXPECT_GT(bake.value(kWaterDistance, bake.spawn()), 0);
    EXPECT_EQ(stranded_water(bake), 0);
    const auto& height = bake.planes[kElevation];
    const int last = height.width - 1;
    for (int i = 0; i <= last; ++i) {
        ASSERT_THAT((std::array{height(i, 0), height(i, last), height(0, i), height(last, i)}),
                    testing::Each(kOceanFloorM));
    }
    const Window land = bounds(where(height, [](int metres) { return metres >= 0; }));
    const Pixel spawn = bake.spawn();
    EXPECT_LT(kNodesPerPixel * std::max({spawn.x - land.low.x, land.high.x - spawn.x,
                                         spawn.z - land.low.z, land.high.z - spawn.z}),
              31000);
}

}  // namespace goanna::bake
