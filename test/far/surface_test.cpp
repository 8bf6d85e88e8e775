// Grants, and version 1 tiles from request to admission.

#include <gmock/gmock.h>

#include <set>

#include "base/error.h"
#include "far/rigs.h"
#include "far/surface_feed.h"
#include "far/surface_wire.h"
#include "support/property.h"

namespace goanna::far::fixtures {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string kOtherRevision(40, 'f');

std::string flat_reply(TileKey key, int ground = 5) {
    return surface_reply(*make_tile(key, flat(ground)));
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

Tile decode(const std::string& message) {
    const SurfaceReply reply = SurfaceReply::parse(message);
    return decode_surface_tile(reply.key, reply.body, materials());
}

TEST(TileKeys, FloorAcrossNegativeCoordinates) {
    EXPECT_EQ(TileKey::at(2, -1, 63), (TileKey{2, -1, 0}));
    EXPECT_EQ(TileKey::at(2, -64, -65), (TileKey{2, -1, -2}));
    EXPECT_EQ((TileKey{2, -1, -33}).ancestor(7), (TileKey{7, -1, -2}));
    for (int i = 0; i < 4; ++i)
        EXPECT_EQ((TileKey{4, -3, 2}).child(i).parent(), (TileKey{4, -3, 2}));
    for (const TileKey key : keys_within(7, view_from({-31000, 0, 31000}), 8192))
        EXPECT_TRUE(key.in_world());
}

TEST(SurfaceWire, KeepsSignedCoordinatesAndHeights) {
    const TileKey key{2, -3, -1};
    EXPECT_EQ(surface_request(kRevision, key), "surface? 1 " + std::string(kRevision) + " 4 -3 -1");
    const Tile tile = decode(surface_reply(*make_tile(
        key, [](int x, int z) { return x * 100 - z; }, -15000)));
    EXPECT_EQ(tile.key, key);
    EXPECT_TRUE(tile.complete());
    EXPECT_EQ(tile.at(-192, -64).ground, -19000 + 62);
    EXPECT_EQ(tile.at(-192, -64).water, -15000);
    EXPECT_TRUE(tile.at(-192, -64).wet());
    EXPECT_EQ(tile.at(-129, -1).ground, -13000 + 2);
    EXPECT_FALSE(tile.at(-129, -1).wet());
    EXPECT_EQ(tile.palette[tile.samples[0].top].top, kGrassColour);
}

TEST(SurfaceWire, TakesBase64WithOrWithoutPadding) {
    EXPECT_TRUE(decode(flat_reply({2, 0, 0})).complete());
    EXPECT_TRUE(decode(flat_reply({2, 0, 0}) + "==").complete());
}

TEST(SurfaceWire, TreatsAnUndefinedNodeAsUnknownGround) {
    EXPECT_EQ(decode(replaced(flat_reply({2, 0, 0}), "t:grass", "t:nonesuch")).known_samples, 0);
}

TEST(SurfaceWire, DecodesOrRefusesAnyDamage) {
    const std::string good = flat_reply({4, -2, 7});
    for (size_t size = 0; size < good.size(); ++size)
        EXPECT_THROW(decode(good.substr(0, size)), DecodeError) << size;

    test::check_property(
        [&](const std::vector<std::pair<uint16_t, char>>& changes) {
            std::string message = good;
            // Odd places fall in the header, which is too short to be hit by chance.
            for (size_t i = 0; i < std::min<size_t>(changes.size(), 2); ++i) {
                const auto [place, byte] = changes[i];
                message[place / 2 % (place % 2 ? 90 : message.size())] = byte;
            }
            try {
                const Tile tile = decode(message);
                for (const Sample& sample : tile.samples) {
                    const size_t highest = std::max({sample.top, sample.side, sample.liquid});
                    if (highest >= tile.palette.size()) RC_FAIL("an index is past the palette");
                }
            } catch (const DecodeError& error) {
                RC_ASSERT(std::string(error.what()).find('\n') == std::string::npos);
            }
        },
        500);
}

TEST(Grants, NeedFarRendering) {
    for (const std::string& options :
         {std::string(), replaced(options_for(900), "=true", "=false"),
          replaced(options_for(900), "far_rendering=true\n", ""), options_for(-5)}) {
        EXPECT_EQ(Grant::parse(options).transport(), Transport::none) << options;
        EXPECT_EQ(Grant::parse(options).reach(), 0) << options;
    }
}

TEST(Grants, ChooseATransportAndCapItsReach) {
    const auto expect = [](const std::string& options, Transport transport, int reach) {
        EXPECT_EQ(Grant::parse(options).transport(), transport) << options;
        EXPECT_EQ(Grant::parse(options).reach(), reach) << options;
    };
    expect(options_for(3000), Transport::surface, 3000);
    expect(options_for(20000), Transport::surface, 8192);
    expect(replaced(options_for(3000), "tiles=1", "tiles=2"), Transport::surface, 3000);
    expect(replaced(options_for(3000), "true\n", "true\r\n"), Transport::surface, 3000);
    expect(replaced(options_for(3000), "3000", "nan"), Transport::surface, 512);
    expect(options_for(2'000'000) + "\nsurface_pack=1", Transport::pack, kMaxReach);
    expect(options_for(8000, "short") + "\nfar_summaries=true", Transport::summaries, 4096);
    EXPECT_EQ(Grant::parse(options_for(3000, std::string(40, 'z'))).transport(), Transport::none);
}

TEST(Grants, AreToldFromTaggedMessages) {
    EXPECT_TRUE(Grant::is_options(options_for(100)));
    EXPECT_FALSE(Grant::is_options("hello"));
    EXPECT_FALSE(Grant::is_options(flat_reply({2, 0, 0}) + "=="));
}

class Requests : public testing::Test {
protected:
    std::vector<TileKey> ask() {
        feed.update(view, now);
        std::vector<TileKey> keys;
        for (const Outgoing& message : std::exchange(context.outbox, {}))
            keys.push_back(requested_key(message).value());
        return keys;
    }

    void answer(TileKey key) {
        const size_t body = template_reply.find(" t:grass");
        feed.receive(
            kChannel,
            replaced(surface_request(kRevision, key), "?", " ann") + template_reply.substr(body),
            now);
    }

    /// Returns what was asked for, in order.
    std::vector<TileKey> answer_all() {
        std::vector<TileKey> asked;
        for (std::vector<TileKey> keys; !(keys = ask()).empty();) {
            EXPECT_LE(keys.size(), 8U);
            for (const TileKey key : keys) answer(key);
            asked.insert(asked.end(), keys.begin(), keys.end());
        }
        return asked;
    }

    const std::string template_reply = flat_reply({2, 0, 0});
    FeedContext context = make_context(options_for(8192));
    TileSet tiles;
    SurfaceFeed feed{context, tiles};
    View view = view_from({-700, 50, -1300});
    double now = 0;
};

TEST_F(Requests, StopAtEightUntilOneIsAnswered) {
    const std::vector<TileKey> first = ask();
    ASSERT_EQ(first.size(), 8U);
    now = 1;
    view.eye.x += 20000;
    EXPECT_TRUE(ask().empty());
    answer(first[3]);
    EXPECT_EQ(ask().size(), 1U);
}

TEST_F(Requests, GoRingByRingAndNearestFirst) {
    const std::vector<TileKey> asked = answer_all();
    const std::map<int, float> radii{{7, 8192 - kGrantMargin}, {6, 3072}, {4, 1024}, {2, 384}};
    std::set<TileKey> expected;
    for (const auto& [level, radius] : radii) {
        for (const TileKey key : keys_within(level, view, radius)) expected.insert(key);
    }
    EXPECT_EQ(std::set(asked.begin(), asked.end()), expected);
    EXPECT_EQ(asked.size(), expected.size());
    EXPECT_TRUE(std::is_sorted(asked.begin(), asked.end(), [&](TileKey a, TileKey b) {
        if (a.level != b.level) return a.level > b.level;
        return view.horizontal_distance(a.box()) < view.horizontal_distance(b.box());
    }));
    EXPECT_EQ(feed.pending(), 0U);
    EXPECT_TRUE(tiles.covers_horizon(view, 8192 - kGrantMargin));
}

TEST_F(Requests, StayInsideASmallGrant) {
    context = make_context(options_for(300));
    const std::vector<TileKey> asked = answer_all();
    EXPECT_FALSE(asked.empty());
    for (const TileKey key : asked) EXPECT_LT(view.horizontal_distance(key.box()), 300);
}

TEST_F(Requests, AreRepeatedWhenLostEverMoreSlowly) {
    const std::vector<TileKey> first = ask();
    for (size_t i = 1; i < first.size(); ++i) answer(first[i]);
    answer_all();
    for (const double patience : {5, 10, 20, 30, 30}) {
        now += patience - 0.25;
        EXPECT_TRUE(ask().empty());
        now += 0.25;
        EXPECT_THAT(ask(), ElementsAre(first[0]));
    }
}

TEST_F(Requests, ForALostHorizonTileDoNotWaitForFinerRings) {
    const std::vector<TileKey> first = ask();
    for (size_t i = 1; i < first.size(); ++i) answer(first[i]);
    now = kFirstSurfaceRetry;
    EXPECT_THAT(ask(), testing::Contains(first[0]));
}

TEST_F(Requests, ThatAreNeverAnsweredDoNotStarveTheRest) {
    for (now = 0; now < 200; now += 0.5) {
        for (const TileKey key : ask()) {
            if (key.level != 7) answer(key);
        }
    }
    EXPECT_TRUE(tiles.find(TileKey::at(2, -700, -1300)));
    EXPECT_EQ(feed.pending(), 0U);
}

TEST_F(Requests, KeepAtMost512TilesAndAllThatAreWanted) {
    for (int stop = 0; stop < 6; ++stop) {
        view.eye.x += 2500;
        const std::vector<TileKey> asked = answer_all();
        EXPECT_LE(tiles.all().size(), 512U);
        for (const TileKey key : asked) EXPECT_TRUE(tiles.find(key));
        EXPECT_TRUE(tiles.covers_horizon(view, 8192 - kGrantMargin));
    }
    EXPECT_EQ(tiles.all().size(), 512U);
}

TEST_F(Requests, HoldThePartsOfAtMostEightTiles) {
    const auto send_first_part = [&](TileKey key) {
        feed.receive(kChannel,
                     replaced(surface_request(kRevision, key), "?", "_part ann") + " 0 2 t:", now);
    };
    const std::vector<TileKey> first = ask();
    now = kFirstSurfaceRetry;
    const TileKey ninth = ask().back();
    for (const TileKey key : first) send_first_part(key);
    EXPECT_THAT([&] { send_first_part(ninth); },
                testing::ThrowsMessage<DecodeError>(HasSubstr("unfinished")));
    answer(first[0]);
    EXPECT_NO_THROW(send_first_part(ninth));
}

TEST_F(Requests, AdmitOnlyAReplyThatPassesEveryCheck) {
    const TileKey key = ask().front();
    ASSERT_EQ(key, (TileKey{7, -1, -1}));
    const std::string good = flat_reply(key), head = good.substr(0, good.find('|') + 1);
    const std::string payload = surface_payload(*make_tile(key, flat(5)));
    std::string many_names = "t:grass";
    for (size_t i = 0; i < kMaxPaletteNames; ++i) many_names += ",t:stone";

    const std::pair<std::string, const char*> faults[] = {
        {replaced(good, "ann 1", "ann 2"), "version"},
        {replaced(good, kRevision, kOtherRevision), "revision"},
        {replaced(good, " 128 ", " 100 "), "step"},
        {replaced(good, " -1 -1 ", " -1 1.5 "), "integer"},
        {replaced(good, " -1 -1 ", " -1 99999 "), "out of range"},
        {replaced(good, " -1 -1 ", " 9 9 "), "not asked for"},
        {replaced(good, " -1 -1 ", " -1 "), "fields"},
        {replaced(good, "|", ""), "'|'"},
        {replaced(good, "t:stone", ""), "name of 0 bytes"},
        {replaced(good, "t:stone", std::string(257, 'n')), "name of 257 bytes"},
        {replaced(good, "t:grass", many_names), "names"},
        {replaced(good, ",t:stone,t:water", ""), "material 2 of 1"},
        {head + base64_encode(payload.substr(1)), "1791 bytes"},
        {head + base64_encode(payload + "x"), "1793 bytes"},
        {head + "*" + good.substr(head.size() + 1), "64"},
    };
    for (const auto& [message, cause] : faults) {
        const auto receive = [&, text = message] { feed.receive(kChannel, text, now); };
        EXPECT_THAT(receive, testing::ThrowsMessage<DecodeError>(HasSubstr(cause)));
    }
    feed.receive(kChannel, replaced(good, "ann", "bob"), now);
    EXPECT_FALSE(feed.receive("other:v1", good, now));
    EXPECT_TRUE(tiles.all().empty());

    feed.receive(kChannel, good, now);
    feed.receive(kChannel, flat_reply(key, 99), now);
    EXPECT_EQ(tiles.find(key)->samples[0].ground, 5) << "a second answer changes nothing";
}

TEST(Horizon, IsNotCoveredByUnknownSamples) {
    const View view = view_from({1024, 0, 1024});
    Tile holed = *make_tile({7, 0, 0}, flat(0));
    holed.samples[100].top = 0;
    holed.measure();
    TileSet tiles;
    tiles.put(make_tile({8, 0, 0}, flat(0)));
    tiles.put(std::make_shared<Tile>(holed));
    EXPECT_FALSE(tiles.covers_horizon(view, 500));
    for (int i = 0; i < 4; ++i) {
        EXPECT_FALSE(tiles.covers_horizon(view, 500));
        tiles.put(make_tile(holed.key.child(i), flat(0)));
    }
    EXPECT_TRUE(tiles.covers_horizon(view, 500));
    EXPECT_FALSE(tiles.covers_horizon(view, 1100));
}

class Channel : public testing::Test, protected Connection {
protected:
    TileKey join() {
        hear(options_for(2000));
        frame(stage);
        return take_requests().at(0);
    }

    ModelStage stage;
};

TEST_F(Channel, IsJoinedAndGreetedThreeTimesAtMost) {
    terrain.greet();
    for (now = 0; now < 60; ++now) frame(stage);
    ASSERT_EQ(sent.size(), 4U);
    EXPECT_EQ(sent[0].kind, Outgoing::Kind::join);
    EXPECT_EQ(sent[3].text, "hello");
    EXPECT_EQ(terrain.status().reach, 0);
}

TEST_F(Channel, IgnoresWhatPlayersWrite) {
    terrain.receive(kChannel, "bob", options_for(2000));
    frame(stage);
    EXPECT_FALSE(terrain.status().answered);
    EXPECT_TRUE(sent.empty());

    const TileKey key = join();
    terrain.receive(kChannel, "bob", flat_reply(key));
    terrain.receive(kChannel, "bob", options_for(8000));
    terrain.receive("other:v1", "", options_for(8000));
    frame(stage);
    EXPECT_EQ(terrain.status().tiles, 0U);
    EXPECT_EQ(terrain.status().reach, 2000);
}

TEST_F(Channel, TakesTheGrantThatThePlayersPrivilegesEarn) {
    const auto granted_to = [&](const std::vector<std::string>& privileges) {
        terrain.set_privileges(privileges);
        frame(stage);
        return terrain.status().granted;
    };
    hear(options_for(300) + "\nfar_privilege=far\nprivileged_far_rendering_distance=2000");
    EXPECT_EQ(granted_to({"shout", "far"}), 2000);
    EXPECT_EQ(granted_to({"shout"}), 300);
    take_requests();
    now += 60;
    frame(stage);
    const std::vector<TileKey> asked = take_requests();
    EXPECT_FALSE(asked.empty());
    for (const TileKey key : asked) EXPECT_LE(view.horizontal_distance(key.box()), 300);
    EXPECT_EQ(granted_to({"far"}), 2000);
}

TEST_F(Channel, IsLeftOncePacksAreOffered) {
    const auto is_leave = [](const Outgoing& message) {
        return message.kind == Outgoing::Kind::leave && message.channel == kChannel;
    };
    hear(options_for(2000));
    frame(stage);
    EXPECT_EQ(std::ranges::count_if(sent, is_leave), 0);
    hear(options_for(2000) + "\nsurface_pack=1");
    frame(stage);
    EXPECT_EQ(std::ranges::count_if(sent, is_leave), 1);
}

TEST_F(Channel, SpendsNoRoomOnRepliesToOthers) {
    const std::string reply = replaced(flat_reply(join()), "ann", "anna");
    for (int i = 0; i < 100; ++i) hear(reply);
    EXPECT_TRUE(terrain.has_room());
    frame(stage);
    EXPECT_EQ(terrain.status().tiles, 0U);
    EXPECT_EQ(terrain.status().rejected, 0U);
}

TEST_F(Channel, Queues32RepliesAndCountsTheRest) {
    const std::string reply = flat_reply(join());
    for (int i = 0; i < 40; ++i) {
        EXPECT_EQ(terrain.has_room(), i < 32);
        hear(reply);
    }
    frame(stage);
    EXPECT_TRUE(terrain.has_room());
    EXPECT_EQ(terrain.status().tiles, 1U);
    EXPECT_EQ(terrain.status().rejected, 8U);
}

TEST_F(Channel, CountsABadReplyAndCarriesOn) {
    const TileKey key = join();
    hear(flat_reply(key).substr(0, 500));
    hear(flat_reply(key));
    frame(stage);
    EXPECT_EQ(terrain.status().rejected, 1U);
    EXPECT_THAT(stage.heights(key.min_x(), key.min_z() + 2047), ElementsAre(6));
}

TEST_F(Channel, KeepsTheHorizonUntilThatOfANewRevisionIsWhole) {
    const std::string newer(kRevision.size(), 'f');
    hear(options_for(2000));
    frame(stage);
    for (const TileKey key : take_requests()) hear(flat_reply(key));
    frame(stage);
    take_requests();

    hear(options_for(2000, newer));
    frame(stage);
    const auto expect_heights = [&](int height) {
        for (const int x : {-1000, 1000}) {
            for (const int z : {-1000, 1000}) EXPECT_THAT(stage.heights(x, z), ElementsAre(height));
        }
    };
    for (const TileKey key : take_requests()) {
        if (key.level != kHorizonLevel) continue;
        expect_heights(6);
        hear(surface_reply(*make_tile(key, flat(9)), newer));
        frame(stage);
    }
    expect_heights(10);
}

TEST_F(Channel, DropsTheHorizonIfANewRevisionNeverBringsOne) {
    hear(flat_reply(join()));
    frame(stage);
    hear(options_for(2000, std::string(kRevision.size(), 'f')));
    frame(stage);
    EXPECT_FALSE(stage.patches().empty());
    for (; now < 600; now += 5) frame(stage);
    EXPECT_TRUE(stage.patches().empty());
}

TEST_F(Channel, ShowsNothingOnceTheGrantIsWithdrawn) {
    hear(flat_reply(join()));
    frame(stage);
    EXPECT_FALSE(stage.patches().empty());
    hear("");
    frame(stage);
    EXPECT_TRUE(stage.patches().empty());
}

}  // namespace
}  // namespace goanna::far::fixtures
