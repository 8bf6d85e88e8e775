#include "scan/scan.h"

#include <gmock/gmock.h>
#include <sqlite3.h>

#include "base/bytes.h"
#include "base/compress.h"
#include "base/error.h"
#include "base/files.h"
#include "scan/column_walk.h"
#include "scan/sheet.h"
#include "support/property.h"
#include "support/scratch_dir.h"

namespace goanna::scan {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::ThrowsMessage;

enum Node : uint8_t { kSky, kStone, kGrass, kLamp, kLeaves, kWater };
constexpr const char* kNames[] = {"air",        "t:stone",  "t:dirt_with_grass",
                                  "t:meselamp", "t:leaves", "t:water_source"};
using Land = std::function<Node(int x, int y, int z)>;

/// Ground at 5, with a tower, a bridge, a crown and a pond in each block's place.
Node town(int x, int y, int z) {
    if (x == 3 && z == 4 && y > 5 && y <= 41) return y == 41 ? kLamp : kStone;
    if (z == 10 && y == 20) return kStone;
    if (z >= 12 && y >= 10 && y <= 12) return kLeaves;
    if (x == 9 && z == 0 && y >= 3 && y <= 5) return kWater;
    return y > 5 ? kSky : y == 5 ? kGrass : kStone;
}

std::string block_blob(int format, int block_y, const Land& land = town, bool is_lit = true) {
    std::string nodes(size_t{4} * kBlockNodes, '\0');
    for (int i = 0; i < kBlockNodes; ++i) {
        const Node node = land(i & 15, block_y * kEdge + (i >> 4 & 15), i >> 8);
        nodes[2 * i + 1] = static_cast<char>(node * 3);
        nodes[2 * kBlockNodes + i] = node == kSky && is_lit ? 15 : 0;
    }
    ByteWriter names, block;
    names.u32(0).u8(0).u16(std::size(kNames));
    for (size_t i = 0; i < std::size(kNames); ++i) names.u16(i * 3).str(kNames[i]);
    block.u8(0).bytes(format >= 27 ? "\xff\xff" : "");
    const std::string version(1, static_cast<char>(format));
    if (format == 29)
        return version + zstd_compress(block.bytes(names.data()).u16(0x202).bytes(nodes).data());
    block.u16(0x202).bytes(zlib_compress(nodes)).bytes(zlib_compress(std::string(40000, 'm')));
    block.u8(0).u16(1).bytes(std::string(13, '\7')).str("an object");
    return version + block.bytes(names.data()).u8(10).u16(0).data();
}

RealTile reduced(int format, const Land& land = town, bool is_lit = true) {
    Stack stack;
    for (int y = -2; y < 4; ++y)
        stack[y] = decode_disk_block(block_blob(format, y, land, is_lit), {});
    return reduce_stack(stack);
}

std::string name_of(const RealTile& tile, int material) {
    return material == 0 ? "" : tile.palette[material - 1].substr(1);
}

TEST(Reduce, TellsGroundFromWhatStandsAndFloats) {
    const RealTile tile = reduced(29);
    const RealCell &tower = tile.cells[4 * 16 + 3], &crown = tile.cells[13 * 16 + 1];
    const Surface &bridge = tile.cells[10 * 16 + 1].middle, &pond = tile.cells[9].middle;
    EXPECT_EQ(std::tuple(tower.peak_bottom, tower.peak_top, name_of(tile, tower.peak)),
              std::tuple(kStands, 40, "t:stone"));
    EXPECT_EQ(std::tuple(tower.lamp_y, name_of(tile, tower.lamp)), std::tuple(41, "t:meselamp"));
    EXPECT_EQ(std::tuple(bridge.ground, bridge.roof_bottom, bridge.roof_top),
              std::tuple(5, 20, 20));
    EXPECT_EQ(std::tuple(crown.middle.ground, crown.crown_bottom, crown.crown_top),
              std::tuple(5, 5, 7));
    EXPECT_EQ(std::tuple(pond.ground, pond.water), std::tuple(2, 5));
    EXPECT_EQ(tile.states.substr(-3 - kLowestBlock, 8), "-bffffa-");
}

TEST(Reduce, EveryFormatAndAnUnlitMapGiveTheSameTile) {
    const std::string expected = reduced(29).encode();
    for (int format = kOldestFormat; format < kNewestFormat; ++format)
        EXPECT_TRUE(reduced(format).encode() == expected) << format;
    EXPECT_TRUE(reduced(29, town, false).encode() == expected);
}

TEST(Reduce, ACoarseCellKeepsAThinTowerAndTheShareOfCrowns) {
    RealTile coarse, coarser;
    coarse.set_cell(2 * 16 + 1, reduced(29), 0);
    coarser.set_cell(0, RealTile::decode(coarse.encode()), 4);
    const RealCell& cell = coarser.cells[0];
    EXPECT_EQ(std::tuple(cell.peak_x, cell.peak_z, cell.peak_top, cell.lamp_y, cell.share),
              std::tuple(19, 36, 40, 41, 64));
    EXPECT_EQ(name_of(coarser, cell.leaves), "t:leaves");
}

TEST(Decoders, RefuseOrSurviveAnyDamage) {
    const std::vector<std::string> samples{block_blob(25, 0),
                                           zstd_decompress(block_blob(29, 0).substr(1), 1 << 20),
                                           reduced(29).encode()};
    test::check_property(
        [&] {
            const size_t which = *rc::gen::inRange<size_t>(0, samples.size());
            std::string bytes = samples[which];
            const size_t at =
                *rc::gen::resize(100, rc::gen::inRange<size_t>(0, which == 1 ? 200 : bytes.size()));
            bytes[at] = *rc::gen::arbitrary<char>();
            if (*rc::gen::arbitrary<bool>()) bytes.resize(at);
            try {
                if (which == 1) bytes = "\x1d" + zstd_compress(bytes);
                RealTile coarse;
                coarse.set_cell(0,
                                which == 2 ? RealTile::decode(bytes)
                                           : reduce_stack({{0, decode_disk_block(bytes, {})}}),
                                0);
                RC_ASSERT(RealTile::decode(coarse.encode()).encode() == coarse.encode());
            } catch (const DecodeError& error) {
                RC_ASSERT(std::string(error.what()).size() > 10U);
            }
        },
        300);
}

TEST(NodeKinds, TheGamesListBeatsAGuess) {
    const NodeKinds kinds = NodeKinds::parse("nodes 1 7\r\nt:leaves s*~\r\n");
    EXPECT_EQ(kinds.of("t:leaves").kind, Kind::solid);
    EXPECT_TRUE(kinds.of("t:leaves").is_lamp && kinds.of("t:leaves").is_tinted);
    EXPECT_EQ(kinds.max_areas(), 7);
    EXPECT_EQ(kinds.of("default:pine_needles").kind, Kind::leaves);
    EXPECT_EQ(kinds.of("default:dry_grass_3").kind, Kind::open);
    EXPECT_EQ(kinds.of("default:dry_dirt_with_dry_grass").kind, Kind::solid);
    EXPECT_THROW(NodeKinds::parse("nodes 2 7\n"), Error);
    EXPECT_THROW(NodeKinds::parse("nodes 1 7\nt:stone x\n"), Error);
}

class ScanWorld : public testing::TestWithParam<bool> {
protected:
    ScanWorld() {
        sql(GetParam()
                ? "CREATE TABLE blocks (x INT, y INT, z INT, data BLOB, PRIMARY KEY (x, z, y))"
                : "CREATE TABLE blocks (pos INT PRIMARY KEY, data BLOB)");
        for (int y = -1; y < 3; ++y) {
            put(-1, y, -130, block_blob(29, y));
            put(20, y, 3, block_blob(25, y));
        }
        put(20, -100, 3, block_blob(29, -100));
    }

    void sql(const std::string& text) {
        sqlite3* database = nullptr;
        sqlite3_open((world / "map.sqlite").c_str(), &database);
        const std::string hurried = "PRAGMA synchronous = OFF;" + text;
        EXPECT_EQ(sqlite3_exec(database, hurried.c_str(), nullptr, nullptr, nullptr), SQLITE_OK);
        sqlite3_close(database);
    }
    void put(int x, int y, int64_t z, std::string_view blob) {
        const std::string key = GetParam() ? fmt::format("{}, {}, {}", x, y, z)
                                           : std::to_string((z * 4096 + y) * 4096 + x);
        sql(fmt::format("REPLACE INTO blocks VALUES ({}, x'{}')", key, hex_encode(blob)));
    }
    /// The highest thing in the cell of a stored level that holds a node; 0 for none.
    int peak(int level, int x, int z) const {
        const int tile_x = x >> (level + 4), tile_z = z >> (level + 4);
        const auto tile = Sheet::load(SheetKey{level, tile_x >> 3, tile_z >> 3}.path(folder))
                              .tile((tile_z & 7) * kSheetEdge + (tile_x & 7));
        return tile ? tile->cells[(z >> level & 15) * 16 + (x >> level & 15)].peak_top : 0;
    }
    std::string mark() const { return read_file(folder / "scanned", 100); }

    test::ScratchDir world;
    fs::path folder = world / "tdl_far/real";
};

INSTANTIATE_TEST_SUITE_P(KeyLayouts, ScanWorld, testing::Bool());

TEST_P(ScanWorld, StoresEveryLevelAndLeavesTheMapAlone) {
    const std::string before = read_file(world / "map.sqlite", 1 << 20);
    const Report report = scan_world(world.path(), {.threads = 3});
    EXPECT_EQ(std::tuple(report.blocks, report.read_blocks, report.distant_blocks),
              std::tuple(9, 8, 1));
    for (const int level : {0, 4, 8})
        EXPECT_EQ(std::pair(peak(level, -13, -2076), peak(level, 323, 52)), std::pair(40, 40));
    EXPECT_TRUE(read_file(world / "map.sqlite", 1 << 20) == before);
}

TEST_P(ScanWorld, ReadsOnlyWhatHasChanged) {
    scan_world(world.path());
    const std::string first = mark();
    EXPECT_EQ(scan_world(world.path()).unchanged_areas, 2);
    EXPECT_EQ(mark(), first);
    put(20, 2, 3, block_blob(28, 2, [](int, int, int) { return kSky; }));
    EXPECT_EQ(scan_world(world.path()).read_blocks, 4);
    EXPECT_EQ(peak(8, 323, 52), 31);
    EXPECT_NE(mark(), first);
    sql(GetParam() ? "DELETE FROM blocks WHERE z < 0" : "DELETE FROM blocks WHERE pos < 0");
    EXPECT_EQ(scan_world(world.path()).removed_areas, 1);
    EXPECT_EQ(peak(8, -13, -2076), 0);
}

TEST_P(ScanWorld, ResumesWhereItWasStopped) {
    const auto stop = [](std::string_view stage, float) {
        if (stage == "Reading blocks") throw Error("stopped");
    };
    EXPECT_THROW(scan_world(world.path(), {.progress = stop}), Error);
    const Report report = scan_world(world.path());
    EXPECT_EQ(std::pair(report.unchanged_areas, report.written_areas), std::pair(1UL, 1UL));
    EXPECT_EQ(std::pair(peak(8, -13, -2076), peak(8, 323, 52)), std::pair(40, 40));
}

TEST_P(ScanWorld, CountsDamagedBlocksAndMendsDamagedSheets) {
    put(21, 0, 3, block_blob(29, 0).substr(0, 40));
    put(22, 0, 3, "\x16old");
    put(23, 0, 3, "");
    const Report report = scan_world(world.path());
    EXPECT_EQ(report.damaged_blocks, 3);
    EXPECT_THAT(report.example_of_damage, HasSubstr("at 368,0,48"));
    EXPECT_EQ(peak(4, 323, 52), 40);
    const fs::path path = SheetKey{0, -1, -17}.path(folder);
    std::string bytes = read_file(path, kMaxSheetBytes);
    bytes[bytes.size() / 2] ^= 1;
    write_file(path, bytes);
    EXPECT_EQ(scan_world(world.path()).damaged_blocks, 3);
    EXPECT_EQ(peak(0, -13, -2076), 40);
}

TEST_P(ScanWorld, SkipsAnAreaThatTheDatabaseCannotGive) {
    // So long that it lies in a chain of pages, each of which starts with the next one's number.
    put(21, 0, 3, std::string(20000, 'x'));
    std::string bytes = read_file(world / "map.sqlite", 1 << 20);
    constexpr size_t kPageBytes = 4096;
    bytes[bytes.find(std::string(kPageBytes - 4, 'x')) / kPageBytes * kPageBytes] = '\x7f';
    write_file(world / "map.sqlite", bytes);
    EXPECT_EQ(scan_world(world.path()).damaged_areas, 1);
    EXPECT_EQ(peak(4, -13, -2076), 40);
    write_file(world / "map.sqlite", std::string(kPageBytes, 'x'));
    EXPECT_THAT([&] { scan_world(world.path()); }, ThrowsMessage<Error>(HasSubstr(".recover")));
}

TEST_P(ScanWorld, SaysWhatMendsAMapThatWasLeftInMidSave) {
    const test::ScratchDir killed;
    sqlite3* database = nullptr;
    sqlite3_open((world / "map.sqlite").c_str(), &database);
    sqlite3_exec(database, "PRAGMA synchronous = OFF; BEGIN; DELETE FROM blocks", nullptr, nullptr,
                 nullptr);
    sqlite3_db_cacheflush(database);
    for (const char* name : {"map.sqlite", "map.sqlite-journal"})
        fs::copy(world / name, killed / name);
    sqlite3_close(database);
    EXPECT_THAT([&] { scan_world(killed.path()); },
                ThrowsMessage<Error>(HasSubstr("start and stop its server")));
}

TEST_P(ScanWorld, KeepsToTheCapAndNamesTheMigration) {
    write_file(folder / "nodes", "nodes 1 1\nt:stone s\n");
    EXPECT_EQ(scan_world(world.path()).refused_areas, 1);
    EXPECT_EQ(std::pair(peak(0, -13, -2076), peak(0, 323, 52)), std::pair(0, 40));
    write_file(world / "world.mt", "backend = leveldb\r\n");
    EXPECT_THAT([&] { scan_world(world.path()); },
                ThrowsMessage<Error>(HasSubstr("--migrate sqlite3")));
}

TEST(RealMaps, AreReadWhole) {
    const fs::path data = fs::path(GOANNA_SOURCE_DIR) / "../shared/data/luanti";
    if (!fs::exists(data)) GTEST_SKIP() << data << " is absent";
    for (const auto& [file, blocks] :
         {std::pair("testworld/map.sqlite", 5923), std::pair("map_multi_pos_column.sqlite", 343)}) {
        const test::ScratchDir world;
        fs::create_symlink(data / file, world / "map.sqlite");
        const Report report = scan_world(world.path(), {.threads = 2});
        EXPECT_EQ(report.read_blocks, blocks);
        EXPECT_FALSE(stored_sheets(world / "tdl_far/real", 8).empty());
    }
}

}  // namespace
}  // namespace goanna::scan
