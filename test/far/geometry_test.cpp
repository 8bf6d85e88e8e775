// The shape of the land that tiles make.

#include <gmock/gmock.h>

#include <unordered_map>

#include "far/rigs.h"
#include "support/property.h"

namespace goanna::far::fixtures {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// Where the land's faces fail to meet, other than on the rim of `square`. In a closed surface each
/// stretch of an edge is walked as often one way as the other, so along every line the starts and
/// ends of the directed edges cancel, however the faces are split or merged.
size_t count_loose_ends(const Rects& rects, TileKey square) {
    const int low[] = {square.min_x(), 0, square.min_z()};
    std::vector<std::pair<uint64_t, int>> ends;
    for (const Rect& rect : rects) {
        if (rect.water) continue;
        const int u = (rect.axis() + 1) % 3, v = (rect.axis() + 2) % 3;
        for (int corner = 0; corner < 4; ++corner) {
            int at[3];
            at[rect.axis()] = rect.plane();
            at[u] = (corner & 1 ? rect.max : rect.min)[u];
            at[v] = (corner & 2 ? rect.max : rect.min)[v];
            const auto on_rim = [&](int axis) {
                return at[axis] == low[axis] || at[axis] == low[axis] + square.width();
            };
            if (on_rim(0) || on_rim(2)) continue;
            const uint64_t point =
                (at[0] + 40000ULL) << 40 | (at[1] + 40000ULL) << 20 | (at[2] + 40000ULL);
            const int turn = (corner == 0 || corner == 3 ? 1 : -1) * rect.sign();
            ends.emplace_back(point * 4 + u, turn);
            ends.emplace_back(point * 4 + v, -turn);
        }
    }
    std::unordered_map<uint64_t, int> balance(ends.size());
    for (const auto& [end, turn] : ends) balance[end] += turn;
    return std::ranges::count_if(balance, [](const auto& entry) { return entry.second != 0; });
}

/// The top of the finest known sample.
int predicted_top(const TileSet& tiles, int x, int z) {
    for (int level = 0;; ++level) {
        const TilePtr& tile = tiles.find(TileKey::at(level, x, z));
        if (tile && tile->at(x, z).known()) return tile->at(x, z).ground + 1;
    }
}

TilePtr with_unknown(const TilePtr& tile, int first, int count) {
    auto holed = std::make_shared<Tile>(*tile);
    for (int i = first; i < first + count; ++i) holed->samples[i].top = 0;
    holed->measure();
    return holed;
}

TEST(Geometry, FlatLandIsOneQuadWithNoCurtain) {
    Land land;
    land.tiles.put(make_tile({7, -1, 0}, flat(-300)));
    land.show();
    const Rects rects = land.stage.all();
    ASSERT_EQ(rects.size(), 1U);
    EXPECT_EQ(rects[0].face, kUp);
    EXPECT_THAT(rects[0].min, ElementsAre(-2048, -299, 0));
    EXPECT_THAT(rects[0].max, ElementsAre(0, -299, 2048));
}

TEST(Geometry, ACoarseCellNeverBuriesTheEye) {
    Land land;
    land.tiles.put(make_tile({7, -1, 0}, flat(99)));
    land.show(view_from({-200, 50.5, 200}));
    EXPECT_THAT(land.stage.heights(-200, 200), ElementsAre(49));
    EXPECT_THAT(land.stage.heights(-100, 200), ElementsAre(100));
    EXPECT_EQ(count_loose_ends(land.stage.all(), {7, -1, 0}), 0U);
    land.show(view_from({-200, 150, 200}));
    EXPECT_THAT(land.stage.heights(-200, 200), ElementsAre(100));
}

TEST(Geometry, AStepIsTwoTopsAndOneRiser) {
    Land land;
    land.tiles.put(make_tile({2, 0, 0}, [](int x, int) { return x < 32 ? 9 : 19; }));
    land.show();
    const Rects rects = land.stage.all();
    EXPECT_THAT(land.stage.heights(31, 5), ElementsAre(10));
    EXPECT_THAT(land.stage.heights(32, 5), ElementsAre(20));
    double area[kFaceCount] = {};
    for (const Rect& rect : rects) {
        const int u = (rect.axis() + 1) % 3, v = (rect.axis() + 2) % 3;
        area[rect.face] += (rect.max[u] - rect.min[u]) * (rect.max[v] - rect.min[v]);
    }
    EXPECT_THAT(area, ElementsAre(64 * 64, 0, 0, 64 * 10, 0, 0));
    EXPECT_LE(rects.size(), 9U) << "tops part only where their light differs";
}

TEST(Geometry, WaterLiesAtItsOwnLevelOverItsBed) {
    Land land;
    land.tiles.put(make_tile(
        {4, 0, 0}, [](int x, int) { return x < 128 ? -9 : 8; }, 1));
    land.show();
    EXPECT_THAT(land.stage.heights(10, 10), ElementsAre(2, -8));
    EXPECT_TRUE(land.stage.column(10, 10).front().water);
    EXPECT_THAT(land.stage.heights(200, 10), ElementsAre(9));
    const Rects rects = land.stage.all();
    EXPECT_EQ(std::ranges::count(rects, true, &Rect::water), 8) << "sheets of four cells a side";
}

TEST(Geometry, ReachesTheWorldsCornersAndExtremeHeights) {
    for (const TileKey key : {TileKey{7, -16, -16}, TileKey{7, 15, 15}}) {
        Land land;
        land.tiles.put(make_tile(key, [](int x, int) { return x & 128 ? 31000 : -31000; }));
        land.show(view_from({key.min_x(), 0, key.min_z()}));
        EXPECT_THAT(land.stage.heights(key.min_x(), key.min_z()), ElementsAre(-30999));
        EXPECT_THAT(land.stage.heights(key.min_x() + 2047, key.min_z() + 2047), ElementsAre(31001));
        EXPECT_EQ(count_loose_ends(land.stage.all(), key), 0U);
    }
}

TEST(Coverage, LeavesUnknownSamplesOpenUntilAnAncestorFillsThem) {
    Land land;
    land.tiles.put(with_unknown(make_tile({4, 0, 0}, flat(40)), 17, 1));
    land.tiles.put(with_unknown(make_tile({4, 1, 0}, flat(40)), 0, kCellCount));
    land.show();
    EXPECT_THAT(land.stage.heights(20, 20), IsEmpty());
    EXPECT_THAT(land.stage.heights(300, 20), IsEmpty());
    for (const Rect& rect : land.stage.all()) EXPECT_EQ(rect.face, kUp);

    land.tiles.put(make_tile({7, 0, 0}, flat(10)));
    land.show();
    EXPECT_THAT(land.stage.heights(20, 20), ElementsAre(11));
    EXPECT_THAT(land.stage.heights(300, 20), ElementsAre(11));
    EXPECT_THAT(land.stage.heights(40, 20), ElementsAre(41));
}

TEST(Coverage, ComesOutTheSameInAnyOrderOfArrival) {
    int levels[] = {2, 4, 6, 7};
    do {
        Land land;
        for (const int level : levels) {
            land.tiles.put(make_tile({level, -1, -1}, flat(level * 10)));
            land.show();
            EXPECT_THAT(land.stage.heights(-1, -1), ElementsAre(predicted_top(land.tiles, -1, -1)));
        }
        for (const auto& [x, top] : {std::pair{-64, 21}, {-65, 41}, {-257, 61}, {-1025, 71}})
            EXPECT_THAT(land.stage.heights(x, -1), ElementsAre(top));
        EXPECT_EQ(count_loose_ends(land.stage.all(), {7, -1, -1}), 0U);
    } while (std::next_permutation(std::begin(levels), std::end(levels)));
}

TEST(Coverage, UploadsOnlyWhatChanged) {
    Land land;
    for (int x = 0; x < 6; ++x) land.tiles.put(make_tile({4, x, 0}, flat(0)));
    EXPECT_EQ(land.show(), 6U);
    land.tiles.put(make_tile({4, 2, 0}, flat(0)));
    EXPECT_EQ(land.show(), 0U);
    land.tiles.put(make_tile({4, 0, 0}, flat(-7)));
    EXPECT_EQ(land.show(), 2U) << "itself, and the neighbour that now shows it a riser";
}

TEST(Coverage, CutsOutExactlyANearBlocksFootprint) {
    Land land;
    land.tiles.put(make_tile({7, -1, 0}, flat(7)));
    land.put({-2, 0, 1}, make_ground_block({-2, 0, 1}, flat(7)), Origin::live);
    for (const bool close : {true, false}) {
        land.show(view_from({-20, close ? 20 : 900, 20}));
        for (int i = 0; i < 20 * 20; ++i) {
            const int x = -34 + i % 20, z = 14 + i / 20;
            Rects tops = land.stage.column(x, z);
            std::erase_if(tops, [](const Rect& rect) { return rect.face != kUp; });
            ASSERT_EQ(tops.size(), 1U) << x << ", " << z;
            EXPECT_EQ(tops[0].plane(), 8);
            EXPECT_EQ(tops[0].near, close && x >> 4 == -2 && z >> 4 == 1);
        }
    }
}

TEST(Watertightness, IsMissedWhenAnyInnerFaceIsTakenAway) {
    Land land;
    land.tiles.put(make_tile({2, 0, 0}, [](int x, int z) { return x / 8 == 3 && z / 8 == 3; }));
    land.show();
    const Rects rects = land.stage.all();
    EXPECT_EQ(count_loose_ends(rects, {2, 0, 0}), 0U);
    for (size_t i = 0; i < rects.size(); ++i) {
        if (rects[i].plane() == 1 && rects[i].face == kUp) continue;  // may end on the rim
        Rects holed = rects;
        holed.erase(holed.begin() + i);
        EXPECT_GT(count_loose_ends(holed, {2, 0, 0}), 0U);
    }
}

/// Tiles of any level near one spot, some with unknown samples, come and go over a whole root.
void check_random_mix(uint32_t seed) {
    std::mt19937 random(seed);
    const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    const TileKey root{5 + below(5), below(2) - 1, below(2) - 1};
    const int spot_x = below(root.width()), spot_z = below(root.width());
    const auto near_spot = [&](int level) {
        const auto around = [&](int spot) {
            return std::clamp(spot + below(32 << level) - (16 << level), 0, root.width() - 1);
        };
        return std::pair(root.min_x() + around(spot_x), root.min_z() + around(spot_z));
    };
    const auto random_tile = [&](TileKey key) {
        const int base = below(200) - 100, roughness = 1 + below(3), wet = below(2);
        const auto relief = [&](int, int) { return base + (below(8) ? 0 : below(roughness) * 9); };
        return make_tile(key, relief, wet ? base + 4 : kDry);
    };

    Land land;
    land.tiles.put(random_tile(root));
    std::vector<TileKey> added;
    for (int step = 0; step < 3; ++step) {
        if (!added.empty()) land.tiles.erase(added[below(added.size())]);
        for (int i = below(4); i >= 0; --i) {
            const int level = below(root.level);
            const auto [x, z] = near_spot(level);
            const TilePtr tile = random_tile(added.emplace_back(TileKey::at(level, x, z)));
            land.tiles.put(below(4) ? tile : with_unknown(tile, below(200), below(56)));
        }
        land.show(
            view_from({root.min_x() + root.width() / 2, 200, root.min_z() + root.width() / 2}));
        RC_ASSERT(count_loose_ends(land.stage.all(), root) == 0U);
        for (int i = 0; i < 60; ++i) {
            const auto [x, z] = near_spot(below(root.level));
            Rects faces = land.stage.column(x, z);
            std::erase_if(faces, [](const Rect& rect) { return rect.water; });
            RC_ASSERT(faces.size() == 1U);
            RC_ASSERT(faces[0].face == +kUp);
            RC_ASSERT(faces[0].plane() == predicted_top(land.tiles, x, z));
        }
    }
}

TEST(Watertightness, HoldsForAnyMixOfTiles) {
    test::check_property(
        [] {
            check_random_mix(
                *rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<uint32_t>())));
        },
        200);
}

}  // namespace
}  // namespace goanna::far::fixtures
