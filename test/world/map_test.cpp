#include "world/map.h"

#include <gtest/gtest.h>

#include <random>

namespace goanna::world {
namespace {

/// 2 x 2 x 2 blocks of sunlit air around the origin.
class Relighting : public testing::Test {
protected:
    Relighting() {
        for (int i = 0; i < 8; ++i) add_sunlit({(i & 1) - 1, (i >> 1 & 1) - 1, (i >> 2) - 1});
    }

    void add_sunlit(Vec3i position) {
        const auto block = std::make_shared<Block>();
        block->content.fill(kAir);
        block->param1.fill(15);
        map.put(position, block);
    }

    ChangedBlocks set(Vec3i position, ContentId id) { return map.set_node(position, {id}, defs); }
    int day(Vec3i position) const { return map.node(position).param1 & 15; }
    int night(Vec3i position) const { return map.node(position).param1 >> 4; }

    /// What the node's neighbours and its own glow give it. Only the true light agrees everywhere.
    int due(Vec3i position, int shift) const {
        const NodeDef& def = defs[map.node(position).content];
        int best = def.light_source;
        for (int face = 0; face < kFaceCount && def.light_propagates; ++face) {
            const Node other = map.node(position + kFaceNormals[face]);
            const NodeDef& its = defs[other.content];
            const int level =
                std::max<int>(its.stores_light ? other.param1 >> shift & 15 : 0, its.light_source);
            const bool sun = shift == 0 && face == kUp && (level == 15 || other.content == kIgnore);
            best = std::max(best, sun && def.sunlight_propagates ? 15 : level - 1);
        }
        return best;
    }

    Map map;
    NodeDefs defs;
    ContentId stone = defs.add({.name = "stone"});
    ContentId ember = defs.add({.name = "ember", .light_source = 6});
    ContentId water = defs.add({.name = "water", .stores_light = true, .light_propagates = true});
    ContentId torch = defs.add({.name = "torch",
                                .stores_light = true,
                                .light_propagates = true,
                                .sunlight_propagates = true,
                                .light_source = 12});
};

TEST_F(Relighting, SpreadsATorchAcrossBlocksAndTakesItBack) {
    const Block before = *map.block({-1, -1, -1});
    EXPECT_EQ(set({0, 0, 0}, torch).size(), 8);
    EXPECT_EQ(night({0, 0, 0}), 12);
    EXPECT_EQ(night({-2, -3, -1}), 6);
    EXPECT_EQ(set({0, 0, 0}, kAir).size(), 8);
    EXPECT_EQ(*map.block({-1, -1, -1}), before);
}

TEST_F(Relighting, CastsAShadowDownAColumn) {
    EXPECT_EQ(set({5, 9, 5}, stone).size(), 2);
    EXPECT_EQ(day({5, -16, 5}), 14);
    set({5, 9, 5}, kAir);
    EXPECT_EQ(day({5, -16, 5}), 15);
}

TEST_F(Relighting, ReturnsOnlyBlocksThatDiffer) {
    EXPECT_TRUE(set({5, 9, 5}, kAir).empty());
    EXPECT_TRUE(set({500, 9, 5}, stone).empty());
}

TEST_F(Relighting, KeepsTheLightTrueThroughRandomEdits) {
    std::mt19937 random(1);
    const auto near = [&] { return static_cast<int>(random() % 6) - 3; };
    const ContentId ids[] = {stone, stone, stone, stone, kAir, kAir, water, water, ember, torch};
    for (int round = 0; round < 4; ++round) {
        for (int i = 0; i < 150; ++i) set({near(), near(), near()}, ids[random() % std::size(ids)]);
        for (int i = 0; i < 32 * 32 * 32; ++i) {
            const Vec3i position{i % 32 - 16, i / 32 % 32 - 16, i / 1024 - 16};
            if (!defs[map.node(position).content].stores_light) continue;
            ASSERT_EQ(day(position), due(position, 0));
            ASSERT_EQ(night(position), due(position, 4));
        }
    }
}

TEST_F(Relighting, LeavesTheLightOfAnEditThatReachesTooFar) {
    const BlockPtr air = std::make_shared<Block>(*map.block({0, 0, 0}));
    for (size_t depth = 1; depth <= kMaxRelitNodes / kBlockSize; ++depth) {
        map.put({0, -static_cast<int>(depth), 0}, air);
    }
    EXPECT_EQ(set({5, 9, 5}, stone).size(), 1);
    EXPECT_EQ(map.node({5, 9, 5}).content, stone);
    EXPECT_EQ(day({5, 8, 5}), 15);
}

}  // namespace
}  // namespace goanna::world
