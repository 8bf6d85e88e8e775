#include "bake/climate.h"
#include "bake/generate.h"
#include "bake/hydrology.h"
#include "bake/tectonics.h"
#include "bake/viewpoint.h"
#include "checks.h"

namespace goanna::bake {
namespace {

constexpr int kSide = 256;
constexpr LakeRule kWideDamsOnly{
    .least_pixels = 50, .least_mean_depth_m = 3, .least_dam_pixels = 20};

/// A valley down the middle, draining south, with a ridge across it north of z = 30.
Field dammed_valley(int dam_pixels) {
    return Work().field(kSide, kSide, [&](int x, int z) {
        const float ground = 0.5f * z + 2.0f * std::abs(x - kSide / 2);
        if (z < 2) return -10.0f;
        return z >= 30 && z < 30 + dam_pixels ? std::max(ground, 70.0f) : ground;
    });
}

int count(const Hydrology& found, Water water) {
    return std::count(found.water.cells.begin(), found.water.cells.end(), water);
}

void expect_downhill(const Hydrology& found) {
    ASSERT_GT(count(found, Water::kRiver), 50);
    for (const int cell : found.drainage.order) {
        if (found.water[cell] != Water::kRiver) continue;
        const int next = found.drainage.receiver[cell];
        ASSERT_NE(found.water[next], Water::kNone);
        ASSERT_LE(found.level[next], found.level[cell]);
    }
}

TEST(Hydrology, CutsThroughAThinDam) {
    Field height = dammed_valley(3);
    const Hydrology found = find_water(height, kWideDamsOnly, {});
    expect_downhill(found);
    EXPECT_EQ(count(found, Water::kLake), 0);
    EXPECT_LT(*std::min_element(&height(0, 31), &height(0, 32)), 20);
    EXPECT_EQ(height(20, 200), dammed_valley(3)(20, 200));
}

TEST(Hydrology, FillsALakeBehindAWideDam) {
    Field height = dammed_valley(40);
    const Hydrology found = find_water(height, kWideDamsOnly, {});
    expect_downhill(found);
    EXPECT_EQ(found.water(kSide / 2, 80), Water::kLake);
    EXPECT_NEAR(found.level(kSide / 2, 80), 68, 2);
    EXPECT_EQ(found.level(kSide / 2 + 30, 80), found.level(kSide / 2, 80));
    EXPECT_NEAR(found.distance(kSide / 2 + 30, 80), 16, 2);
    EXPECT_NEAR(found.above_drainage(kSide / 2 + 30, 80), 32, 2);
}

TEST(Hydrology, RiversWindAcrossAFlat) {
    Field height = Work().field(kSide, kSide, [](int x, int z) {
        return z < 2 ? -10.0f
                     : 10.0f + 3 * std::max(std::abs(x - kSide / 2) - 50, 0) + std::max(z - 240, 0);
    });
    const Hydrology found = find_water(height, kWideDamsOnly, {});
    expect_downhill(found);
    const Grid<int>& next = found.drainage.receiver;
    int longest_straight = 0;
    for (const int start : found.drainage.order) {
        if (found.water[start] != Water::kRiver) continue;
        int run = 0;
        for (int cell = start; next[cell] - cell == next[start] - start; cell = next[cell]) ++run;
        longest_straight = std::max(longest_straight, run);
    }
    EXPECT_LT(longest_straight, 15);
}

TEST(Filters, NearestSitesMatchASearchOfAll) {
    const Noise noise(5);
    const Mask sites = where(Work().field(70, 50, [&](int x, int z) { return noise.white(x, z); }),
                             [](float lot) { return lot < 0.005f; });
    const Field found = distances(sites);
    Field searched(sites.width, sites.height, 999);
    for (int site = 0; site < sites.size(); ++site) {
        for (int cell = 0; sites[site] && cell < sites.size(); ++cell) {
            searched[cell] =
                std::min(searched[cell], distance(sites.pixel(cell), sites.pixel(site)));
        }
    }
    EXPECT_THAT(found.cells, testing::Pointwise(testing::FloatNear(0.3f), searched.cells));
}

TEST(Climate, CoolsTowardThePoleAndDriesBehindARange) {
    const Field height = Work().field(
        128, 128, [](int x, int) { return 10 + 2500 * ramp(16, 0, std::abs(x - 64)); });
    const Climate climate = find_climate(height, {.south_latitude = 30, .north_latitude = 60});
    EXPECT_GT(climate[kCelsius](10, 5), climate[kCelsius](10, 120) + 10);
    EXPECT_LT(climate[kRainMm](90, 80), 0.5f * climate[kRainMm](38, 80));
}

TEST(Viewpoint, FacesAPeakFromOpenDryGround) {
    const Field height = Work().field(400, 400, [](int x, int z) {
        return 10 + std::max(1500 - 20 * length(x - 260, z - 300), 0.0f);
    });
    Mask wet(400, 400);
    const Pixel found = find_viewpoint(height, wet, 30, {{0, 0}, {399, 399}});
    EXPECT_NEAR(found.x, 260, 30);
    EXPECT_THAT((300 - found.z) * 30, testing::AllOf(testing::Ge(3000), testing::Le(7000)));

    wet = Mask(400, 400, 1);
    EXPECT_THAT([&] { find_viewpoint(height, wet, 30, {{0, 0}, {9, 9}}); }, refuses("no dry land"));
    wet(390, 380) = 0;
    EXPECT_EQ(find_viewpoint(height, wet, 30, {{0, 0}, {9, 9}}), (Pixel{390, 380}));
}

TEST(Generate, DependsOnTheSeedAndNotOnTheThreads) {
    const Bake one = generate({.seed = 7, .size_nodes = 8000}, {.threads = 1});
    EXPECT_TRUE(one == generate({.seed = 7, .size_nodes = 8000}, {.threads = 5}));
    const Bake other = generate({.seed = 7 + (1ull << 40), .size_nodes = 8000}, {});
    EXPECT_FALSE(one.planes[kElevation] == other.planes[kElevation]);
}

TEST(Generate, SeedsDifferInLayout) {
    const auto mountains = [](uint64_t seed) {
        return where(plan_island(64, Noise(seed), {}).uplift,
                     [](float rate) { return rate > 0.4f; });
    };
    int shared = 0;
    int all = 0;
    for (uint64_t seed = 0; seed < 10; ++seed) {
        const Mask one = mountains(seed);
        const Mask other = mountains(seed + 1);
        for (int cell = 0; cell < one.size(); ++cell) {
            shared += one[cell] & other[cell];
            all += one[cell] | other[cell];
        }
    }
    EXPECT_LT(shared, 0.4 * all);
}

TEST(Generate, SmallWorldsArePlayable) {
    for (uint64_t seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        expect_playable(generate({.seed = seed, .size_nodes = kLeastWorldNodes}, {}));
    }
}

TEST(Generate, HasMountainsClimatesAndRiversThatAReaderWillDraw) {
    const Bake bake = generate({.size_nodes = 24000}, {.threads = 2});
    expect_playable(bake);
    EXPECT_GT(highest_m(bake), 1200);
    EXPECT_GT(bake.value(kTemperature, {384, 100}), bake.value(kTemperature, {384, 668}) + 12);

    const auto& stored = bake.planes[kCatchment];
    const Field catchment = Work().field(stored.width, stored.height, [&](int x, int z) {
        return stored(x, z) / bake.divisor(kCatchment);
    });
    int river_pixels = 0;
    const auto& height = bake.planes[kElevation];
    for (int cell = 0; cell < height.size(); ++cell) {
        if (bake.planes[kWaterDistance][cell] != 0 ||
            height[cell] != bake.planes[kWaterLevel][cell])
            continue;
        ++river_pixels;
        const auto [x, z] = height.pixel(cell);
        ASSERT_GE(std::exp2(sample(catchment, x / 8.0f - 0.5f, z / 8.0f - 0.5f)) - 1,
                  bake.manifest.min_drainage_km2);
    }
    EXPECT_GT(river_pixels, 100);
}

TEST(Generate, WholeWorldsArePlayable) {
    if (!std::getenv("GOANNA_LONG_TESTS")) GTEST_SKIP() << "set GOANNA_LONG_TESTS=1";
    const Bake usual = generate({}, {.threads = 3});
    EXPECT_TRUE(usual == generate({}, {.threads = 1}));
    expect_playable(usual);
    expect_playable(generate({.seed = 6}, {.threads = 2}));
}

TEST(Generate, RefusesSizesPastTheLimits) {
    EXPECT_THAT([] { generate({.size_nodes = kLeastWorldNodes - 1}, {}); }, refuses("not 3999"));
    EXPECT_THAT([] { generate({.size_nodes = kMaxWorldNodes + 1}, {}); }, refuses("not 62001"));
}

}  // namespace
}  // namespace goanna::bake
