#include <gmock/gmock.h>

#include <fstream>

#include "base/error.h"
#include "base/files.h"
#include "far/pack_fixtures.h"
#include "far/pack_plan.h"
#include "far/pack_requests.h"
#include "far/pack_summaries.h"
#include "support/property.h"
#include "support/scratch_dir.h"

namespace goanna::far {
namespace {

namespace fs = std::filesystem;
using namespace fixtures;
using testing::Contains;

/// Written, and checked against the mod, by tools/test/test-pack-server.lua.
const std::string& golden() {
    static const std::string kReply =
        read_file(GOANNA_SOURCE_DIR "/test/far/pack_golden.txt", 65535);
    return kReply;
}

std::vector<PackItem> golden_items() {
    std::vector<PackItem> items;
    for (const auto text : split(PackReply::parse(golden()).fields, ' ')) {
        items.push_back(PackItem::parse(text));
    }
    return items;
}

std::string golden_bytes() {
    return zlib_decompress(base64_decode(golden_items().at(2).base64), kMaxPackTileBytes);
}

Tile decode(const std::string& bytes) {
    return decode_pack_tile({2, 0, 0}, 0, zlib_compress(bytes), materials());
}

TEST(PackWire, DecodesWhatTheModSends) {
    const std::vector<PackItem> items = golden_items();
    ASSERT_EQ(items.size(), 3);
    EXPECT_EQ(items[0].key, (TileKey{9, 3, 3}));
    EXPECT_EQ(items[0].kind, PackItem::Kind::refused);
    EXPECT_EQ(items[1].kind, PackItem::Kind::same);
    const Tile tile = decode(golden_bytes());
    EXPECT_TRUE(tile.varies);
    EXPECT_GT(tile.error, 0);
    EXPECT_EQ(tile.known_samples, 255);
    for (int i = 0; i < 255; ++i) {
        const int x = i % 16 * 4 + 2;
        const int z = i / 16 * 4 + 2;
        const int ground = x == 10 && z == 6 ? 20000 : x / 3 - z * z / 50;
        const Sample& sample = tile.samples[i];
        ASSERT_EQ(sample.ground, ground);
        EXPECT_EQ(tile.palette[sample.top].top, ground >= 0 ? kGrassColour : kStoneColour);
        EXPECT_EQ(tile.palette[sample.side].side, kStoneColour);
        EXPECT_EQ(sample.wet() ? sample.water : kDry, ground < -3 ? -3 : kDry);
    }
    EXPECT_NE(tile.samples[0].top, tile.samples[15].top) << "their param2 differs";
}

TEST(PackWire, SkipsUnknownSectionsAndRefusesBombs) {
    EXPECT_EQ(decode(level_tile(9, false) + ByteWriter().u8(77).str("trees").take()).highest, 10);
    const std::string padding = ByteWriter().u8(77).str(std::string(65535, 'x')).take();
    EXPECT_THROW(decode(level_tile(9, false) + padding), DecodeError);
}

TEST(PackWire, RefusesEveryTruncationAndSurvivesCorruption) {
    const std::string bytes = golden_bytes();
    for (size_t size = 0; size < bytes.size(); ++size) {
        EXPECT_THROW(decode(bytes.substr(0, size)), DecodeError) << size;
    }
    test::check_property(
        [&] {
            std::string damaged = bytes;
            damaged[*rc::gen::resize(100, rc::gen::inRange<size_t>(0, bytes.size()))] =
                *rc::gen::resize(100, rc::gen::arbitrary<char>());
            try {
                const Tile tile = decode(damaged);
                for (const Sample& sample : tile.samples) {
                    RC_ASSERT(std::max({sample.top, sample.side, sample.liquid}) <
                              tile.palette.size());
                }
            } catch (const DecodeError& error) {
                RC_ASSERT(*error.what() != '\0');
            }
        },
        400);
}

TEST(PackFeed, RefusesMalformedMessagesAndKeepsTheGoodItems) {
    PackRig rig(8192);
    rig.frame();
    EXPECT_FALSE(rig.feed.receive(kChannel, "tiles 1 9,0,0,same", 1));
    for (const char* message :
         {"", "tiles", "tiles x 9,0,0,same", "tiles 1 9,0,0", "tiles 1 10,0,0,same",
          "tiles 1 9,4,0,same", "tiles 1 0,2147483647,0,same", "tiles 1 9,0,0,-1,AA",
          "changed 1 0,0,0", "changed 1 0,0,0 1,0,0", "summary 1 1 0 0 |",
          "summary 1 0 0 0 |AAAA"}) {
        EXPECT_THROW(rig.say(message), DecodeError) << message;
    }
    EXPECT_THROW(rig.say("tiles 1 9,0,0,0,! 7,0,0,0," + rig.land + " 0,0,0,0," + rig.land),
                 DecodeError);
    EXPECT_EQ(rig.tiles.all().size(), 1);
    rig.say("news 42 of a later version");
    rig.frame();
    EXPECT_THAT(rig.others.back(), testing::StartsWith("ack 42 "));
}

TEST(PackFeed, AsksForTheWholeHorizonAtOnce) {
    PackRig rig(kMaxReach);
    rig.frame();
    EXPECT_THAT(rig.channel, testing::MatchesRegex("goanna:p:[0-9a-f]{32}"));
    EXPECT_THAT(rig.others, Contains("open 1 " + std::string(kRevision)));
    rig.answer();
    EXPECT_TRUE(rig.tiles.covers_horizon(rig.view, kMaxReach));
    EXPECT_LT(rig.sent, 200);
}

/// The widest cell that would be drawn inside a square, in pixels.
float widest_cell(const PackRig& rig, TileKey key) {
    if (rig.view.horizontal_distance(key.box()) > rig.context.reach - kGrantMargin) return 0;
    const TilePtr& tile = rig.tiles.find(key);
    if (!tile) return INFINITY;
    if (!rig.feed.refines(key, *tile, rig.view, 1)) {
        return key.level == 0 ? 0 : key.step() * rig.view.pixels_per_node(key.box(11, 11));
    }
    float widest = 0;
    for (int i = 0; i < 4; ++i) widest = std::max(widest, widest_cell(rig, key.child(i)));
    return widest;
}

float widest_cell(const PackRig& rig) {
    float widest = 0;
    for (const TileKey root : keys_within(kRootLevel, rig.view, kMaxReach)) {
        widest = std::max(widest, widest_cell(rig, root));
    }
    return widest;
}

void expect_ancestors_held(const TileSet& tiles) {
    for (const auto& [key, tile] : tiles.all()) {
        ASSERT_TRUE(key.level == kRootLevel || tiles.find(key.parent()));
    }
}

TEST(PackFeed, SettlesAtTheThresholdAllRoundAndThenRests) {
    PackRig rig(8192);
    ASSERT_TRUE(rig.settle());
    EXPECT_THAT(widest_cell(rig), testing::AllOf(testing::Gt(4.5), testing::Le(5)));
    EXPECT_TRUE(rig.tiles.find(TileKey::at(0, 100, 100)));
    EXPECT_EQ(rig.sent, rig.tiles.all().size());
    rig.others.clear();
    rig.view.direction = {0, 0, -1};
    rig.frame(60);
    EXPECT_TRUE(rig.owed.empty() && rig.others.empty());
}

TEST(PackFeed, PlainLandCostsLittleUnlessItsErrorShows) {
    const auto count = [](bool varies, int error) {
        PackRig rig(8192);
        rig.set_land(level_tile(10, varies, error));
        EXPECT_TRUE(rig.settle());
        return rig.sent;
    };
    EXPECT_LT(count(false, 0) * 3, count(true, 0));
    EXPECT_EQ(count(false, 1000), count(true, 0));
}

TEST(PackPlan, PutsWhatIsSeenFirstThenWhatIsAhead) {
    PackRig rig(8192);
    rig.context.detail.tile_cell_pixels = 10;
    ASSERT_TRUE(rig.settle());
    rig.context.detail.tile_cell_pixels = 5;
    rig.view.direction = {1, 0, 0};
    rig.view.half_angle = 0.3F;
    rig.view.velocity = {-200, 0, 0};
    PackPlan plan(rig.context, rig.tiles);
    ASSERT_TRUE(plan.update(rig.view));
    EXPECT_FALSE(plan.update(rig.view));
    View heading = rig.view;
    heading.direction = {-1, 0, 0};
    heading.half_angle = 0.6F;
    const auto rank = [&](TileKey key) {
        return rig.view.sees(key.box(11, 11)) ? 0 : heading.sees(key.box(11, 11)) ? 1 : 2;
    };
    EXPECT_EQ(rank(plan.missing().front()), 0);
    EXPECT_EQ(rank(plan.missing().back()), 2);
    EXPECT_TRUE(std::ranges::is_sorted(plan.missing(), {}, rank));
    ASSERT_TRUE(rig.settle());
    EXPECT_TRUE(rig.tiles.find(TileKey::at(0, -300, 100)));
    EXPECT_FALSE(rig.tiles.find(TileKey::at(0, 500, 100)));
}

TEST(PackFeed, KeepsToItsBudgetThroughZoomAndFlight) {
    PackRig rig(8192);
    const size_t budget = 1200;
    rig.context.detail.tile_bytes = budget * kBytesPerTile;
    const auto look = [&](float fov) {
        const glm::vec3 eye = rig.view.eye;
        rig.view = View::through_lens(480, 270, fov);
        rig.view.eye = eye;
        EXPECT_TRUE(rig.settle());
        EXPECT_LE(rig.tiles.all().size(), budget);
        expect_ancestors_held(rig.tiles);
        return widest_cell(rig);
    };
    EXPECT_LE(look(72), 5);
    EXPECT_FALSE(rig.tiles.find(TileKey::at(3, 100, 1500)));
    EXPECT_THAT(look(10), testing::AllOf(testing::Gt(5), testing::Lt(20)));
    EXPECT_TRUE(rig.tiles.find(TileKey::at(3, 100, 1500)));
    EXPECT_LT(rig.sent, 3 * budget);
    rig.view.velocity = {500, 0, 0};
    for (int frame = 0; frame < 100; ++frame) {
        rig.view.eye.x += 50;
        rig.answer();
        rig.frame(0.1);
        ASSERT_LE(rig.tiles.all().size(), budget);
    }
    rig.view.velocity = {};
    EXPECT_LE(look(72), 5);
}

TEST(PackFeed, CancelsAndForgetsWhatItHasLeftBehind) {
    PackRig rig(1000);
    rig.frame();
    rig.answer();
    rig.frame();
    const size_t asked = rig.owed.size();
    rig.view.eye = {-20000, 60, -20000};
    rig.frame();
    EXPECT_EQ(rig.dropped, asked);
    EXPECT_TRUE(rig.tiles.all().empty());
}

TEST(PackFeed, LeavesASlowServerFewOrdersAndAQuickOneMany) {
    PackRig rig(8192);
    rig.context.detail.tile_cell_pixels = 2;
    const auto orders_after = [&](int frames, size_t answers) {
        for (; frames > 0; --frames) {
            const auto served = static_cast<ptrdiff_t>(std::min(answers, rig.owed.size()));
            const std::vector later(rig.owed.begin() + served, rig.owed.end());
            rig.owed.resize(served);
            rig.answer();
            rig.owed = later;
            rig.frame(0.2);
        }
        return rig.owed.size();
    };
    EXPECT_GT(orders_after(4, SIZE_MAX), 300);
    EXPECT_THAT(orders_after(100, 5), testing::AllOf(testing::Gt(65), testing::Lt(85)));
    EXPECT_GT(orders_after(3, SIZE_MAX), 300);

    orders_after(20, 0);
    rig.view.eye.x += 16;
    rig.tiles.erase({kHorizonLevel, 3, 0});
    rig.frame();
    EXPECT_EQ(rig.owed.back().first, (TileKey{kHorizonLevel, 3, 0}));
}

TEST(PackFeed, SaysNoMoreToASlowServerUntilItAnswers) {
    PackRig rig(8192);
    ASSERT_TRUE(rig.settle());
    int frames_with_news = 0;
    for (int frame = 0; frame < 280; ++frame) {
        const std::pair before(rig.owed.size(), rig.dropped);
        rig.context.detail.tile_cell_pixels = frame % 2 ? 2 : 5;  // each plan cancels the last
        rig.frame(0.1);
        frames_with_news += frame >= 190 && std::pair(rig.owed.size(), rig.dropped) != before;
    }
    EXPECT_THAT(frames_with_news, testing::AllOf(testing::Ge(2), testing::Le(4)));
}

TEST(PackFeed, RetriesRefusalsEverMoreSlowlyAndStopsWaitingForThem) {
    PackRig rig(1000);
    int rounds = 0;
    for (int frame = 0; frame < 100; ++frame) {
        rig.frame(0.1);
        rounds += !rig.owed.empty();
        rig.answer("outside");
    }
    EXPECT_EQ(rounds, 6);
    EXPECT_EQ(rig.feed.pending(), 0);
    rig.frame(kLongestPackRetry);
    rig.answer();
    EXPECT_TRUE(rig.tiles.covers_horizon(rig.view, 900));
}

TEST(PackFeed, OpensAgainAfterAClosingOrASilence) {
    PackRig rig(1000);
    rig.frame();
    const size_t asked = std::exchange(rig.owed, {}).size();
    rig.say("closed 3 revision");
    rig.frame();
    EXPECT_THAT(rig.others, Contains("hello"));
    EXPECT_TRUE(rig.owed.empty());
    rig.frame(kFirstPackReopen);
    EXPECT_EQ(std::exchange(rig.owed, {}).size(), asked);
    rig.frame(kPackSilence + 1);
    EXPECT_EQ(rig.owed.size(), asked);
}

TEST(PackFeed, ReplacesChangedTilesAndTellsOfThoseThatDiffer) {
    PackRig rig(300);
    ASSERT_TRUE(rig.settle());
    std::vector<int> levels;
    rig.feed.set_on_changed([&](const Tile& before, const Tile& after) {
        EXPECT_EQ(after.highest - before.highest, 2);
        levels.push_back(after.key.level);
    });
    for (const int height : {10, 12}) {
        rig.set_land(level_tile(height, true));
        ++rig.stamp;
        rig.say("changed 5 1,3,3 1,3,3");
        ASSERT_TRUE(rig.settle());
    }
    EXPECT_THAT(levels, testing::UnorderedElementsAre(1, 2, 3, 4, 5, 6, 7, 8, 9));
}

TEST(PackFeed, CarriesSummaries) {
    PackRig rig(300);
    VoxelMap voxels;
    PackSummaryFeed summaries(rig.feed, rig.context, voxels, rig.tiles, [](Vec3i) {});
    ASSERT_TRUE(rig.settle());
    summaries.update(rig.view, rig.now);
    rig.frame();
    EXPECT_THAT(rig.others, Contains("sum 0 0 0"));
    rig.say("summary 1 0 0 0 outside");
    rig.say("summary 2 0 0 0 |");
    EXPECT_FALSE(voxels.occupies({kBlockLevel, 0, 0}));
    std::string records(kSummaryBytes, '\0');
    records.replace(0, 65, '\x18' + std::string(64, '\1'));
    rig.say("summary 3 0 0 0 t:stone|" + base64_encode(zlib_compress(records)));
    EXPECT_TRUE(voxels.occupies({kBlockLevel, 0, 0}));
}

class PackDisk : public testing::Test {
protected:
    /// Returns how many tiles the server had to send.
    size_t visit() const {
        PackRig rig(2000, options);
        EXPECT_TRUE(rig.settle());
        EXPECT_LE(widest_cell(rig), 5);
        rig.feed.flush();
        rig.disk.run();
        return rig.sent;
    }

    uintmax_t bytes() const {
        uintmax_t sum = 0;
        for (const auto& entry : fs::directory_iterator(options.cache_folder)) {
            sum += entry.file_size();
        }
        return sum;
    }

    test::ScratchDir scratch;
    fs::path folder = scratch.path();
    PackOptions options{folder / "tiles", "example.org:30000"};
};

TEST_F(PackDisk, GivesTheHorizonBeforeTheServerSpeaks) {
    const size_t all = visit();
    {
        PackRig rig(2000, options);
        rig.frame();
        rig.disk.run();
        rig.frame();
        EXPECT_TRUE(rig.tiles.covers_horizon(rig.view, 2000 - kGrantMargin));
        EXPECT_THAT(rig.owed, Contains(std::pair(TileKey{9, 0, 0}, 0)));
    }
    EXPECT_EQ(visit(), 0);
    options.server = "another";
    EXPECT_EQ(visit(), all);
}

TEST_F(PackDisk, ADamagedCacheStartsAfresh) {
    const size_t all = visit();
    for (const auto& entry : fs::directory_iterator(options.cache_folder)) {
        std::ofstream(entry.path()) << std::string(9000, 'x');
    }
    EXPECT_EQ(visit(), all);
    EXPECT_EQ(visit(), 0);
}

TEST_F(PackDisk, ASharedUnwritableOrStuckCacheCostsOnlyItself) {
    const size_t all = visit();
    PackRig other(2000, options);
    other.frame();
    other.frame(kDiskPatience);
    EXPECT_FALSE(other.owed.empty());
    other.disk.run();
    other.answer();
    other.feed.flush();
    other.disk.run();
    EXPECT_EQ(visit(), all);
    write_file(folder / "file", "");
    options.cache_folder = folder / "file" / "tiles";
    EXPECT_EQ(visit(), all);
}

TEST_F(PackDisk, KeepsToItsBudget) {
    const size_t all = visit();
    options.disk_budget_bytes = bytes() * 2 / 3;
    options.server = "another";
    visit();
    EXPECT_LE(bytes(), options.disk_budget_bytes);
    EXPECT_THAT(visit(), testing::AllOf(testing::Gt(0), testing::Lt(all)));
}

}  // namespace
}  // namespace goanna::far
