#include <random>

#include "base/compress.h"
#include "base/encoding.h"
#include "base/error.h"
#include "net/address.h"
#include "net/decode.h"
#include "net/encode.h"
#include "net/unicode.h"
#include "support/property.h"

namespace goanna::net {
namespace {

using Strings = std::vector<std::string>;
using W = ByteWriter;

struct Sample {
    uint16_t opcode;
    std::string body;
    int protocol = 53;

    ServerMessage decode() const {
        ByteReader reader(body);
        return find_decoder(ToClient{opcode})->read(reader, protocol);
    }
    template <typename T>
    T as(std::string_view tail = "") const {
        return std::get<T>(Sample{opcode, body + std::string(tail), protocol}.decode());
    }
};

std::string counting_floats(int count) {
    W writer;
    for (int i = 1; i <= count; ++i) writer.f32(i);
    return writer.take();
}

W sky_head(const char* type) {
    return W().u32(0xff010203).str(type).u8(0).u32(0xff040506).u32(0xff070809).str("custom");
}

// Each is as short as its message may be.
const std::string kHash = sha1("file");
const Sample kOldNodes{0x3a, W().long_str(zlib_compress("nodes")).take(), 47};
const Sample kNewNodes{0x3a, W().long_str(zstd_compress("nodes")).take(), 48};
const Sample kOldListing{0x3c,
                         W().u16(2)
                             .str("a")
                             .str(base64_encode(kHash))
                             .str("bc")
                             .str(base64_encode(kHash))
                             .str("u, v,")
                             .take(),
                         47};
const Sample kNewListing{0x3c,
                         W().long_str(zstd_compress(W().u32(2).u16(1).u16(2).bytes("abc").take()))
                             .bytes(kHash + kHash)
                             .str("u, v,")
                             .take(),
                         48};
const Sample kOldMedia{0x38, W().u32(0).u32(1).str("a").long_str("file").take(), 47};
const Sample kPush{0x2c, W().str(std::string(20, 'h')).str("a").u8(0).u32(7).take()};
const Sample kNewMedia{0x38, W().u32(0).u32(1).str("a").long_str(zstd_compress("file")).take(), 48};
const Sample kBlock{0x20, W().v3s16({-1, 2, 3}).take()};
const Sample kAdd{0x21, W().v3s16({-1, 2, 3}).u16(300).u8(4).u8(5).u8(1).take()};
const Sample kRemove{0x22, kBlock.body};
const Sample kMove{0x34, W().f32(15).f32(-20).f32(30).f32(45).f32(90).take()};
const Sample kNudge{0x5d, W().f32(5).f32(0).f32(-10).take()};
const Sample kMovement{0x45, counting_floats(12)};
const Sample kPrivileges{0x41, W().u16(2).str("fly").str("fast").take()};
const Sample kFov{0x36, W().f32(1.5F).u8(1).f32(2).take()};
const Sample kHp{0x33, W().u16(300).take()};
const Sample kItems{0x3d, kNewNodes.body, 48};
const Sample kKnockback{0x2b, kNudge.body};
const Sample kEyes{0x52, counting_floats(6)};
const Sample kCamera{0x48, W().u8(2).take()};
const Sample kInventory{0x27, W().long_str("lists").take(), 52};
const Sample kHotbar{0x4d, W().u16(1).str(W().s32(9).take()).take()};
const Sample kTime{0x29, W().u16(30000).f32(72).take()};
const Sample kRegularSky{0x4f, sky_head("regular").u64(1).u64(2).u64(3).u32(4).take()};
const Sample kSkybox{0x4f, sky_head("skybox").u16(1).str("up.png").take()};
const Sample kOverride{0x50, W().u8(1).u16(65535).take()};
const Sample kClouds{0x54, W().f32(0.5F).u32(0x01020304).u32(0).bytes(counting_floats(4)).take()};
const Sample kChat{0x2f, W().u8(1).u8(3).u16(1).u16('a').u16(3).u16(0xe9).u32(0xd83dde00).take()};
const Sample kForm{0x44, W().long_str("size[1,1]").str("form").take()};
const Sample kChannel{0x57, W().str("channel").str("sender").str("text").take()};
const Sample kSignal{0x58, W().u8(1).str("channel").take()};
const Sample kObjects{0x31, W().u16(1).u16(7).u16(1).u16(8).u8(101).long_str("new").take()};
const Sample kOldAnimations{0x51, W().u64(1).u64(2).u64(3).u64(4).f32(30).take(), 45};
const Sample kNewAnimations{0x51, counting_floats(9), 46};

const std::vector<Sample> kSamples{
    kObjects,    kOldAnimations, kNewAnimations, kPush,   kOldNodes,  kNewNodes, kOldListing,
    kNewListing, kOldMedia,      kNewMedia,      kBlock,  kAdd,       kRemove,   kMove,
    kNudge,      kMovement,      kPrivileges,    kFov,    kHp,        kTime,     kRegularSky,
    kSkybox,     kOverride,      kClouds,        kChat,   kForm,      kChannel,  kSignal,
    kItems,      kKnockback,     kEyes,          kCamera, kInventory, kHotbar};

TEST(Decode, ContentOnBothSidesOfProtocol48) {
    for (const Sample& nodes : {kOldNodes, kNewNodes}) {
        EXPECT_EQ(nodes.as<NodeDefinitions>().data, "nodes");
    }
    for (const Sample& listing : {kOldListing, kNewListing}) {
        const auto announcement = listing.as<MediaAnnouncement>();
        EXPECT_EQ(announcement.files.at(1).name, "bc");
        EXPECT_EQ(announcement.files.at(1).sha1, kHash);
        EXPECT_EQ(announcement.urls, (Strings{"u", "v"}));
    }
    for (const Sample& media : {kOldMedia, kNewMedia}) {
        EXPECT_EQ(media.as<MediaFiles>().files.at(0).data, "file");
    }
}

TEST(Decode, RefusesMediaThatTogetherExpandsPastTheLimit) {
    const std::string half = zstd_compress(std::string(kMaxExpandedBytes / 2 + 1, '\0'));
    const Sample media{0x38,
                       W().u32(0).u32(2).str("a").long_str(half).str("b").long_str(half).take()};
    EXPECT_THROW(media.decode(), DecodeError);
}

TEST(Decode, MediaPush) {
    const auto push = kPush.as<MediaPush>();
    EXPECT_EQ(push.name, "a");
    EXPECT_FALSE(push.cacheable);
    EXPECT_EQ(push.token, 7);
}

TEST(Decode, Map) {
    EXPECT_EQ(kBlock.as<BlockData>().position, (Vec3i{-1, 2, 3}));
    EXPECT_EQ(kBlock.as<BlockData>("frame").data, "frame");
    const auto added = kAdd.as<NodeChange>();
    EXPECT_EQ(std::tuple(added.content, added.param1, added.param2, added.keep_metadata),
              std::tuple(300, 4, 5, true));
    EXPECT_EQ(kRemove.as<NodeChange>().content, 126);
}

TEST(Decode, CameraAndItems) {
    EXPECT_EQ(kItems.as<ItemDefinitions>().protocol, 48);
    EXPECT_EQ(kKnockback.as<AddedVelocity>().velocity, (Vec3f{0.5F, 0, -1}));
    EXPECT_FLOAT_EQ(kEyes.as<EyeOffsets>().in_front.x, 0.4F);
    EXPECT_FLOAT_EQ(kEyes.as<EyeOffsets>(counting_floats(3)).in_front.x, 0.1F);
    EXPECT_EQ(kCamera.as<CameraRestriction>().only, CameraRestriction::Mode::behind);
    EXPECT_EQ(kOldAnimations.as<LocalAnimations>().ranges[1], std::pair(0.F, 2.F));
    EXPECT_EQ(kNewAnimations.as<LocalAnimations>().ranges[1], std::pair(3.F, 4.F));
    EXPECT_EQ(kInventory.as<PlayerInventory>("!").text, "lists");
    EXPECT_EQ((Sample{0x27, "lists", 51}.as<PlayerInventory>().text), "lists");
    EXPECT_EQ(kHotbar.as<HotbarStyle>().slots, 9);
}

TEST(Decode, PlayerInNodesAndDegrees) {
    const auto move = kMove.as<MovePlayer>();
    EXPECT_EQ(move.position, (Vec3f{1.5F, -2, 3}));
    EXPECT_EQ(std::pair(move.pitch, move.yaw), std::pair(45.0F, 90.0F));
    EXPECT_EQ(kNudge.as<MovePlayerRelative>().offset, (Vec3f{0.5F, 0, -1}));
    EXPECT_EQ(kMovement.as<Movement>().speed_fast, 6);
    EXPECT_EQ(kMovement.as<Movement>().gravity, 12);
    EXPECT_EQ(kPrivileges.as<Privileges>().names, (Strings{"fly", "fast"}));
    EXPECT_EQ(kFov.as<Fov>().transition_s, 2);
    EXPECT_EQ(kHp.as<Hp>().hp, 300);
    EXPECT_FALSE(kHp.as<Hp>(W().u8(0).take()).damage_effect);
    EXPECT_THROW((Sample{0x5d, W().f32(0).f32(NAN).f32(0).take()}.decode()), DecodeError);
}

TEST(Decode, Objects) {
    EXPECT_EQ(kObjects.as<ObjectChanges>().removed, std::vector<uint16_t>{7});
    EXPECT_EQ(kObjects.as<ObjectChanges>().added.at(0).data, "new");
    const Sample commands{0x32, W().u16(1).str("a").u16(2).str("bc").take()};
    EXPECT_EQ(commands.as<ObjectCommands>().commands.at(1).data, "bc");
    EXPECT_THROW(commands.as<ObjectCommands>("x"), DecodeError);
    EXPECT_EQ(kOldAnimations.as<LocalAnimations>().ranges[3].second, 4);
    EXPECT_EQ(kNewAnimations.as<LocalAnimations>().ranges[3].second, 8);
}

TEST(Decode, SkyWithAndWithoutItsTails) {
    const auto oldest = kRegularSky.as<Sky>();
    EXPECT_EQ(oldest.base_colour, (Rgba{1, 2, 3, 255}));
    EXPECT_EQ(oldest.dawn_horizon, (Rgba{0, 0, 2, 0}));
    EXPECT_EQ(oldest.indoors, (Rgba{0, 0, 4, 0}));
    EXPECT_TRUE(oldest.custom_fog_tint);

    const auto unset = kRegularSky.as<Sky>(W().f32(-1024).s16(-1).f32(-1).u32(0).take());
    for (const Sky& sky : {oldest, unset}) {
        EXPECT_FALSE(sky.orbit_tilt || sky.fog_distance || sky.fog_start || sky.fog_colour);
    }

    const auto newest =
        kSkybox.as<Sky>(W().f32(-9).s16(300).f32(0.5F).u32(0xff0a0b0c).u8(0).take());
    EXPECT_EQ(newest.textures, Strings{"up.png"});
    EXPECT_EQ(newest.orbit_tilt, -9);
    EXPECT_EQ(newest.fog_distance, 300);
    EXPECT_EQ(newest.fog_start, 0.5F);
    EXPECT_EQ(newest.fog_colour, (Rgba{10, 11, 12, 255}));
    EXPECT_FALSE(newest.dim_skybox);
}

TEST(Decode, TimeAndClouds) {
    EXPECT_EQ(kTime.as<TimeOfDay>().time, 6000);
    EXPECT_EQ(kOverride.as<DayNightOverride>().ratio, 1);
    EXPECT_EQ(kClouds.as<CloudParams>().bright, (Rgba{2, 3, 4, 1}));
    EXPECT_EQ(kClouds.as<CloudParams>().speed_z, 4);
    EXPECT_EQ(kClouds.as<CloudParams>("\1\2\3\4").shadow, (Rgba{2, 3, 4, 1}));
}

TEST(Decode, Text) {
    EXPECT_EQ(kChat.as<Chat>().sender, "a");
    EXPECT_EQ(kChat.as<Chat>().text, "é😀");
    EXPECT_EQ(kForm.as<ShowFormspec>().name, "form");
    const auto heard = kChannel.as<ModChannelMessage>();
    EXPECT_EQ((Strings{heard.channel, heard.sender, heard.message}),
              (Strings{"channel", "sender", "text"}));
    EXPECT_EQ(kSignal.as<ModChannelSignal>().kind, ModChannelSignal::Kind::join_failed);
}

TEST(Decode, RefusesEveryTruncationAndIgnoresSurplus) {
    for (const Sample& sample : kSamples) {
        SCOPED_TRACE(sample.opcode);
        for (Sample cut = sample; !cut.body.empty();) {
            cut.body.pop_back();
            EXPECT_THROW(cut.decode(), DecodeError) << cut.body.size();
        }
        const Sample longer{sample.opcode, sample.body + std::string(40, '\0'), sample.protocol};
        EXPECT_EQ(longer.decode().index(), sample.decode().index());
    }
}

TEST(Decode, MeetsCorruptionWithAMessageOrADecodeError) {
    test::check_property([](uint32_t seed) {
        std::mt19937 random(seed);
        for (Sample sample : kSamples) {
            const size_t kind = sample.decode().index();
            for (int i = 0; i < 2; ++i) {
                sample.body[random() % sample.body.size()] = static_cast<char>(random());
            }
            try {
                RC_ASSERT(sample.decode().index() == kind);
            } catch (const DecodeError& error) {
                RC_ASSERT(*error.what() != '\0');
            }
        }
    });
}

std::string wire(const ClientMessage& message) {
    const Outgoing outgoing = encode(message).at(0);
    return fmt::format("{}{} {}", outgoing.channel, outgoing.reliable ? "" : "?",
                       hex_encode(outgoing.message));
}

TEST(Encode, SmallMessages) {
    EXPECT_EQ(wire(ClientReady{}), "1 0043051100000006476f616e6e61000b");
    EXPECT_EQ(wire(HaveMedia{7}), "2 00410100000007");
    EXPECT_EQ(wire(RequestMedia{{"a"}}), "1 00400001000161");
    EXPECT_EQ(wire(DeletedBlocks{{{-1, 2, 3}}}), "2 002501ffff00020003");
    EXPECT_EQ(wire(ModChannelJoin{"a"}), "0 0017000161");
    EXPECT_EQ(wire(ModChannelLeave{"a"}), "0 0018000161");
    EXPECT_EQ(wire(ModChannelSend{"a", "b"}), "0 0019000161000162");
    EXPECT_EQ(wire(ChatSend{"é😀"}), "0 0032000300e9d83dde00");
    EXPECT_EQ(wire(Respawn{}), "0 0038");
    EXPECT_EQ(wire(InventoryFields{"a", {{"b", "c"}}}), "0 003c00016100010001620000000163");
}

TEST(Encode, PlayerPosition) {
    const PlayerPosition player{{1.5F, -2, 0}, {0, 0, 80}, 10, -90, PlayerPosition::kJump, 90,
                                190,           true,       1,  180};
    W expected;
    expected.u16(0x23).s32(1500).s32(-2000).s32(0).s32(0).s32(0).s32(80'000).s32(1000).s32(-9000);
    expected.u32(16).u8(126).u8(12).u8(1).f32(1).f32(3.14159265F);
    EXPECT_EQ(wire(player), "0? " + hex_encode(expected.data()));
}

TEST(Encode, ClampsWhatTheWireCannotHold) {
    const PlayerPosition player{.position = {1e30F, NAN, 0}, .fov = 360, .wanted_range = 8192};
    const std::string bytes = encode(player).at(0).message;
    EXPECT_EQ(hex_encode(bytes.substr(2, 8)), "7fffffff00000000");
    EXPECT_EQ(hex_encode(bytes.substr(38, 2)), "ffcc");
}

TEST(Encode, SplitsLongListsAndRefusesLongTexts) {
    const auto blocks = encode(GotBlocks{std::vector<Vec3i>(511)});
    ASSERT_EQ(blocks.size(), 3U);
    EXPECT_EQ(blocks[1].message.size(), 3U + 255 * 6);
    EXPECT_EQ(hex_encode(blocks[2].message), "002401000000000000");
    EXPECT_TRUE(encode(GotBlocks{}).empty());
    EXPECT_EQ(encode(RequestMedia{Strings(1025, "a")}).at(1).message,
              encode(RequestMedia{{"a"}}).at(0).message);
    EXPECT_THROW(encode(ModChannelSend{"a", std::string(65536, 'x')}), Error);
    EXPECT_THROW(encode(ChatSend{std::string(65536, 'x')}), Error);
}

TEST(Unicode, ReplacesWhatIsNotACharacter) {
    EXPECT_EQ(to_utf8(std::u16string{0xd800, 'a', 0xdc00}), "\ufffda\ufffd");
    for (const char* bad : {"\x80", "\xc0\x80", "\xe2\x82", "\xed\xa0\x80", "\xf4\x90\x80\x80"}) {
        EXPECT_EQ(to_utf16(bad), u"\ufffd") << hex_encode(bad);
    }
    test::check_property([](const std::string& bytes) {
        const std::u16string units = to_utf16(bytes);
        RC_ASSERT(to_utf16(to_utf8(units)) == units);
    });
}

TEST(Address, TakesNamesPortsAndBrackets) {
    EXPECT_EQ(parse_address("example.org"), (Address{"example.org", 30000}));
    EXPECT_EQ(parse_address(" 127.0.0.1:65535\n"), (Address{"127.0.0.1", 65535}));
    EXPECT_EQ(parse_address("::1"), (Address{"::1", 30000}));
    EXPECT_EQ(parse_address("[::1]"), (Address{"::1", 30000}));
    EXPECT_EQ(to_string(parse_address("[::1]:5")), "[::1]:5");
    for (const char* bad : {"", ":5", "a:", "a:0", "a:65536", "a:-1", "a:b", "[::1", "[::1]55",
                            "[]", "a b", "udp://a"}) {
        EXPECT_THROW(parse_address(bad), Error) << bad;
    }
}

}  // namespace
}  // namespace goanna::net
