#include <sys/resource.h>

#include <csignal>

#include "base/files.h"
#include "checks.h"
#include "support/property.h"
#include "support/scratch_dir.h"

namespace goanna::bake {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kForeignManifest = R"({"format": 4, "native_resolution": 30,
  "tile_px": 512.0, "climate_px": 64, "tiles": 5, "tile_i0": 79.0, "tile_j0": 78,
  "spawn_px": [41580, 41490], "climate_factors": [100, 1, 2, 50], "model": {"name": "other"}})";

std::string edited(const std::string& from, const std::string& to) {
    std::string text(kForeignManifest);
    return text.replace(text.find(from), from.size(), to);
}

/// Two by two tiles of 16 pixels, with no two samples alike.
Bake numbered_bake() {
    Bake bake(
        {.tile_px = 16, .climate_px = 2, .tiles = 2, .first_tile = {-1, 7}, .spawn = {-12, 118}});
    int16_t next = -300;
    for (auto& plane : bake.planes) {
        for (int16_t& value : plane.cells) value = next++;
    }
    return bake;
}

size_t entries(const fs::path& folder) {
    return std::distance(fs::directory_iterator(folder), {});
}

TEST(Manifest, ReadsAnotherBakersWithDefaults) {
    const Manifest manifest = decode_manifest(kForeignManifest);
    EXPECT_EQ(manifest.side(), 2560);
    EXPECT_EQ(manifest.first_tile, (Pixel{78, 79}));
    EXPECT_EQ(manifest.spawn, (Pixel{41490, 41580}));
    EXPECT_EQ(manifest.climate_factors[3], 50);
    EXPECT_EQ(manifest.drainage_factor, 100);
    EXPECT_EQ(manifest.min_drainage_km2, 8);
    EXPECT_EQ(decode_manifest("\xef\xbb\xbf" + edited("\n", "\r\n")), manifest);
}

TEST(Manifest, NamesTheKeyAtFault) {
    const auto expect_blames = [](const std::string& key, const std::string& text) {
        EXPECT_THAT([&] { decode_manifest(text); }, refuses(key)) << text;
    };
    expect_blames("\"format\"", edited("\"format\": 4", "\"format\": 3"));
    expect_blames("\"tiles\"", edited("\"tiles\": 5", "\"tiles\": 17"));
    expect_blames("\"tiles\"", edited("\"tiles\": 5", "\"tiles\": \"5\""));
    expect_blames("\"tile_px\"", edited("512.0", "512.5"));
    expect_blames("\"tile_j0\" is missing", edited("tile_j0", "other"));
    expect_blames("\"spawn_px\"", edited("41580, ", ""));
    expect_blames("\"climate_factors\"", edited("[100", "[0"));
    expect_blames("too large", edited("512.0", "1e999"));
    expect_blames("not a JSON object", std::string(100'000, '[') + std::string(100'000, ']'));
}

TEST(Manifest, RoundTrips) {
    test::check_property([] {
        const auto between = [](int low, int high) {
            return *rc::gen::resize(100, rc::gen::inRange(low, high));
        };
        Manifest manifest;
        manifest.pixel_m = between(1, 100'000) / 7.0;
        manifest.tile_px = between(1, 1025);
        manifest.climate_px = between(1, manifest.tile_px + 1);
        manifest.tiles = between(1, 9);
        manifest.first_tile = {between(-999, 999), between(-999, 999)};
        manifest.spawn = {between(-99'999, 99'999), between(-99'999, 99'999)};
        manifest.source = *rc::gen::container<std::string>(rc::gen::inRange<char>(0, 127));
        if (between(0, 2) == 1) {
            const Pixel low{between(0, manifest.side()), 0};
            manifest.imported = {between(1, 999) / 7.0,
                                 between(1, 99) / 99.0,
                                 between(-99, 99) / 3.0,
                                 {low, {manifest.side() - 1, between(0, manifest.side())}}};
        }
        RC_ASSERT(decode_manifest(encode_manifest(manifest)) == manifest);
    });
}

TEST(Manifest, RefusesEveryTruncation) {
    for (size_t size = 0; size < kForeignManifest.size(); ++size) {
        EXPECT_THROW(decode_manifest(kForeignManifest.substr(0, size)), DecodeError) << size;
    }
}

TEST(Manifest, CorruptionIsRefusedOrStaysWithinLimits) {
    test::check_property(
        [] {
            std::string text(kForeignManifest);
            const size_t place = *rc::gen::resize(100, rc::gen::inRange<size_t>(0, text.size()));
            text[place] = *rc::gen::oneOf(rc::gen::elementOf(std::string("0129-e.")),
                                          rc::gen::arbitrary<char>());
            try {
                const Manifest manifest = decode_manifest(text);
                RC_ASSERT(manifest.side() > 0 && manifest.side() <= kMaxBakeSide);
                RC_ASSERT(manifest.climate_px > 0 && manifest.pixel_m > 0);
            } catch (const DecodeError& error) {
                RC_ASSERT(std::string(error.what()).find('\n') == std::string::npos);
            }
        },
        1000);
}

TEST(BakeFiles, RoundTrip) {
    const test::ScratchDir world;
    Bake bake = numbered_bake();
    write_bake(bake, world.path(), false);
    const Bake read = read_bake(world.path());
    EXPECT_EQ(read.manifest.content_hash.size(), 40u);
    bake.manifest.content_hash = read.manifest.content_hash;
    EXPECT_TRUE(read == bake);
}

TEST(BakeFiles, TilesAreNamedZThenXAndHoldLittleEndianRowsOfX) {
    const test::ScratchDir world;
    Bake bake = numbered_bake();
    bake.planes[kElevation](16 + 3, 2) = 0x1234;
    bake.planes[kPrecipitation](2 + 1, 0) = -2;
    write_bake(bake, world.path(), false);
    const std::string tile = read_file(world / "terrain_diffusion/tiles/t_7_0.bin", 9999);
    ASSERT_EQ(tile.size(), 6u * 16 * 16 + 12 * 2 * 2);
    EXPECT_EQ(tile.substr(2 * (2 * 16 + 3), 2), "\x34\x12");
    EXPECT_EQ(tile.substr(6 * 16 * 16 + 2 * (2 * 4 + 1), 2), "\xfe\xff");
}

TEST(BakeFiles, ElevationEasesBetweenPixelsAroundSpawn) {
    Bake bake = numbered_bake();
    ASSERT_EQ(bake.spawn(), (Pixel{4, 6}));
    auto& height = bake.planes[kElevation];
    height(4, 6) = 100;
    height(5, 6) = 164;
    height(4, 5) = -7;
    EXPECT_EQ(bake.elevation_m(0, 0), 100);
    EXPECT_EQ(bake.elevation_m(7.5, 0), 110);
    EXPECT_EQ(bake.elevation_m(0, -30), -7);
    EXPECT_EQ(bake.elevation_m(-150, 0), kOceanFloorM);
    EXPECT_EQ(bake.ground_y(10, 0, 10), 55);
}

TEST(BakeFiles, NewContentChangesTheManifestAndLeavesNothingElse) {
    const test::ScratchDir world;
    Bake bake = numbered_bake();
    write_bake(bake, world.path(), false);
    const Manifest before = read_bake(world.path()).manifest;
    ++bake.planes[kHeightAboveDrainage](3, 3);
    write_bake(bake, world.path(), false);
    EXPECT_NE(read_bake(world.path()).manifest, before);
    EXPECT_EQ(entries(world.path()), 1u);
}

TEST(BakeFiles, AGeneratedMapNeedsForceAndSurvivesIt) {
    const test::ScratchDir world;
    write_file(world / "map.sqlite", "blocks");
    EXPECT_THAT([&] { write_bake(numbered_bake(), world.path(), false); }, refuses("--force"));
    EXPECT_EQ(entries(world.path()), 1u);
    write_bake(numbered_bake(), world.path(), true);
    EXPECT_EQ(read_bake(world.path()).manifest.tiles, 2);
    EXPECT_EQ(read_file(world / "map.sqlite", 99), "blocks");
}

TEST(BakeFiles, AFailedWriteKeepsTheOldBakeAndMakesNoWorld) {
    const test::ScratchDir scratch;
    write_bake(numbered_bake(), scratch / "old", false);
    const Bake before = read_bake(scratch / "old");
    const auto fails_in = [&](const char* world) {
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit tiny{1000, usual.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &tiny);
        const bool failed = testing::Value([&] { write_bake(Bake({}), scratch / world, false); },
                                           refuses("cannot write"));
        setrlimit(RLIMIT_FSIZE, &usual);
        return failed;
    };
    EXPECT_TRUE(fails_in("old"));
    EXPECT_TRUE(fails_in("new/deeper/"));
    EXPECT_TRUE(read_bake(scratch / "old") == before);
    EXPECT_EQ(entries(scratch / "old"), 1u);
    EXPECT_EQ(entries(scratch.path()), 1u);
}

TEST(BakeFiles, AMissingTileIsOceanAndAShortOneIsNamed) {
    const test::ScratchDir world;
    EXPECT_THAT([&] { read_bake(world.path()); }, refuses("has no bake"));
    write_bake(numbered_bake(), world.path(), false);
    fs::remove(world / "terrain_diffusion/tiles/t_7_-1.bin");
    EXPECT_EQ(read_bake(world.path()).elevation_m(0, 0), kOceanFloorM);
    fs::resize_file(world / "terrain_diffusion/tiles/t_8_0.bin", 100);
    EXPECT_THAT([&] { read_bake(world.path()); }, refuses("t_8_0.bin has 100"));
}

}  // namespace
}  // namespace goanna::bake
