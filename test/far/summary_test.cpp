#include <gmock/gmock.h>

#include <glm/common.hpp>

#include "base/encoding.h"
#include "base/error.h"
#include "far/summary_feed.h"
#include "fixtures.h"
#include "support/property.h"

namespace goanna::far {
namespace {

using namespace fixtures;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr char kPartial = 16, kReal = 24, kShell = 56;
constexpr char kStoneName = 1, kGrassName = 2, kWaterName = 3, kLeavesName = 4;
constexpr std::string_view kNames = "t:stone,t:grass,t:water,t:leaves";

/// An area's records, with cells counted from its corner.
struct Payload {
    std::string bytes = std::string(kSummaryBytes, '\0');

    Payload() = default;
    explicit Payload(char flags) {
        for (int i = 0; i < kAreaBlocks; ++i) {
            char* record = &bytes[i * kRecordBytes];
            record[0] = flags;
            record[81] = 15;
            record[83] = kWaterName;
        }
    }
    char* record(int x, int y, int z) {
        return &bytes[record_index({x / 4, y / 4, z / 4}) * kRecordBytes];
    }
    Payload& solid(int x, int y, int z, char name) {
        record(x, y, z)[1 + Record::cell(x % 4, y % 4, z % 4)] = name;
        return *this;
    }
    Payload& liquid(int x, int y, int z, int depth) {
        const int cell = Record::cell(x % 4, y % 4, z % 4);
        record(x, y, z)[65 + cell / 4] |= depth % 4 << cell % 4 * 2;
        record(x, y, z)[84 + cell / 8] |= 1 << cell % 8;
        return *this;
    }
    Payload& layers(int first, int last) {
        for (int y = std::max(first, 0); y <= std::min(last, 31); ++y) {
            for (int i = 0; i < 32 * 32; ++i) {
                solid(i % 32, y, i / 32, y == last ? kGrassName : kStoneName);
            }
        }
        return *this;
    }
    std::string body() const { return std::string(kNames) + "|" + base64_encode(bytes); }
    Summary at(Vec3i area) const {
        return {area, {"t:stone", "t:grass", "t:water", "t:leaves"}, bytes};
    }
};

std::string fault_of(const std::string& message) {
    try {
        SummaryReply::parse(message).decode();
    } catch (const DecodeError& error) {
        return error.what();
    }
    return "none";
}

TEST(SummaryWire, SpeaksInBlocks) {
    EXPECT_EQ(summary_request({-1, 0, 3}), "farsum? 7 16 -8 0 24 8");
    const std::string message = "farsum ann 7 16 -8 0 24 8 " + Payload(kReal).body();
    const Summary summary = SummaryReply::parse(message).decode();
    EXPECT_EQ(summary.block(1 + 8 * 2 + 64 * 3), (Vec3i{-7, 2, 27}));
    EXPECT_EQ(Summary::unpack(summary.area(), summary.pack()).payload(), summary.payload());
}

TEST(SummaryWire, NamesEachFault) {
    const std::string head = "farsum ann 7 16 0 0 0 8 ", body = Payload(kReal).body();
    const auto with_byte = [&](int offset, char value) {
        Payload payload(kReal);
        payload.bytes[offset] = value;
        return head + payload.body();
    };
    const std::pair<std::string, const char*> cases[] = {
        {head + body, "none"},
        {"farsum ann 7 16 0 0 0", "7 fields"},
        {"farsum ann 6 16 0 0 0 8 " + body, "protocol is 6"},
        {"farsum ann 7 4 0 0 0 8 " + body, "block size is 4"},
        {"farsum ann 7 16 0 0 0 4 " + body, "edge is 4"},
        {"farsum ann 7 16 0 3 0 8 " + body, "multiple of 8"},
        {"farsum ann 7 16 0 1e3 0 8 " + body, "not an integer"},
        {"farsum ann 7 16 0 0 2048 8 " + body, "outside the world"},
        {head + "a|AAAA", "3 bytes"},
        {with_byte(0, 0), "ungenerated"},
        {with_byte(1, 5), "material 5 of 4"},
        {with_byte(81, 16), "light"},
        {with_byte(83, 9), "liquid 9 of 4"}};
    for (const auto& [message, fault] : cases) EXPECT_THAT(fault_of(message), HasSubstr(fault));
}

TEST(SummaryWire, RefusesTruncations) {
    const std::string message = "farsum ann 7 16 0 0 0 8 " + Payload(kReal).body();
    for (size_t size = 0; size < message.size(); size += size < 200 || size > 62'800 ? 1 : 499) {
        EXPECT_NE(fault_of(message.substr(0, size)), "none") << size;
    }
}

TEST(SummaryWire, CorruptRecordsAreRefusedOrMakeSoundBlocks) {
    const Payload whole = Payload(kReal).layers(0, 1);
    test::check_property([&] {
        Payload payload = whole;
        const int most = *rc::gen::element(5, 256);
        for (int count = *rc::gen::inRange(1, 30); count > 0; --count) {
            payload.bytes[*rc::gen::resize(100, rc::gen::inRange<size_t>(0, kRecordBytes))] =
                *rc::gen::resize(100, rc::gen::inRange(0, most));
        }
        std::optional<BlockLod> lod;
        try {
            lod = SummaryCells(payload.at({}), materials()).lod(0);
        } catch (const DecodeError&) {
            return;
        }
        for (const LodColumn& cell : lod.value_or(BlockLod{}).columns) {
            RC_ASSERT(size_t{std::max({cell.top, cell.under, cell.floor, cell.peak, cell.leaves,
                                       cell.fluid})} < lod->palette.size());
            RC_ASSERT(((cell.solid & cell.foliage) | ((cell.solid | cell.foliage) & cell.liquid)) ==
                      0);
        }
    });
}

TEST(SummaryCells, GroundThatFillsItsBlockIsLitFromTheBlockAbove) {
    Payload payload = Payload(kReal).layers(0, 3);
    payload.record(0, 0, 0)[81] = 0;
    const Summary summary = payload.at({});
    EXPECT_EQ(SummaryCells(summary, materials()).lod(0)->at(2, 0, 0).light, 15);
}

class RecordingFeed : public SummaryFeed {
public:
    using SummaryFeed::SummaryFeed;
    std::vector<Vec3i> asked;

private:
    void send_request(Vec3i area) override { asked.push_back(area); }
};

class Summaries : public testing::Test {
protected:
    using Land = std::function<Payload(Vec3i)>;

    void grant(int distance, std::string_view more = "") {
        context = make_context(
            fmt::format("far_rendering=true\nfar_summaries=true\nfar_rendering_distance={}\n{}",
                        distance, more));
    }
    void SetUp() override {
        grant(512);
        view.eye = {64, 64, 64};
    }
    void take(const Payload& payload, Vec3i area = {}) {
        if (now == 0) step();
        feed.apply(payload.at(area), now);
    }
    void step(double seconds = 0.3) { feed.update(view, now += seconds); }
    void answer(const Land& land) {
        for (; answered < feed.asked.size(); ++answered) {
            take(land(feed.asked[answered]), feed.asked[answered]);
        }
    }
    void settle(const Land& land) {
        for (int round = 0; round < 2000; ++round) {
            step(0.001);
            ASSERT_LE(feed.asked.size() - answered, kMaxSummaryRequests);
            if (feed.pending() == 0) return;
            answer(land);
        }
        FAIL() << "it never settled";
    }
    size_t times_asked(Vec3i area) const { return std::ranges::count(feed.asked, area); }
    const LodColumn& cell(Vec3i block, int x = 0, int z = 0) {
        return voxels.find(block)->lod->at(kSummaryLevel, x, z);
    }
    /// Real and flat, with its top cell at this height.
    static Land plain(int top) {
        return [top](Vec3i area) { return Payload(kReal).layers(0, top - area.y * 32); };
    }
    static Payload nothing(Vec3i) { return {}; }
    static BlockLodPtr tower() {
        return lod_of(*make_block(
            {}, [](Vec3i node) { return node.x == 5 && node.z == 5 ? kStone : world::kAir; }));
    }

    FeedContext context;
    VoxelMap voxels;
    TileSet tiles;
    std::vector<Vec3i> forgotten;
    RecordingFeed feed{context, voxels, tiles, [this](Vec3i block) { forgotten.push_back(block); }};
    View view;
    double now = 0;
    size_t answered = 0;
};

TEST_F(Summaries, RealCellsBecomeGroundLeavesWaterAndSky) {
    Payload payload = Payload(kReal).layers(0, 5);
    payload.solid(0, 7, 0, kLeavesName).liquid(1, 6, 0, 3).record(0, 4, 0)[82] = 6;
    take(payload);

    EXPECT_EQ(cell({0, 0, 0}).solid, 0xffff);
    const LodColumn& wood = cell({0, 1, 0});
    EXPECT_EQ(wood.solid, 0x003f) << "the top cell is half full";
    EXPECT_EQ(wood.foliage, 0xf000);
    EXPECT_EQ(wood.light, 0x6f);
    const auto& palette = voxels.find({0, 1, 0})->lod->palette;
    EXPECT_EQ(palette[wood.top].top, kGrassColour);
    EXPECT_EQ(palette[wood.under].top, kStoneColour);
    EXPECT_EQ(palette[wood.leaves].top, kLeafColour);
    EXPECT_EQ(cell({0, 1, 0}, 4).solid, 0x00ff) << "no air gets under the water";
    EXPECT_EQ(cell({0, 1, 0}, 4).liquid, 0x0700);
    EXPECT_TRUE(cell({0, 2, 0}).under_sky);
    EXPECT_EQ(voxels.find({0, 2, 0})->origin, Origin::summary);
    EXPECT_EQ(voxels.find({0, 2, 0})->lod, voxels.find({5, 7, 3})->lod);
}

TEST_F(Summaries, AShellIsOnlyItsSkinAndGivesWayToRealLand) {
    take(Payload(kShell).layers(8, 9));
    EXPECT_EQ(voxels.blocks(), 64U);
    EXPECT_EQ(voxels.find({0, 2, 0})->origin, Origin::shell);
    take(Payload(kReal).layers(0, 9));
    EXPECT_EQ(voxels.bytes(Origin::shell), 0U);
    take(Payload());
    EXPECT_EQ(voxels.blocks(), 0U) << "ungenerated is not air";
}

TEST_F(Summaries, TakesOnlyItsOwnRepliesWithinTheGrant) {
    const std::string body = Payload(kShell).layers(0, 0).body();
    EXPECT_FALSE(feed.receive(kChannel, "farsum? 7 16 0 0 0 8", 0));
    EXPECT_TRUE(feed.receive(kChannel, "farsum bob 7 16 0 0 0 8 " + body, 0));
    EXPECT_TRUE(feed.receive(kChannel, "farsum ann 7 16 800 0 0 8 " + body, 0));
    EXPECT_EQ(voxels.blocks(), 0U);
    EXPECT_TRUE(feed.receive(kChannel, "farsum ann 7 16 8 0 0 8 " + body, 0));
    EXPECT_EQ(voxels.blocks(), 64U);

    context = make_context("far_rendering=false");
    step();
    EXPECT_EQ(voxels.blocks(), 0U);
    EXPECT_TRUE(feed.asked.empty());
    EXPECT_THROW(feed.receive(kChannel, "farsum ann 7 16 8 0 0 8 " + body, 0), DecodeError);
}

TEST_F(Summaries, RequestsGoOnThePublicChannel) {
    SummaryFeed(context, voxels, tiles, {}).update(view, 0);
    ASSERT_EQ(context.outbox.size(), kMaxSummaryRequests);
    EXPECT_EQ(context.outbox[0].channel, kChannel);
    EXPECT_EQ(context.outbox[0].text, "farsum? 7 16 0 0 0 8");
}

TEST_F(Summaries, AsksNearestFirstWithinTheServersRuleAndSettlesOnNothing) {
    grant(1000);
    settle(nothing);
    float last = 0;
    for (const Vec3i area : feed.asked) {
        const glm::vec3 off = glm::abs(area_box(area).min + 64.F - view.eye);
        EXPECT_LE(std::max(off.x, off.z), 1000 + 128 - kGrantMargin);
        EXPECT_GE(view.horizontal_distance(area_box(area)), last);
        last = view.horizontal_distance(area_box(area));
    }
    EXPECT_GT(last, 950);
    EXPECT_EQ(times_asked({7, 0, 0}), 1U);
    EXPECT_EQ(times_asked({7, 1, 0}), 0U);
}

TEST_F(Summaries, WithTilesAsksOnlyNearbyWhereTheyPutTheGround) {
    grant(8192, fmt::format("surface_tiles=1\nsurface_revision={}", kRevision));
    for (const TileKey key : keys_within(7, view, 1000)) {
        tiles.put(make_tile(key, [](int, int) { return 700; }));
    }
    settle(nothing);
    EXPECT_EQ(times_asked({4, 5, 0}), 1U);
    for (const Vec3i area : feed.asked) {
        EXPECT_LE(view.horizontal_distance(area_box(area)), kSummaryReachWithTiles);
        EXPECT_THAT(area.y, testing::AnyOf(0, 1, 5));
    }
}

TEST_F(Summaries, FindsAPlateauFromHighAboveAndWastesLittleOnAir) {
    grant(700);
    view.eye.y = 3000;
    const Payload ground = Payload(kReal).layers(0, 2);
    settle([&](Vec3i area) { return area.y == 7 ? ground : Payload(); });
    EXPECT_EQ(cell({47, 56, 0}).solid, 0x03ff);
    const auto is_far_out = [](Vec3i area) { return area.x == 5 && area.z == 0; };
    EXPECT_EQ(std::ranges::count_if(feed.asked, is_far_out), 1);
}

TEST_F(Summaries, FollowsLandUpAndDown) {
    grant(32);
    settle(plain(3 * 32 + 5));
    EXPECT_EQ(times_asked({0, 3, 0}), 1U);
    EXPECT_EQ(times_asked({0, 4, 0}), 0U);
    EXPECT_EQ(times_asked({0, -1, 0}), 0U);
    view.eye.x += 1280;
    settle(plain(-2 * 32 + 5));
    EXPECT_EQ(times_asked({10, -2, 0}), 1U);
    EXPECT_EQ(times_asked({10, -3, 0}), 0U);
    EXPECT_FALSE(voxels.occupies(area_square({}))) << "it is beyond reach";
}

TEST_F(Summaries, LostPartialAndUngeneratedAreasAreAskedForEverMoreRarely) {
    grant(32);
    const auto requests_in_a_minute = [&](const std::optional<Payload>& reply) {
        view.eye.x += 1280;
        const Vec3i area{static_cast<int>(view.eye.x) / kAreaNodes, 0, 0};
        for (int i = 0; i < 220; ++i) {
            step();
            EXPECT_TRUE(i < 40 || feed.pending() == 0);
            if (reply) answer([&](Vec3i) { return *reply; });
            answered = feed.asked.size();
        }
        return times_asked(area);
    };
    EXPECT_EQ(requests_in_a_minute(std::nullopt), 4U);                    // at 0, 5, 15, 35 s
    EXPECT_EQ(requests_in_a_minute(Payload(kPartial).layers(0, 0)), 6U);  // 0, 2, 6, 14, 30, 62
    EXPECT_EQ(requests_in_a_minute(Payload()), 3U);                       // 0, 20, 60
}

TEST_F(Summaries, NearAreasAreRefreshedAndOnlyChangesReachTheMap) {
    grant(32);
    settle(plain(5));
    const uint64_t version = voxels.version();
    step(kSummaryRefresh);
    EXPECT_EQ(feed.pending(), 0U);
    step();
    EXPECT_EQ(times_asked({}), 2U);
    answer(plain(5));
    EXPECT_EQ(voxels.version(), version);
    take(plain(5)({}).solid(0, 20, 0, kStoneName));
    EXPECT_EQ(cell({0, 5, 0}).solid, 3);
}

TEST_F(Summaries, DetailFollowsTheViewer) {
    grant(4096);
    const Vec3i area{30, 0, 0}, block{240, 1, 0};
    take(plain(5)(area).solid(2, 6, 2, kStoneName), area);
    EXPECT_EQ(voxels.find(block)->lod->finest, kBlockLevel);
    EXPECT_EQ(voxels.blocks(), 64U) << "far sky and rock are implied";
    view.eye.x = 3800;
    step();
    EXPECT_EQ(voxels.find(block)->lod->finest, kSummaryLevel);
    EXPECT_EQ(voxels.blocks(), 512U);
    view.eye.x = 0;
    step();
    EXPECT_EQ(voxels.find(block)->lod->finest, kBlockLevel);
}

TEST_F(Summaries, KeepsToTheMemoryBudgetNearestFirst) {
    context.detail.voxel_bytes = 400'000;
    const Payload shell = Payload(kShell).layers(4, 5);
    settle([&](Vec3i area) { return area.y == 0 ? shell : Payload(); });
    EXPECT_LE(voxels.bytes(), context.detail.voxel_bytes);
    EXPECT_TRUE(voxels.find({0, 1, 0}));
    EXPECT_FALSE(voxels.occupies(area_square({4, 0, 0})));
    EXPECT_EQ(std::set(feed.asked.begin(), feed.asked.end()).size(), feed.asked.size());
}

TEST_F(Summaries, OnlyACompleteRealRecordDisprovesAStoredBlock) {
    voxels.put({0, 3, 0}, Origin::stored, tower());
    voxels.put({1, 3, 0}, Origin::live, tower());
    Payload standing(kReal);
    for (int y = 12; y < 16; ++y) standing.solid(1, y, 1, kStoneName);
    take(Payload(kPartial));
    take(Payload(kShell));
    take(standing);
    take(standing.solid(3, 12, 3, kStoneName));
    EXPECT_TRUE(forgotten.empty());

    take(Payload(kReal));
    EXPECT_THAT(forgotten, ElementsAre(Vec3i{0, 3, 0}));
    EXPECT_EQ(voxels.find({0, 3, 0})->origin, Origin::summary);
    EXPECT_EQ(voxels.find({1, 3, 0})->origin, Origin::live);
}

TEST_F(Summaries, JudgesBlocksLoadedLaterButNotThoseSeenLater) {
    take(Payload(kReal));
    voxels.put({0, 3, 0}, Origin::stored, std::make_shared<BlockLod>(tower()->coarsened(4)));
    voxels.put({1, 3, 0}, Origin::live, tower());
    step();
    voxels.demote({1, 3, 0}, Origin::stored);
    step();
    EXPECT_THAT(forgotten, ElementsAre(Vec3i{0, 3, 0}));
    EXPECT_TRUE(voxels.find({0, 3, 0})->lod->empty());
    EXPECT_EQ(voxels.find({1, 3, 0})->origin, Origin::stored);

    voxels.erase({1, 3, 0});
    step();
    EXPECT_EQ(voxels.find({1, 3, 0})->origin, Origin::summary) << "it fills in again";
}

}  // namespace
}  // namespace goanna::far
