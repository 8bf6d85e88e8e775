#include "world/objects.h"

#include <gtest/gtest.h>

#include <glm/geometric.hpp>

#include "base/bytes.h"
#include "base/error.h"
#include "support/property.h"
#include "world/object_commands.h"

namespace goanna::world {
namespace {

using W = ByteWriter;

std::string vec(glm::vec3 v) {
    return W().f32(v.x).f32(v.y).f32(v.z).take();
}

/// As Luanti 5.6 sends them.
std::string properties(bool physical = false, float size = 1, bool faces_movement = false) {
    const std::string box = vec(glm::vec3(-0.5F)) + vec(glm::vec3(0.5F));
    W w;
    w.u8(0).u8(4).u16(20).u8(physical).f32(0).bytes(box).bytes(box).u8(1).str("cube");
    w.bytes(vec(glm::vec3(size))).u16(1).str("a.png").s16(1).s16(1).s16(0).s16(0).u8(1).u8(0);
    w.f32(0).str("").u16(1).u32(0).u8(1).f32(6).u8(faces_movement).f32(-90).u8(1).str("Tag");
    w.u32(0xff010203).f32(-1).str("info").str("").u8(0xff).u16(10).f32(1.5F).f32(15).u8(0);
    return w.str("^[brighten").u8(1).u8(0).u32(0x00010101).take();
}

std::string move(glm::vec3 to, glm::vec3 velocity = {}, glm::vec3 acceleration = {}, float yaw = 0,
                 bool smooth = false) {
    W w;
    w.u8(1).bytes(vec(to * 10.F)).bytes(vec(velocity * 10.F)).bytes(vec(acceleration * 10.F));
    return w.bytes(vec({0, yaw, 0})).u8(smooth).u8(0).f32(0.1F).take();
}

std::string attach(ObjectId parent, glm::vec3 offset = {}, std::string_view bone = "") {
    return W().u8(8).u16(parent).str(bone).bytes(vec(offset)).bytes(vec({})).u8(0).take();
}

std::string play(float first, float last, float speed, bool loops = true) {
    return W().u8(6).f32(first).f32(last).f32(speed).f32(0).u8(!loops).take();
}

std::string introduction(const std::vector<std::string>& commands, std::string_view player = "") {
    W w;
    w.u8(1).str(player).u8(!player.empty()).u16(0).bytes(vec({})).bytes(vec({})).u16(20);
    w.u8(commands.size());
    for (const std::string& command : commands) w.long_str(command);
    return w.take();
}

struct ObjectsTest : testing::Test {
    void run(int frames) {
        for (int i = 0; i < frames; ++i) {
            objects.step(0.02F, map, defs);
            objects.arrange([](const Object&, std::string_view) {
                glm::mat4 raised(1);
                raised[3].y = 10;
                return raised;
            });
        }
    }
    double miss(ObjectId id, glm::dvec3 place) const {
        return glm::distance(objects.find(id)->position, place);
    }

    Map map;
    NodeDefs defs;
    Objects objects{"me"};
};

TEST(ObjectCommands, ReadsPropertiesOfEveryRelease) {
    const auto old = std::get<ObjectProperties>(decode_object_command(properties()));
    EXPECT_EQ(old.visual, ObjectProperties::Visual::cube);
    EXPECT_FLOAT_EQ(old.step_height, 0.6F);
    EXPECT_EQ(old.glow, -1);
    EXPECT_EQ(old.nametag_colour, (Rgba{1, 2, 3, 255}));
    EXPECT_FALSE(old.nametag_background);

    const std::string tail = W().u8(1).u16(7).u8(0).u8(3).u32(24).u8(1).u8(2).u32(0).take();
    const auto newest = std::get<ObjectProperties>(decode_object_command(properties() + tail));
    EXPECT_TRUE(newest.rotate_selection_box && newest.nametag_scales);
    EXPECT_EQ(newest.node_content, 7);
    EXPECT_EQ(newest.node_param2, 3);
    EXPECT_EQ(newest.nametag_font_size, 24U);
    EXPECT_EQ(newest.step_up, ObjectProperties::StepUp::rigid);
}

TEST_F(ObjectsTest, RefusesEveryTruncationAndStaysUnchanged) {
    const std::string whole = introduction({properties(), move({1, 2, 3}), attach(5)});
    for (size_t size = 0; size < whole.size(); ++size)
        EXPECT_THROW(objects.add(1, whole.substr(0, size)), DecodeError) << size;
    EXPECT_TRUE(objects.all().empty());
}

TEST_F(ObjectsTest, StaysFiniteWhateverTheBytes) {
    const std::string whole = introduction(
        {properties(true), move({1, 2, 3}, {1, 0, 0}), attach(2, {1, 1, 1}), play(0, 9, 30)});
    test::check_property([&] {
        for (const ObjectId id : {1, 2}) {
            std::string damaged = whole;
            for (int i = 0; i < 6; ++i) {
                damaged[*rc::gen::resize(100, rc::gen::inRange<size_t>(0, whole.size()))] =
                    *rc::gen::resize(100, rc::gen::arbitrary<char>());
            }
            try {
                objects.add(id, damaged);
                objects.command(id, static_cast<char>(*rc::gen::inRange(0, 15)) + damaged);
            } catch (const DecodeError&) {
            }
        }
        run(3);
        for (const auto& entry : objects.all()) RC_ASSERT(miss(entry.first, {}) < 1e6);
    });
}

TEST_F(ObjectsTest, MovesOnBetweenUpdatesAndFacesItsWay) {
    objects.add(1, introduction({properties(false, 1, true), move({}, {2, 0, 0}, {0, 0, 0})}));
    run(50);
    EXPECT_NEAR(objects.find(1)->position.x, 1.8, 0.05);  // it trails by about one update
    EXPECT_NEAR(objects.find(1)->orientation[2].x, 1, 1e-4);
}

TEST_F(ObjectsTest, GlidesToASmoothUpdateAndTurnsTheShortWay) {
    objects.add(1, introduction({properties()}));
    objects.command(1, move({1, 0, 0}, {}, {}, 350, true));
    run(1);
    EXPECT_NEAR(objects.find(1)->position.x, 0.16, 0.01);
    EXPECT_NEAR(objects.find(1)->rotation.y, 357.5, 0.1);
    run(50);
    EXPECT_LT(miss(1, {1, 0, 0}), 0.001);
    EXPECT_NEAR(objects.find(1)->rotation.y, 350, 0.01);
}

TEST_F(ObjectsTest, OnlyAPhysicalObjectLands) {
    const auto block = std::make_shared<Block>();
    block->content.fill(kAir);
    map.put({0, 0, 0}, block);
    map.set_node({8, 2, 8}, {defs.add({.name = "stone"})}, defs);
    for (const bool physical : {false, true})
        objects.add(1 + physical,
                    introduction({properties(physical), move({8, 6, 8}, {}, {0, -10, 0})}));
    run(75);
    EXPECT_LT(objects.find(1)->position.y, 0);
    EXPECT_LT(miss(2, {8, 3, 8}), 0.01);
}

TEST_F(ObjectsTest, AnAttachmentFollowsItsParentsBoneTurnAndSize) {
    objects.add(1, introduction({properties(), attach(2, {0, 0, 10}, "Head")}));
    objects.add(2, introduction({properties(false, 2), move({5, 0, 0}, {}, {}, 90)}));
    run(10);
    EXPECT_LT(miss(1, {3, 2, 0}), 0.001);
    objects.remove(2);
    run(10);
    EXPECT_LT(miss(1, {3, 2, 0}), 0.001);
}

TEST_F(ObjectsTest, CyclesAndDeepChainsCountAsUnattached) {
    objects.add(100, introduction({attach(101)}));
    objects.add(101, introduction({attach(100)}));
    for (ObjectId id = 1; id <= kMaxAttachmentDepth + 2; ++id)
        objects.add(id, introduction({attach(id - 1, {0, 10, 0})}));
    run(1);
    EXPECT_EQ(objects.parent(*objects.find(100)), nullptr);
    EXPECT_LT(miss(kMaxAttachmentDepth + 1, {0, kMaxAttachmentDepth, 0}), 0.001);
    EXPECT_EQ(objects.parent(*objects.find(kMaxAttachmentDepth + 2)), nullptr);
}

TEST_F(ObjectsTest, PlaysTracksWithinTheModelsLength) {
    objects.add(
        1, introduction({play(10, 100, 25),
                         play(0, 20, -50, false) + W().u16(0).str("wave").s32(1).f32(20).take()}));
    run(50);
    const auto& tracks = objects.find(1)->animation.tracks;
    EXPECT_NEAR(tracks.at(0).frame_in(30), 15, 0.01);
    EXPECT_EQ(tracks.at("wave").frame_in(30), 0);
    objects.command(1, W().u8(12).f32(0).take());
    objects.command(1, W().u8(13).u16(0).str("wave").take());
    run(10);
    EXPECT_NEAR(tracks.at(0).frame_in(100), 35, 0.01);
    EXPECT_EQ(tracks.size(), 1U);
}

TEST_F(ObjectsTest, TheLocalAnimationYieldsOnlyToAnUnknownOne) {
    objects.add(1, introduction({properties()}, "me"));
    objects.set_local_animations({{{0, 79}, {168, 187}, {189, 198}, {200, 219}}}, 30);
    objects.animate_local(0.5F, true);
    objects.command(1, play(168, 187, 30));
    const std::optional<Playback>& local = objects.local()->animation.local;
    ASSERT_TRUE(local);
    EXPECT_EQ(local->first, 200);
    EXPECT_EQ(local->frames_per_second, 15);
    objects.command(1, play(81, 160, 30));
    objects.animate_local(0.5F, true);
    EXPECT_FALSE(local);
}

TEST_F(ObjectsTest, DamageFlashesAndDeathDropsWhatIsCarried) {
    objects.add(1, introduction({properties()}));
    objects.add(2, introduction({attach(1)}));
    objects.command(1, W().u8(4).u16(17).take());
    EXPECT_FLOAT_EQ(objects.find(1)->animation.flash_seconds, 0.2F);
    objects.command(1, W().u8(4).u16(0).take());
    EXPECT_EQ(objects.parent(*objects.find(2)), nullptr);
    EXPECT_EQ(objects.puffs().size(), 1U);
}

}  // namespace
}  // namespace goanna::world
