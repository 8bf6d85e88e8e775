#include <gmock/gmock.h>

#include <random>

#include "base/bytes.h"
#include "base/compress.h"
#include "base/error.h"
#include "support/property.h"
#include "world/block_codec.h"
#include "world/def_fields.h"
#include "world/item_defs.h"
#include "world/node_defs.h"
#include "world/samples.h"

namespace goanna::world {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

std::string corrupted(std::string data) {
    for (int count = *rc::gen::inRange(1, 5); count > 0; --count) {
        data[*rc::gen::resize(100, rc::gen::inRange<size_t>(0, data.size()))] =
            *rc::gen::resize(100, rc::gen::arbitrary<char>());
    }
    return data;
}

TEST(NodeDefs, ReadEveryPartOfARecord) {
    const NodeDefs defs = NodeDefs::decode(listing({{300, record("mod:thing")}}));
    ASSERT_EQ(defs.find("mod:thing"), 300);
    const NodeDef& def = defs[300];
    EXPECT_EQ(def.groups.at("cracky"), -3);
    EXPECT_EQ(def.param2_type, Param2Type::colour_facedir);
    EXPECT_EQ(def.draw_type, DrawType::nodebox);
    EXPECT_EQ(def.tiles[kUp].texture, "top.png");
    EXPECT_EQ(def.tiles[kUp].animation.height, 8);
    EXPECT_EQ(def.tiles[kUp].colour, (Rgba{10, 20, 30}));
    EXPECT_EQ(def.tiles[kUp].alignment, TileDef::Alignment::world);
    EXPECT_EQ(def.colour, (Rgba{1, 2, 3}));
    EXPECT_EQ(def.connect_sides, 1 << kDown | 1 << kNorth);
    EXPECT_THAT(def.connects_to, testing::ElementsAre(7, 9));
    EXPECT_EQ(def.post_effect_colour, (Rgba{0x10, 0x20, 0x30, 0x80}));
    EXPECT_EQ(def.light_source, 14);
    EXPECT_EQ(def.pointable, Pointable::blocking);
    EXPECT_EQ(def.damage_per_second, 8);
    EXPECT_EQ(def.liquid_source, "source");
    EXPECT_EQ(def.liquid_range, 3);
    EXPECT_FLOAT_EQ(def.node_box.connected[kSouth].at(0).high[1], 0.3F);
    EXPECT_FLOAT_EQ(def.node_box.disconnected[kEast].at(0).high[1], 1.2F);
    EXPECT_FLOAT_EQ(def.selection_box.fixed.at(0).low[0], -0.5F);
    EXPECT_EQ(def.dug_sound.name, "dug");
    EXPECT_EQ(def.dig_prediction, "stump");
    EXPECT_EQ(def.alpha, AlphaMode::blend);
    EXPECT_EQ(def.move_resistance, 6);
    EXPECT_FALSE(def.post_effect_shaded);
}

TEST(NodeDefs, SkipWhatNewerServersAppend) {
    const NodeDefs defs =
        NodeDefs::decode(listing({{0, record("a") + "\1future"}, {1, record("b")}}));
    EXPECT_TRUE(defs[0].post_effect_shaded);
    EXPECT_EQ(defs[1].name, "b");
}

TEST(NodeDefs, KeepTheBuiltInNodesAndFillGapsWithUnknown) {
    NodeDefs defs = NodeDefs::decode(listing({{kAir, record("fake")}, {200, record("a")}}));
    EXPECT_EQ(defs[kAir].name, "air");
    EXPECT_EQ(defs[150].name, "unknown");
    EXPECT_EQ(defs[65535].name, "unknown");
    EXPECT_EQ(defs.find("fake"), std::nullopt);
    EXPECT_EQ(defs.add({.name = "b"}), 201);
    defs.set(201, {.name = "c"});
    EXPECT_EQ(defs.find("b"), std::nullopt);
    EXPECT_EQ(defs.size(), 202);
}

TEST(NodeDefs, RefuseEveryTruncation) {
    const std::string whole = record("mod:thing");
    for (size_t size = 0; size < whole.size(); ++size) {
        EXPECT_THROW(NodeDefs::decode(listing({{1, whole.substr(0, size)}})), DecodeError);
        EXPECT_THROW(NodeDefs::decode(listing({{1, whole}}).substr(0, size)), DecodeError);
    }
    EXPECT_THAT(
        [&] {
            NodeDefs::decode(listing({{1, whole.substr(0, 40)}}));
        },
        ThrowsMessage<DecodeError>(HasSubstr("mod:thing")));
}

TEST(NodeDefs, StayInRangeOrRefuseWhenCorrupted) {
    test::check_property(
        [] {
            try {
                const NodeDef def = NodeDefs::decode(corrupted(listing({{1, record("a")}})))[1];
                RC_ASSERT(def.draw_type <= DrawType::plantlike_rooted);
                RC_ASSERT(def.light_source <= 14);
                for (const Box& box : def.node_box.fixed) RC_ASSERT(box.low[1] <= box.high[1]);
            } catch (const DecodeError&) {
            }
        },
        1000);
}

/// `copies` of one record, as one node redefined, so that a test need not hold them all.
std::string repeated_node(const std::string& bytes, int copies) {
    return listing(std::vector<std::pair<ContentId, std::string>>(copies, {0, bytes}));
}

TEST(Definitions, HaveRoomForAVeryLargeGame) {
    EXPECT_EQ(NodeDefs::decode(repeated_node(record("a"), 50'000)).find("a"), 0);
}

TEST(Definitions, AreRefusedBeforeTheySwellPastTheirLimit) {
    constexpr int kGroups = 10'000, kCopies = 300;
    ByteWriter groups;
    groups.u16(kGroups);
    for (int i = 0; i < kGroups; ++i) groups.u16(2).u16(i).s16(1);
    const auto too_large = ThrowsMessage<DecodeError>(
        HasSubstr(fmt::format("take more than {} MB", kMaxDefinitionBytes >> 20)));

    std::string node = record("a");
    const std::string own_groups = ByteWriter().u16(1).str("cracky").s16(-3).take();
    node.replace(node.find(own_groups), own_groups.size(), groups.data());
    EXPECT_EQ(NodeDefs::decode(repeated_node(node, 1))[0].groups.size(), kGroups);
    EXPECT_THAT([&] { NodeDefs::decode(repeated_node(node, kCopies)); }, too_large);

    ByteWriter item;
    item.u8(6).u8(2).str("a").str("").str("").str("").f32(1).f32(1).f32(1).u16(99).u8(0).u8(0);
    item.str("").bytes(groups.data()).str("");
    write_sound(item, "");
    write_sound(item, "");
    item.f32(4).str("").u32(0).str("").str("");
    const auto decode_items = [&](int copies) {
        ByteWriter list;
        list.u8(0).u16(copies);
        for (int i = 0; i < copies; ++i) list.str(item.data());
        return ItemDefs::decode(list.u16(0).data(), 41);
    };
    EXPECT_EQ(decode_items(1)["a"].groups.size(), kGroups);
    EXPECT_THAT([&] { decode_items(kCopies); }, too_large);
}

Block random_block(unsigned seed) {
    std::mt19937 random(seed);
    Block block{};
    for (int count = 0; count < 100; ++count) {
        block.content[random() % kBlockVolume] = random();
        block.param1[random() % kBlockVolume] = random();
        block.param2[random() % kBlockVolume] = random();
    }
    return block;
}

TEST(BlockCodec, ReadsTheWireLayoutAndSkipsMetadata) {
    std::string body = ByteWriter().u8(0).u16(0).u8(2).u8(2).take() + std::string(4 * 4096, '\0');
    const int index = 3 * 256 + 2 * 16 + 1;
    body.replace(5 + 2 * index, 2, "\x01\x82");
    body[5 + 2 * 4096 + index] = 7;
    body[5 + 3 * 4096 + index] = 9;
    const Block block = decode_block(zstd_compress(body + "\2 metadata") + "\2");
    EXPECT_EQ(block.content[Block::index(1, 2, 3)], 0x182);
    EXPECT_EQ(block.param1[index], 7);
    EXPECT_EQ(block.param2[index], 9);

    EXPECT_THROW(decode_block(zstd_compress(body.substr(0, body.size() - 1))), DecodeError);
    EXPECT_THROW(decode_block(zstd_compress(body + std::string(kMaxBlockBytes, 0))), DecodeError);
    body[3] = 1;
    EXPECT_THAT([&] { decode_block(zstd_compress(body)); },
                ThrowsMessage<DecodeError>(HasSubstr("widths")));
}

TEST(BlockCodec, RoundTripsAndSurvivesCorruption) {
    test::check_property([](unsigned seed) {
        const Block block = random_block(seed);
        const std::string data = encode_block(block);
        RC_ASSERT(decode_block(data) == block);
        try {
            decode_block(corrupted(data));
        } catch (const DecodeError&) {
        }
    });
}

TEST(BlockCodec, RefusesEveryTruncatedFrame) {
    const std::string data = encode_block(random_block(1));
    for (size_t size = 0; size + 1 < data.size(); ++size) {
        EXPECT_THROW(decode_block(data.substr(0, size)), DecodeError) << size;
    }
}

}  // namespace
}  // namespace goanna::world
