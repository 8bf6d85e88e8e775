#include <gtest/gtest.h>

#include "far/chart_keeper.h"
#include "far/pack_plan.h"
#include "far/rigs.h"

namespace goanna::far {
namespace {

using namespace fixtures;

/// A terrain whose server answers every request for a tile from `relief`, with the sea at 0.
struct Mapping : testing::Test {
    void frames(int count) {
        for (int i = 0; i < count; ++i) {
            terrain.update(view_from({0, 40, 0}, 90), {0, 1, 0}, now += 0.25);
            workers.run_all();
            for (const Outgoing& message : std::exchange(sent, {})) {
                if (const auto key = requested_key(message))
                    terrain.receive(kChannel, "", surface_reply(*make_tile(*key, relief, 0)));
            }
        }
    }

    void grant(Relief land) {
        relief = std::move(land);
        terrain.receive(kChannel, "", options_for(512));
        frames(100);
    }

    void draw(const ChartRequest& request) {
        for (int i = 0; i < 3; ++i) {
            chart = keeper.update(request, now);
            frames(1);
        }
        ASSERT_TRUE(chart.image);
    }

    Rgba at(int x, int z) const {
        const float cell = (chart.box.max.x - chart.box.min.x) / chart.image->width;
        return chart.image->at((x - chart.box.min.x) / cell, (chart.box.max.z - z - 1) / cell);
    }

    static constexpr ChartRequest kNearby{{-48, -48}, {48, 48}, 1, -100, 100};
    Relief relief;
    std::vector<Outgoing> sent;
    ManualExecutor workers;
    Terrain terrain{{.player = "ann",
                     .materials = materials(),
                     .send = [this](const Outgoing& message) { sent.push_back(message); }},
                    workers,
                    workers};
    ChartKeeper keeper{terrain, workers};
    Chart chart;
    double now = 0;
};

TEST_F(Mapping, ShowsOnlyLiveBlocksWithoutAGrantAndFollowsEdits) {
    terrain.put_block({0, 0, 1}, make_ground_block({0, 0, 1}, flat(5)));
    EXPECT_FALSE(keeper.update(kNearby, now).image) << "the caller draws nothing itself";
    draw(kNearby);
    EXPECT_EQ(at(0, 16), kGrassColour);
    EXPECT_EQ(at(15, 31), kGrassColour);
    EXPECT_EQ(at(0, 15).a, 0);
    EXPECT_EQ(at(-1, 16).a, 0);

    const auto before = chart.image;
    draw(kNearby);
    EXPECT_EQ(chart.image, before) << "nothing has changed";
    terrain.put_block({0, 0, 1}, make_block({0, 0, 1}, [](Vec3i) { return kStone; }));
    draw(kNearby);
    draw(kNearby);
    EXPECT_EQ(at(8, 24), kStoneColour);
}

TEST_F(Mapping, ShowsTheSeaAndLightsSlopesFromTheNorthWest) {
    grant([](int x, int z) { return z > 200 ? -30 : 120 - std::min(std::abs(x), 100); });
    draw({{-400, -400}, {400, 400}, 4, -100, 1000});
    EXPECT_GT(at(0, 300).b, 2 * at(0, 300).r);
    EXPECT_EQ(at(250, -100), kGrassColour);
    EXPECT_GT(at(-50, 0).g, kGrassColour.g + 10);
    EXPECT_LT(at(50, 0).g, kGrassColour.g - 10);
}

TEST_F(Mapping, PrefersBlocksToTilesExceptInCaves) {
    grant(flat(20));
    const auto stone_below = [](int top) {
        return [top](Vec3i node) { return node.y <= top ? kStone : world::kAir; };
    };
    terrain.put_block({1, 1, 0}, make_block({1, 1, 0}, stone_below(20)));
    terrain.put_block({-2, -4, 0}, make_block({-2, -4, 0}, stone_below(0)));
    draw(kNearby);
    EXPECT_EQ(at(24, 8), kStoneColour);
    EXPECT_EQ(at(-24, 8), kGrassColour);

    draw({{-48, -48}, {48, 48}, 1, -100, 0});
    EXPECT_EQ(at(-24, 8), kStoneColour) << "from deep down, the surface is out of range";
    EXPECT_EQ(at(24, 8).a, 0);
}

TEST_F(Mapping, TheRadarShowsAirAtThePlayersHeight) {
    terrain.put_block({0, 0, 0}, make_block({0, 0, 0}, [](Vec3i node) {
                          return node.y < node.x ? world::kAir : kStone;
                      }));
    draw({{0, 0}, {16, 16}, 1, 4, 35, true});
    EXPECT_EQ(at(4, 3), at(0, 3));
    EXPECT_GT(at(5, 3).g, at(4, 3).g + 30);
    EXPECT_GT(at(15, 3).g, at(5, 3).g + 30);
}

TEST_F(Mapping, AHugeRequestGetsLargerCells) {
    draw({{-1e9, -1e9}, {1e9, 1e9}});
    EXPECT_LE(chart.image->pixels.size(), kMaxChartCells);
    EXPECT_LE(chart.box.min.x, -31000);
}

TEST(MapInterest, FetchesFinerTilesOnlyThereAndWithinTheGrant) {
    const auto held_with = [](const Interest& interest, TileKey key) {
        FeedContext context = make_context(options_for(8192));
        context.interest = interest;
        TileSet tiles;
        PackPlan plan(context, tiles);
        while (plan.update(view_from({0, 50, 0}, 30))) {
            for (const TileKey missing : plan.missing()) tiles.put(make_tile(missing, flat(0)));
        }
        return tiles.find(key) != nullptr;
    };
    const Interest strip{{{6000, 0, 0}, {9000, 0, 100}}, 2};
    EXPECT_FALSE(held_with({}, TileKey::at(2, 6050, 50)));
    EXPECT_TRUE(held_with(strip, TileKey::at(2, 6050, 50)));
    EXPECT_FALSE(held_with(strip, TileKey::at(1, 6050, 50)));
    EXPECT_FALSE(held_with(strip, TileKey::at(2, 6050, 500)));
    EXPECT_FALSE(held_with(strip, TileKey::at(2, 8900, 50)));
}

}  // namespace
}  // namespace goanna::far
