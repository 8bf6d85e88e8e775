// Real blocks at every level of detail, and where they meet predicted land.

#include <gmock/gmock.h>

#include "far/rigs.h"
#include "far/tile_change.h"
#include "far/voxel_detail.h"

namespace goanna::far::fixtures {
namespace {

using testing::ElementsAre;
using world::kAir;
using Content = std::function<world::ContentId(Vec3i)>;

bool inside(Vec3i node, Vec3i first, Vec3i last) {
    return node.x >= first.x && node.x <= last.x && node.y >= first.y && node.y <= last.y &&
           node.z >= first.z && node.z <= last.z;
}

world::ContentId ground_at(Vec3i node, int top) {
    return node.y > top ? kAir : node.y == top ? kGrass : kStone;
}

/// Without daylight wherever `dark` says so.
void fill_with_dark(Land& land, Vec3i first, Vec3i last, const Content& content,
                    const std::function<bool(Vec3i)>& dark, Origin origin = Origin::stored) {
    const Vec3i size = last - first + Vec3i{1, 1, 1};
    for (int n = 0; n < size.x * size.y * size.z; ++n) {
        const Vec3i position = first + Vec3i{n % size.x, n / size.x % size.y, n / size.x / size.y};
        auto block = std::make_shared<world::Block>(*make_block(position, content));
        for (int i = 0; i < world::kBlockVolume; ++i) {
            if (dark(position * kBlockSize + Vec3i{i & 15, i >> 4 & 15, i >> 8}))
                block->param1[i] = 0;
        }
        land.put(position, block, origin);
    }
}

/// Shows the blocks around the origin from so far that their cells are of this level.
void show_at_level(Land& land, int level) {
    land.show(view_from({8, 8, -70 * (1 << level)}));
    ASSERT_TRUE(land.stage.patches().contains({level, 0, 0}));
}

class DetailSelection : public testing::Test {
protected:
    DetailSelection() { land.put({}, make_ground_block({}, flat(5)), Origin::live); }

    bool is_near(glm::vec3 eye, int height = 1000, float fov = 90) {
        View view = view_from(eye, height, fov);
        view.direction = glm::normalize(glm::vec3(8) - eye);
        land.near.select(view, land.detail);
        return land.near.near_block({}) != nullptr;
    }

    Land land;
};

// At 1,000 lines and 90 degrees, a node covers five pixels at 100 nodes.
TEST_F(DetailSelection, EndsAtFivePixelsAndBeginsFartherIn) {
    EXPECT_FALSE(is_near({8, 8, -95}));
    EXPECT_TRUE(is_near({8, 8, -89}));
    EXPECT_TRUE(is_near({8, 8, -99}));
    EXPECT_FALSE(is_near({8, 8, -101}));
    EXPECT_FALSE(is_near({8, 8, -99}));
}

TEST_F(DetailSelection, KeepsNoCylinderUnderAHighFlier) {
    EXPECT_TRUE(is_near({8, 16 + 85, 8}));
    EXPECT_FALSE(is_near({8, 16 + 101, 8}));
    EXPECT_FALSE(is_near({8, 16 + 70, -70}));
}

TEST_F(DetailSelection, ReachesFartherInALargerWindowOrANarrowerView) {
    EXPECT_FALSE(is_near({8, 8, -170}));
    EXPECT_TRUE(is_near({8, 8, -170}, 2000));
    EXPECT_FALSE(is_near({8, 8, -170}));
    EXPECT_TRUE(is_near({8, 8, -170}, 1000, 30));
}

TEST_F(DetailSelection, StopsAtTheConfiguredDistance) {
    land.detail.near_distance = 50;
    EXPECT_TRUE(is_near({8, 8, -40}, 4000, 10));
    EXPECT_FALSE(is_near({8, 8, -51}, 4000, 10));
}

TEST_F(DetailSelection, DoesNotFlickerBetweenVoxelLevels) {
    const auto level_from = [&](float distance) {
        land.show(view_from({8, 8, -distance}, 1000, 90));
        return land.stage.patches().begin()->first.level;
    };
    EXPECT_EQ(level_from(410), 3);
    EXPECT_EQ(level_from(390), 2);
    EXPECT_EQ(level_from(410), 2);
    EXPECT_EQ(level_from(450), 3);
}

TEST(LodChain, RepeatsTheMiddleColumnAndRemembersTheRest) {
    const BlockLodPtr lod = lod_of(*make_ground_block({}, [](int x, int) { return x; }));
    const auto up_to = [](int y) { return (2 << y) - 1; };
    for (int level = 1; level <= 4; ++level) {
        const int step = 1 << level;
        for (int x = 0; x < kBlockSize; x += step) {
            const LodColumn& cell = lod->at(level, x - 32, -3);
            EXPECT_EQ(cell.solid, up_to(x + step / 2));
            EXPECT_EQ(cell.any, up_to(x + step - 1));
            EXPECT_EQ(cell.full, up_to(x));
            EXPECT_EQ(lod->palette[cell.top].top, kGrassColour);
        }
    }
    const BlockLod coarse = lod->coarsened(3);
    EXPECT_EQ(coarse.at(1, 9, 9), lod->at(3, 9, 9));
    EXPECT_EQ(coarse.at(4, 9, 9), lod->at(4, 9, 9));
    EXPECT_LT(coarse.bytes(), lod->bytes());
}

TEST(LodChain, OfAUniformBlockIsOneCell) {
    const BlockLodPtr air = lod_of(*make_ground_block({0, 1, 0}, flat(0)));
    const BlockLodPtr rock = lod_of(*make_ground_block({0, -1, 0}, flat(0)));
    EXPECT_EQ(air->columns.size(), 1U);
    EXPECT_TRUE(air->empty());
    EXPECT_EQ(rock->columns.size(), 1U);
    EXPECT_FALSE(rock->empty());
}

/// The voxel level, and whether a tile predicts ground at Y = 4.
class Voxels : public testing::TestWithParam<std::tuple<int, bool>> {
protected:
    Voxels() {
        for (int i = 0; i < 4 && predicted; ++i)
            land.tiles.put(make_tile({7, -(i & 1), -(i >> 1)}, flat(4)));
    }
    void show() { show_at_level(land, level); }

    const int level = std::get<0>(GetParam());
    const bool predicted = std::get<1>(GetParam());
    Land land;
};
INSTANTIATE_TEST_SUITE_P(, Voxels, testing::Combine(testing::Range(1, 5), testing::Bool()));

TEST_P(Voxels, GroundHasNoBuriedBoxes) {
    const auto cave = [](Vec3i node) { return inside(node, {2, -20, 2}, {29, -12, 13}); };
    fill_with_dark(
        land, {0, -2, 0}, {1, 0, 0},
        [&](Vec3i node) { return cave(node) ? kAir : ground_at(node, 4); }, cave);
    show();
    EXPECT_THAT(land.stage.heights(8, 8), ElementsAre(5));
    for (const Rect& rect : land.stage.all()) EXPECT_EQ(rect.min[1], 5);
}

TEST_P(Voxels, GroundStaysBelowWater) {
    land.fill({0, -1, 0}, {0, 0, 0},
              [](Vec3i node) { return node.y > -9 && node.y <= 2 ? kWater : ground_at(node, -9); });
    show();
    ASSERT_THAT(land.stage.heights(8, 8), ElementsAre(3, -8));
    EXPECT_TRUE(land.stage.column(8, 8)[0].water);
    EXPECT_FALSE(land.stage.column(8, 8)[1].water);
}

TEST_P(Voxels, APredictionSharpensASummaryButNotAStoredBlock) {
    const auto content = [](Vec3i node) { return ground_at(node, 6); };
    land.fill({0, 0, 0}, {0, 0, 0}, content, Origin::summary);
    land.fill({1, 0, 0}, {1, 0, 0}, content, Origin::stored);
    show();
    EXPECT_THAT(land.stage.heights(8, 8), ElementsAre(predicted ? 5 : 7));
    EXPECT_THAT(land.stage.heights(24, 8), ElementsAre(7));
}

TEST_P(Voxels, WaterWhoseBedWasNeverSentIsClosedBelow) {
    land.fill({0, 0, 0}, {0, 0, 0}, [](Vec3i node) { return node.y <= 9 ? kWater : kAir; });
    show();
    EXPECT_THAT(land.stage.heights(8, 8), ElementsAre(10, 0));
}

TEST_P(Voxels, AFloatingSlabHasSkyBeneathAndAllItsSides) {
    const auto content = [](Vec3i node) {
        return node.y == 68 || node.y == 69 ? kStone : ground_at(node, 4);
    };
    land.fill({0, 0, 0}, {0, 0, 0}, content);
    land.fill({0, 4, 0}, {0, 4, 0}, content);
    show();
    EXPECT_THAT(land.stage.heights(8, 8), ElementsAre(70, 68, 5));
    const Rects rects = land.stage.all();
    for (const Face face : {kEast, kWest, kNorth, kSouth}) {
        const glm::vec3 out(kFaceNormals[face].x, 0, kFaceNormals[face].z);
        EXPECT_FALSE(cast(rects, glm::vec3(8, 40, 8) + out * 99.F, -out));
        const std::optional<Hit> hit = cast(rects, glm::vec3(8, 69, 8) + out * 99.F, -out);
        EXPECT_TRUE(hit && hit->front && hit->distance == 91);
    }
}

TEST_P(Voxels, TheDarkUnderAWideSlabStaysOpen) {
    fill_with_dark(
        land, {0, 0, 0}, {2, 3, 0},
        [](Vec3i node) { return node.y >= 48 && node.y < 52 ? kStone : ground_at(node, 4); },
        [](Vec3i node) { return node.y < 48; });
    show();
    EXPECT_THAT(land.stage.heights(24, 8), ElementsAre(52, 48, 5));
    EXPECT_FALSE(cast(land.stage.all(), {24, 30, -99}, {0, 0, 1}));
}

TEST_P(Voxels, ACrownKeepsItsColourAboveTheGround) {
    land.fill({}, {}, [](Vec3i node) {
        return inside(node, {4, 10, 4}, {12, 13, 12}) ? kLeaves : ground_at(node, 4);
    });
    show();
    const Rects faces = land.stage.column(8, 8);
    ASSERT_THAT(land.stage.heights(8, 8), ElementsAre(14, 10, 5));
    EXPECT_EQ(faces[0].colour, multiply(kLeafColour, kCrownShade));
    EXPECT_EQ(faces[2].colour, kGrassColour);
}

TEST_P(Voxels, LightCarriesOverByDayAndByNight) {
    for (const int ground : {4, 15}) {
        for (const int y : {0, 1}) {
            auto block =
                std::make_shared<world::Block>(*make_ground_block({0, y, 0}, flat(ground)));
            for (uint8_t& light : block->param1) light = light ? 0x9d : 0;
            land.put({0, y, 0}, block);
        }
        show();
        EXPECT_EQ(land.stage.column(8, 8).at(0).light, 0x9d) << ground;
    }
}

TEST_P(Voxels, AThinTowerKeepsItsHeight) {
    land.fill({0, 0, 0}, {0, 2, 0}, [](Vec3i node) {
        return inside(node, {2, 5, 2}, {4, 34, 4}) ? kStone : ground_at(node, 4);
    });
    show();
    EXPECT_THAT(land.stage.heights(3, 3), ElementsAre(35));
}

TEST(Shells, AreGroundWithNoUnderside) {
    Land land;
    const auto skin = [](Vec3i node) {
        return node.y / 4 == (node.x < 16 ? 9 : 2) ? kGrass : kAir;
    };
    land.fill({0, 0, 0}, {1, 2, 0}, skin, Origin::shell);
    show_at_level(land, 2);
    EXPECT_THAT(land.stage.heights(8, 8), ElementsAre(40));
    EXPECT_THAT(land.stage.heights(24, 8), ElementsAre(12));
    const std::optional<Hit> cliff = cast(land.stage.all(), {99, 20, 9}, {-1, 0, 0});
    EXPECT_TRUE(cliff && cliff->front && cliff->rect.plane() == 16);
}

TEST(Frontier, AFloatingSlabKeepsItsSideBesideFinerPatchesThatCoverPartOfTheEdge) {
    Land land;
    const auto slab = [](Vec3i node) { return node.y == 4 || node.y == 5 ? kStone : kAir; };
    BlockLod coarse = *lod_of(*make_block({}, slab));
    coarse.finest = 2;
    land.voxels.put({3, 0, 3}, Origin::stored, std::make_shared<BlockLod>(coarse));
    land.fill({4, 0, 0}, {4, 0, 0}, slab);
    land.show(view_from({64, 20, 0}));
    ASSERT_EQ(land.stage.patches().size(), 2U);
    const std::optional<Hit> hit = cast(land.stage.all(), {99, 5, 57}, {-1, 0, 0});
    EXPECT_TRUE(hit && hit->front);
}

/// How far the prediction lies above the real ground.
class Boundaries : public testing::TestWithParam<int> {
protected:
    void predict(const Relief& relief, int sea_level = kDry) {
        const auto wrong = [&](int x, int z) { return relief(x, z) + GetParam(); };
        for (int i = 0; i < 4; ++i) {
            land.tiles.put(make_tile({7, -(i & 1), -(i >> 1)}, wrong, sea_level));
            if (i > 0) land.tiles.put(make_tile({2, -(i & 1), -(i >> 1)}, wrong, sea_level));
        }
    }

    /// No far face may cut through the open box between two corners.
    void expect_no_far_face_in(glm::vec3 min, glm::vec3 max) {
        land.show(view_from((min + max) / 2.F));
        ASSERT_GT(land.stage.block_count(), 0U);
        for (const Rect& rect : land.stage.all()) {
            bool cuts = !rect.near;
            for (int axis = 0; axis < 3; ++axis)
                cuts &= rect.min[axis] < max[axis] && rect.max[axis] > min[axis];
            EXPECT_FALSE(cuts) << "face " << rect.face << " in plane " << rect.plane();
        }
    }

    Land land;
};
INSTANTIATE_TEST_SUITE_P(, Boundaries, testing::Values(-45, -7, 0, 7, 45));

TEST_P(Boundaries, AreClosedAroundAnyMixOfNearStoredAndMissingBlocks) {
    const Relief hills = [](int x, int z) {
        return static_cast<int>(13 * std::sin(x * 0.11) + 9 * std::cos(z * 0.17 + x * 0.05));
    };
    predict(hills);
    std::mt19937 random(GetParam());
    for (int i = 0; i < 64; ++i) {
        const Vec3i position{i % 4 - 2, i / 4 % 4 - 2, i / 16 - 2};
        const int fate = random() % 4;
        if (fate == 0) continue;
        land.put(position, make_ground_block(position, hills),
                 fate == 1 ? Origin::stored : Origin::live);
    }
    land.show(view_from({0, 40, 0}));
    ASSERT_GT(land.stage.block_count(), 15U);

    // Rays from the sky, and then on from where each lands, to look under overhangs too.
    const Rects rects = land.stage.all();
    std::uniform_real_distribution<float> spread(-1, 1);
    for (int ray = 0; ray < 400; ++ray) {
        glm::vec3 from(40 * spread(random), 90, 40 * spread(random));
        glm::vec3 along(0.2F * spread(random), -1, 0.2F * spread(random));
        for (int bounce = 0; bounce < 3; ++bounce) {
            const std::optional<Hit> hit = cast(rects, from, along);
            ASSERT_TRUE(hit && hit->front)
                << "from " << from.x << ", " << from.y << ", " << from.z << " along " << along.x
                << ", " << along.y << ", " << along.z;
            from += along * hit->distance * 0.9F;
            along = {spread(random), -0.3F, spread(random)};
        }
    }
}

TEST_P(Boundaries, KeepFarFacesOutOfANearCave) {
    predict(flat(10));
    const auto cave = [](Vec3i node) { return inside(node, {-12, -24, -12}, {11, 3, 11}); };
    fill_with_dark(
        land, {-1, -2, -1}, {0, 0, 0},
        [&](Vec3i node) { return cave(node) ? kAir : ground_at(node, 10); }, cave, Origin::live);
    expect_no_far_face_in({-12, -24, -12}, {12, 4, 12});
}

TEST_P(Boundaries, KeepFarFacesFromUnderANearArch) {
    predict(flat(-4));
    const auto arch = [](Vec3i node) {
        const bool stone = inside(node, {-14, -3, -3}, {13, 22, 2});
        return stone && !inside(node, {-10, -3, -3}, {9, 19, 2}) ? kStone : ground_at(node, -4);
    };
    land.fill({-1, -1, -1}, {0, 1, 0}, arch, Origin::live);
    expect_no_far_face_in({-10, -3, -16}, {10, 20, 16});
}

TEST_P(Boundaries, KeepFarFacesOutOfNearWater) {
    predict(flat(-20), 1);
    const auto sea = [](Vec3i node) {
        return node.y > -20 && node.y <= 1 ? kWater : ground_at(node, -20);
    };
    land.fill({-1, -2, -1}, {0, 0, 0}, sea, Origin::live);
    expect_no_far_face_in({-16, -19, -16}, {16, 3, 16});
    for (const Rect& rect : land.stage.all())
        EXPECT_FALSE(rect.water && rect.face != kUp) << "a wall of water in plane " << rect.plane();
}

TEST(Rounds, ThatAreObsoleteShowNothingAndLoseNoWork) {
    Land land;
    land.tiles.put(make_tile({7, 0, 0}, flat(5)));
    land.put({}, make_ground_block({}, flat(9)), Origin::live);
    const std::shared_ptr<Round> round = land.plan(view_from({8, 20, 8}));
    round->obsolete = true;
    EXPECT_EQ(land.finish(round), 0U);
    land.show(view_from({8, 20, 8}));
    EXPECT_TRUE(land.stage.column(8, 8).at(0).near);
    EXPECT_THAT(land.stage.heights(40, 8), ElementsAre(6));
}

/// A round for the first tile is planned, but none of its jobs has run.
class RoundUnderWay : public testing::Test, protected Connection {
protected:
    struct Recorder : ModelStage {
        size_t prepared = 0;
        using ModelStage::prepare;
        void prepare(const PatchChange& change) override {
            ++prepared;
            ModelStage::prepare(change);
        }
    };

    RoundUnderWay() {
        hear(options_for(2000));
        frame(stage);
        hear(surface_reply(*make_tile(take_requests().at(0), flat(5))));
        tick();
    }

    void tick() {
        update();
        workers.run(workers.jobs.size() - 1);
    }

    size_t patches_prepared() {
        frame(stage);
        return stage.prepared;
    }

    Recorder stage;
};

TEST_F(RoundUnderWay, IsShownAfterAnOrdinaryMove) {
    view.eye.x += 50;
    tick();
    EXPECT_EQ(patches_prepared(), 1U);
}

TEST_F(RoundUnderWay, IsDroppedAfterATeleport) {
    view.eye.x += 20000;
    tick();
    EXPECT_EQ(patches_prepared(), 0U);
}

TEST_F(RoundUnderWay, IsDroppedOnceANewRevisionHasItsHorizon) {
    const std::string newer(40, 'f');
    take_requests();
    hear(options_for(2000, newer));
    tick();
    size_t answered = 0;
    for (const TileKey key : take_requests()) {
        if (key.level != kHorizonLevel) continue;
        hear(surface_reply(*make_tile(key, flat(9)), newer));
        ++answered;
    }
    tick();
    EXPECT_EQ(patches_prepared(), answered);
    for (const Rect& rect : stage.all()) EXPECT_EQ(rect.plane(), 10);
}

TEST(Publications, ThatSwapInOneFrameJoinTheirNotes) {
    Connection connection;
    ModelStage stage;
    for (const bool edit : {true, false}) {
        connection.terrain.put_block({}, make_ground_block({}, flat(edit ? 3 : 9)), edit);
        connection.update();
        connection.workers.run_all();
    }
    const auto notes = connection.terrain.publish(stage, [] { return true; });
    EXPECT_TRUE(notes && notes->urgent && notes->has_news);
    EXPECT_EQ(stage.heights(8, 8).at(0), 10);
}

ShadeMap shade_of(const Relief& relief, glm::vec3 to_light) {
    Land land;
    for (const TileKey key : keys_within(4, view_from({}), 800))
        land.tiles.put(make_tile(key, relief));
    land.show();
    return build_shade_map(land.composer.fields(), {}, glm::normalize(to_light));
}

TEST(Shade, FallsOnTheSideOfARidgeAwayFromTheSun) {
    for (const Face face : {kEast, kWest, kNorth, kSouth}) {
        const Vec3i sun = kFaceNormals[face];
        const auto ridge = [&](int x, int z) { return std::max(0, 100 - std::abs(sun.x ? x : z)); };
        const ShadeMap map = shade_of(ridge, {sun.x, 0.4F, sun.z});
        const auto sun_at = [&](int towards) {
            return map.at(0, sun.x * towards, sun.z * towards).sun;
        };
        EXPECT_GT(sun_at(150), 240);
        EXPECT_GT(sun_at(50), 240);
        EXPECT_LT(sun_at(-150), 15);
        EXPECT_GT(sun_at(-330), 240) << "the shadow is 250 nodes long";
    }
}

TEST(Shade, HidesSomeSkyFromAValley) {
    const auto valley = [](int x, int) { return std::min(std::abs(x), 120); };
    const ShadeMap map = shade_of(valley, {0, 1, 0});
    EXPECT_LT(map.at(0, 0, 0).sky + 40, map.at(0, 340, 0).sky);
    EXPECT_GT(map.at(0, 0, 0).sun, 240);
}

TEST(Shade, LeavesLandSmallerThanACoarseTexelInTheSun) {
    const auto field =
        std::make_shared<Field>(build_field({{1, 0, 0}, {make_tile({1, 0, 0}, flat(8))}}));
    const ShadeMap map = build_shade_map({field}, {16, 20, 16}, {0.8F, 0.6F, 0});
    EXPECT_EQ(map.at(0, 16, 16).sun, 255);
}

TEST(ChangedTile, DisprovesOnlyStoredBlocksThatStillShowTheOldGround) {
    const Relief before = [](int, int) { return 5; };
    const Relief after = [](int, int) { return 9; };
    VoxelMap voxels;
    voxels.put({0, 0, 0}, Origin::stored, lod_of(*make_ground_block({0, 0, 0}, before)));
    voxels.put({1, 0, 0}, Origin::stored, lod_of(*make_ground_block({1, 0, 0}, after)));
    voxels.put({2, 0, 0}, Origin::live, lod_of(*make_ground_block({2, 0, 0}, before)));
    const TilePtr low = make_tile({2, 0, 0}, before), high = make_tile({2, 0, 0}, after);
    EXPECT_THAT(contradicted_blocks(*low, *high, voxels), ElementsAre(Vec3i{0, 0, 0}));
    EXPECT_THAT(contradicted_blocks(*high, *low, voxels), ElementsAre(Vec3i{1, 0, 0}));
    EXPECT_THAT(contradicted_blocks(*low, *low, voxels), ElementsAre());
}

TEST(ChangedTile, MayBeAsTallAsTheWorld) {
    VoxelMap voxels;
    voxels.put({0, -1900, 0}, Origin::stored, lod_of(*make_ground_block({0, -1900, 0}, flat(5))));
    voxels.put({0, 1900, 0}, Origin::stored, lod_of(*make_ground_block({0, 1900, 0}, flat(5))));
    const TilePtr low = make_tile({2, 0, 0}, flat(-32767));
    const TilePtr high = make_tile({2, 0, 0}, flat(32767));
    EXPECT_THAT(contradicted_blocks(*low, *high, voxels), ElementsAre(Vec3i{0, 1900, 0}));
    EXPECT_THAT(contradicted_blocks(*high, *low, voxels), ElementsAre(Vec3i{0, -1900, 0}));

    Tile built = *low;
    built.cover.assign(kCellCount, Cover{.bottom = -32767, .top = 32767, .material = 2});
    EXPECT_THAT(contradicted_blocks(*low, built, voxels), ElementsAre(Vec3i{0, 1900, 0}));
    EXPECT_THAT(contradicted_blocks(built, *low, voxels), ElementsAre(Vec3i{0, -1900, 0}));
}

}  // namespace
}  // namespace goanna::far::fixtures
