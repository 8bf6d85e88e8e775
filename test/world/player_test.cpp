// The figures follow from Luanti's default settings: 30 nodes/s^2 on the ground, a gravity of 19.62
// and a jump of 6.5 nodes/s.

#include <gtest/gtest.h>

#include "world/player_body.h"
#include "world/pointing.h"

namespace goanna::world {
namespace {

constexpr glm::vec2 kNorthwards{0, 1};

NodeDef shaped(Boxes boxes, Param2Type param2 = Param2Type::none) {
    NodeDef def{.name = "shaped", .param2_type = param2, .draw_type = DrawType::nodebox};
    def.node_box = def.selection_box = {NodeBox::Type::fixed, std::move(boxes)};
    return def;
}

const Box kSlab{{-0.5, -0.5, -0.5}, {0.5, 0, 0.5}}, kRiser{{-0.5, 0, 0}, {0.5, 0.5, 0.5}};

/// Air from -16 to 31 on each axis, with a floor whose top is at -0.5.
class PlayerTest : public testing::Test {
protected:
    PlayerTest() {
        const auto air = std::make_shared<Block>();
        air->content.fill(kAir);
        for (int i = 0; i < 27; ++i) map.put({i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1}, air);
        lay_floor({.name = "stone"});
        body.place({0, -0.5, 0});
        run({}, 0.05);
    }

    void fill(Vec3i low, Vec3i high, const NodeDef& def, uint8_t param2 = 0) {
        const ContentId content = defs.add(def);
        for (int z = low.z; z <= high.z; ++z) {
            for (int y = low.y; y <= high.y; ++y) {
                for (int x = low.x; x <= high.x; ++x)
                    map.set_node({x, y, z}, {content, 0, param2}, defs);
            }
        }
    }
    void put(Vec3i at, const NodeDef& def, uint8_t param2 = 0) { fill(at, at, def, param2); }
    void lay_floor(const NodeDef& def) { fill({-1, -1, -1}, {1, -1, 20}, def); }

    void run(const Intent& intent, double seconds, int frames_per_second = 100) {
        for (long frame = std::lround(seconds * frames_per_second); frame > 0; --frame) {
            damage +=
                body.advance(intent, 1.0 / frames_per_second, {map, defs, solids, true, open_above})
                    .fall_damage;
            highest = std::max(highest, body.feet().y + 0.5);
        }
    }

    int damage_of_fall(double height) {
        damage = 0;
        body.place({0, height - 0.5, 0});
        run({}, 2);
        return damage;
    }

    Pointed look(glm::dvec3 from, glm::dvec3 direction, double range = 4) {
        return point({from, direction, range}, item, map, defs, objects);
    }

    Map map;
    NodeDefs defs;
    PlayerBody body;
    std::vector<Aabb> solids;
    double open_above = HUGE_VAL;
    std::vector<const Object*> objects;
    ItemDef item;
    int damage = 0;
    double highest = 0;
};

TEST_F(PlayerTest, WalksCrouchesAndRuns) {
    run({kNorthwards}, 0.1);
    EXPECT_NEAR(body.velocity().z, 3, 1e-4);
    run({.heading = kNorthwards, .fast = true}, 0.5);
    EXPECT_FLOAT_EQ(body.velocity().z, 4);
    run({.heading = kNorthwards, .sneak = true}, 0.5);
    EXPECT_FLOAT_EQ(body.velocity().z, 1.35F);
    run({.heading = kNorthwards, .aux1 = true, .fast = true}, 0.3);
    EXPECT_FLOAT_EQ(body.velocity().z, 20);
}

TEST_F(PlayerTest, JumpsAsHighAsTheRulesSay) {
    run({.jump = true}, 2);
    EXPECT_NEAR(highest, 6.5 * 6.5 / (2 * 19.62), 0.002);
    run({}, 1);
    body.overrides = {.jump = 2, .gravity = 2};
    run({.jump = true}, 1);
    EXPECT_NEAR(highest, 13.0 * 13 / (4 * 19.62), 0.002);
}

TEST_F(PlayerTest, MovesAlikeAtAnyFrameRate) {
    put({0, 0, 3}, shaped({kSlab}));
    put({0, 0, 6}, {});
    const PlayerBody start = body;
    std::vector<glm::dvec3> ends;
    for (const int rate : {10, 60, 200}) {
        body = start;
        run({kNorthwards}, 1.5, rate);
        run({.heading = kNorthwards, .jump = true}, 1.3, rate);
        ends.push_back(body.feet());
    }
    EXPECT_GT(ends[0].z, 8);
    EXPECT_EQ(ends[0], ends[1]);
    EXPECT_EQ(ends[0], ends[2]);
}

TEST_F(PlayerTest, JumpsForATapShorterThanATick) {
    run({.jump = true}, 0.002, 500);
    run({}, 1, 500);
    EXPECT_GT(highest, 1);
}

TEST_F(PlayerTest, TakesStairsOnlyFromTheFront) {
    put({0, 0, 2}, shaped({kSlab, kRiser}, Param2Type::facedir), 0);
    put({0, 0, 6}, shaped({kSlab, kRiser}, Param2Type::facedir), 2);
    run({kNorthwards}, 3);
    EXPECT_NEAR(highest, 1, 1e-6);
    EXPECT_NEAR(body.feet().z, 5.2, 1e-6);
}

TEST_F(PlayerTest, TakesNoStepUnderACeiling) {
    put({0, 0, 2}, shaped({kSlab}));
    put({0, 2, 2}, {});
    run({kNorthwards}, 1);
    EXPECT_NEAR(body.feet().z, 1.2, 1e-6);
}

TEST_F(PlayerTest, SneaksToTheEdgeAndCanJumpThere) {
    const Intent sneak{.heading = {1, 0}, .sneak = true};
    run(sneak, 3);
    EXPECT_NEAR(body.feet().x, 1.5 + 0.49 * 0.6, 1e-6);
    EXPECT_TRUE(body.on_ground());
    run({.jump = true, .sneak = true}, 0.1);
    run({.sneak = true}, 1);
    EXPECT_GT(highest, 1);
    body.overrides.sneak = false;
    run(sneak, 1);
    EXPECT_LT(body.feet().y, -2);
}

TEST_F(PlayerTest, ClimbsAndHangsOnLadders) {
    NodeDef ladder{.walkable = false, .climbable = true};
    fill({0, 0, 0}, {0, 9, 0}, ladder);
    run({}, 0.1);
    run({.jump = true}, 1);
    EXPECT_FLOAT_EQ(body.velocity().y, 3);
    run({}, 1);
    EXPECT_EQ(body.velocity().y, 0);
    ladder.groups["disable_descend"] = 1;
    fill({0, 0, 0}, {0, 9, 0}, ladder);
    run({}, 0.1);
    run({.sneak = true}, 1);
    EXPECT_GT(body.feet().y, 2);
}

TEST_F(PlayerTest, SwimsAgainstResistance) {
    fill({0, 0, 0}, {0, 9, 5},
         {.walkable = false, .move_resistance = 1, .liquid_move_physics = true});
    run({}, 0.1);
    // Each tick adds 0.3 nodes/s and then takes a tenth.
    run({.jump = true}, 1);
    EXPECT_NEAR(body.velocity().y, 2.7, 0.01);
    run({}, 1);
    const double before = body.feet().y;
    run({}, 1);
    EXPECT_NEAR(before - body.feet().y, 0.1, 0.01);
}

TEST_F(PlayerTest, SlidesOnIceAndSticksToGlue) {
    lay_floor({.groups = {{"slippery", 3}, {"disable_jump", 1}}});
    run({}, 0.05);
    body.push({0, 0, 4});
    run({.jump = true}, 2);
    EXPECT_NEAR(body.feet().z, 4.0 * 4 / (2 * 30.0 / 7), 0.03);
    EXPECT_EQ(highest, 0);
}

TEST_F(PlayerTest, Bounces) {
    lay_floor({.groups = {{"bouncy", 50}}});
    body.place({0, 3.5, 0});
    run({}, 0.65);
    highest = 0;
    run({}, 1);
    EXPECT_NEAR(highest, 1, 0.02);
}

TEST_F(PlayerTest, IsHurtByFallsPastFourteenNodesASecond) {
    EXPECT_EQ(damage_of_fall(5), 0);
    EXPECT_EQ(damage_of_fall(10), 6);
    body.fall_damage_percent = 100;
    EXPECT_EQ(damage_of_fall(10), 26);
    lay_floor({.groups = {{"fall_damage_add_percent", -100}}});
    EXPECT_EQ(damage_of_fall(10), 0);
}

TEST_F(PlayerTest, IsStoppedByObjects) {
    solids = {{{-1, -0.5, 2}, {1, 1, 3}}};
    run({kNorthwards}, 1);
    EXPECT_NEAR(body.feet().z, 1.7, 1e-6);
}

TEST_F(PlayerTest, FliesThroughMissingLandOnlyWithLeave) {
    body.rules.speed_fast = 200;
    body.place({0, 100, 0});
    run({}, 1);
    EXPECT_EQ(body.feet().y, 100);
    body.place({0, 5, 0});
    run({.heading = kNorthwards, .fly = true, .fast = true}, 3);
    EXPECT_NEAR(body.feet().z, 31.2, 1e-6);
    run({.heading = kNorthwards, .fly = true, .fast = true, .outruns_land = true}, 3);
    EXPECT_GT(body.feet().z, 300);
}

TEST_F(PlayerTest, FliesOverFarLandButNotThroughWhatTurnsOutToBeThere) {
    open_above = 2;
    body.place({0, 5, 0});
    run({.heading = kNorthwards, .fly = true, .fast = true}, 4);
    run({.sneak = true, .fly = true}, 3);
    EXPECT_GT(body.feet().z, 70);
    EXPECT_NEAR(body.feet().y, 2.5, 1e-6);

    const auto air = std::make_shared<Block>();
    air->content.fill(kAir);
    for (const int x : {-1, 0}) map.put({x, 0, 3}, air);
    put({0, 6, 55}, {});
    run({.fly = true}, 0.01);
    EXPECT_NEAR(body.feet().z, 53.95, 0.26);
}

TEST_F(PlayerTest, AutojumpsOntoAStepButNotAtAWall) {
    fill({0, 0, 2}, {0, 0, 9}, {});
    fill({0, 1, 6}, {0, 2, 6}, {});
    run({.heading = kNorthwards, .autojump = true}, 3);
    highest = 0;
    run({.heading = kNorthwards, .autojump = true}, 1);
    EXPECT_NEAR(body.feet().z, 5.2, 1e-6);
    EXPECT_NEAR(highest, 1, 1e-6);
}

TEST_F(PlayerTest, FollowsThePitchInFlightAloneAndNoFasterWithJump) {
    Intent intent{.heading = kNorthwards, .pitched_heading = glm::vec3(0, 0.8, 0.6)};
    run(intent, 0.5);
    EXPECT_EQ(body.velocity(), glm::vec3(0, 0, 4));
    intent.fly = true;
    run(intent, 0.5);
    EXPECT_NEAR(body.velocity().y, 3.2, 1e-4);
    intent.jump = true;
    run(intent, 0.5);
    EXPECT_NEAR(body.velocity().y, 4, 1e-4);
}

TEST_F(PlayerTest, NeedsNoclipToFlyThroughAWall) {
    put({0, 1, 15}, {});
    body.rules.speed_fast = 400;
    body.set_velocity({0, 0, 400});
    run({.heading = kNorthwards, .fly = true, .fast = true}, 1);
    EXPECT_NEAR(body.feet().z, 14.2, 1e-6);
    run({.heading = kNorthwards, .fly = true, .noclip = true}, 1);
    EXPECT_GT(body.feet().z, 17);
}

TEST_F(PlayerTest, SurvivesAbsurdRules) {
    body.overrides = {.speed = 3e38F, .jump = 3e38F, .gravity = 3e38F};
    run({.heading = kNorthwards, .jump = true}, 0.2);
    EXPECT_TRUE(std::isfinite(body.feet().x + body.feet().y + body.feet().z));
}

TEST_F(PlayerTest, PointsAtSelectionBoxesWithinRange) {
    put({0, 0, 2}, shaped({kSlab}));
    put({0, 0, 4}, {});
    EXPECT_EQ(look({0, -0.1, 0}, {0, 0, 1}).above, (Vec3i{0, 0, 1}));
    EXPECT_EQ(look({0, 0.1, 0}, {0, 0, 1}, 3.51).under, (Vec3i{0, 0, 4}));
    EXPECT_EQ(look({0, 0.1, 0}, {0, 0, 1}, 3.49).kind, Pointed::Kind::nothing);
    EXPECT_EQ(look({0, 2, 2}, {0, -1, 0}).above, (Vec3i{0, 1, 2}));

    put({0, 4, 2}, shaped({{{-0.5, -0.5, -0.5}, {0.5, 1.5, 0.5}}}));
    const Pointed door = look({0, 5, 0}, {0, 0, 1});
    EXPECT_EQ(door.under, (Vec3i{0, 4, 2}));
    EXPECT_EQ(door.above, (Vec3i{0, 5, 1}));
}

TEST_F(PlayerTest, PointsAsTheItemSays) {
    put({0, 0, 1},
        {.groups = {{"wet", 1}}, .pointable = Pointable::no, .liquid_type = LiquidType::source});
    put({0, 0, 2}, {});
    EXPECT_EQ(look({}, {0, 0, 1}).under.z, 2);
    item.liquids_pointable = true;
    EXPECT_EQ(look({}, {0, 0, 1}).under.z, 1);
    item.pointabilities.nodes.groups["wet"] = Pointable::blocking;
    EXPECT_EQ(look({}, {0, 0, 1}).kind, Pointed::Kind::nothing);
}

TEST_F(PlayerTest, PointsAtObjectsInFrontOfNodes) {
    put({0, 0, 2}, {});
    Object cow{.id = 7, .position = {0, 0, 2.2}};
    objects = {&cow};
    EXPECT_EQ(look({}, {0, 0, 1}).object, 7);
    cow.position.z = 2.4;
    EXPECT_EQ(look({}, {0, 0, 1}).kind, Pointed::Kind::node);
}

TEST_F(PlayerTest, PredictsPlacement) {
    using Outcome = Placement::Outcome;
    defs.add({.name = "torch",
              .groups = {{"attached_node", 1}},
              .param2_type = Param2Type::colour_wallmounted});
    item.placement_prediction = "torch";
    const ItemStack stack{"torch", 1, 0, {{"palette_index", "16"}}};
    const auto place = [&](bool sneaking = false) {
        return predict_placement(look({}, {0, 0, 1}), stack, item, {{}, sneaking}, map, defs);
    };
    put({0, 0, 2}, {.rightclickable = true});
    EXPECT_EQ(place().outcome, Outcome::unknown);
    EXPECT_EQ(place(true).position, (Vec3i{0, 0, 1}));
    EXPECT_EQ(place(true).node.param2, 16 + 4);
    put({0, 0, 2}, {.walkable = false});
    EXPECT_EQ(place().outcome, Outcome::failed);
    put({0, 0, 3}, {});
    put({0, 0, 2}, {.walkable = false, .buildable_to = true});
    EXPECT_EQ(place().position, (Vec3i{0, 0, 2}));
}

}  // namespace
}  // namespace goanna::world
