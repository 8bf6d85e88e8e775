#include <gmock/gmock.h>

#include "base/compress.h"
#include "base/error.h"
#include "net/decode.h"
#include "support/property.h"

namespace goanna::net {
namespace {

using Pair = HudElement::Pair;
using W = ByteWriter;

template <typename Message>
Message decode(ToClient opcode, const std::string& body, int protocol = 53) {
    ByteReader reader(body);
    return std::get<Message>(find_decoder(opcode)->read(reader, protocol));
}

std::string statbar(bool whole_sizes) {
    W body;
    body.u32(7).u8(2).f32(0.5F).f32(1).str("name").f32(2).f32(3).str("heart.png");
    body.u32(13).u32(20).u32(1).f32(-1).f32(1).f32(4).f32(5).f32(6).f32(7).f32(8);
    whole_sizes ? body.u32(24).u32(-25) : body.f32(24).f32(-25);
    return body.u16(-400).str("gone.png").u32(5).take();
}

TEST(InterfaceMessages, AHudElementHasEveryFieldInOldAndNewProtocols) {
    for (const int protocol : {41, 52}) {
        const auto [id, e] = decode<HudAdd>(ToClient::hud_add, statbar(protocol == 41), protocol);
        EXPECT_EQ(std::tie(id, e.type, e.name, e.text, e.text2),
                  std::tuple(7, HudElement::Type::statbar, "name", "heart.png", "gone.png"));
        EXPECT_EQ((std::vector{e.position, e.scale, e.alignment, e.offset, e.size}),
                  (std::vector<Pair>{{0.5F, 1}, {2, 3}, {-1, 1}, {4, 5}, {24, -25}}));
        EXPECT_EQ(std::tie(e.number, e.item, e.direction, e.style, e.z_index, e.hideable),
                  std::tuple(13, 20, 1, 5, -400, true));
        EXPECT_EQ(e.world_position[2], 8);
    }
    EXPECT_FALSE(decode<HudAdd>(ToClient::hud_add, statbar(false) + '\0').element.hideable);
}

TEST(InterfaceMessages, AChangeSetsOneField) {
    HudElement element{.text = "kept"};
    const auto change = [&](int field, const std::string& value) {
        decode<HudChange>(ToClient::hud_change, W().u32(1).u8(field).take() + value).apply(element);
    };
    change(8, W().f32(3).f32(-4).take());
    change(11, W().u32(-2).take());
    change(12, W().str("second").take());
    change(14, W().u32(0).take());
    EXPECT_EQ(
        std::tie(element.offset, element.z_index, element.text2, element.hideable, element.text),
        std::tuple(Pair{3, -4}, -2, "second", false, "kept"));
    EXPECT_THROW(change(15, W().u32(0).take()), DecodeError);
    EXPECT_THROW(change(0, W().f32(NAN).f32(0).take()), DecodeError);
}

// Laid out as they came, these gave corners that are not numbers, on which ImGui crashes.
TEST(InterfaceMessages, HugeNumbersOfTheHudAreClamped) {
    const auto changed = [](int field, W value, int protocol) {
        const std::string body = W().u32(1).u8(field).take() + value.take();
        return decode<HudChange>(ToClient::hud_change, body, protocol).values;
    };
    EXPECT_EQ(changed(7, W().f32(3e38F).f32(-3e38F), 53).alignment, (Pair{1e6, -1e6}));
    EXPECT_EQ(changed(10, W().s32(INT32_MAX).s32(-7), 41).size, (Pair{1e6, -7}));
}

TEST(InterfaceMessages, TheSmallerOnesDecode) {
    EXPECT_EQ(decode<HudFlags>(ToClient::hud_flags, W().u32(1).u32(3).take()).mask, 3);
    const auto slots =
        decode<HotbarStyle>(ToClient::hud_set_param, W().u16(1).str(W().u32(9).take()).take());
    EXPECT_TRUE(slots.slots == 9 && !slots.image);
    EXPECT_EQ(
        decode<HotbarStyle>(ToClient::hud_set_param, W().u16(3).str("a").take()).selected_image,
        "a");

    const auto minimap = decode<MinimapModes>(
        ToClient::minimap_modes,
        W().u16(1).u16(4).u16(3).str("Plan").u16(64).str("p.png").u16(2).take());
    const MinimapModes::Mode& mode = minimap.modes.at(0);
    EXPECT_EQ(
        std::tie(minimap.selected, mode.type, mode.label, mode.size, mode.texture, mode.scale),
        std::tuple(4, MinimapModes::Mode::Type::texture, "Plan", 64, "p.png", 2));

    const auto left = decode<PlayerList>(ToClient::player_list, W().u8(2).u16(1).str("ann").take());
    EXPECT_TRUE(left.removed && left.names.at(0) == "ann");
    EXPECT_EQ(decode<DetachedInventory>(ToClient::detached_inventory,
                                        W().str("x").u8(1).u16(0).bytes("List").take())
                  .text,
              "List");
    EXPECT_FALSE(
        decode<DetachedInventory>(ToClient::detached_inventory, W().str("x").u8(0).take()).text);
    EXPECT_EQ(decode<NodeMetadataChanges>(ToClient::node_metadata,
                                          W().long_str(zlib_compress("meta")).take())
                  .data,
              "meta");
}

TEST(InterfaceMessages, EveryCutOfAnElementIsRefused) {
    const std::string whole = statbar(false);
    for (size_t size = 0; size < whole.size(); ++size)
        EXPECT_THROW(decode<HudAdd>(ToClient::hud_add, whole.substr(0, size)), DecodeError) << size;
}

TEST(InterfaceMessages, DamagedOnesAreReadOrRefused) {
    test::check_property(
        [](uint8_t place, const std::string& noise) {
            std::string body = statbar(false);
            body.replace(place % body.size(), noise.size() % 8, noise);
            for (const Decoder& decoder : interface_decoders()) {
                try {
                    ByteReader reader(body);
                    const ServerMessage message = decoder.read(reader, 53);
                    if (const auto* add = std::get_if<HudAdd>(&message)) {
                        RC_ASSERT(add->element.type <= HudElement::Type::hotbar);
                        RC_ASSERT(std::isfinite(add->element.position[0]) &&
                                  std::isfinite(add->element.size[1]));
                    }
                } catch (const DecodeError& error) {
                    RC_ASSERT(*error.what() != '\0');
                }
            }
        },
        500);
}

}  // namespace
}  // namespace goanna::net
