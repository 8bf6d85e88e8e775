// Forests, buildings and lamps, from both wire formats to the patches.

#include "far/cover.h"

#include <gmock/gmock.h>

#include <set>

#include "base/error.h"
#include "far/pack_fixtures.h"
#include "far/pack_wire.h"
#include "far/patch_mesher.h"
#include "far/rigs.h"
#include "far/surface_feed.h"
#include "far/surface_wire.h"
#include "far/tile_change.h"
#include "support/property.h"

namespace goanna::far::fixtures {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr int kGround = 10, kCell = 17;

/// Level land, with cover from 20 to 29 on one cell and a lamp at 15 on the next.
std::string covered_bytes(uint8_t share) {
    std::string cover(kCellCount, '\0');
    cover[kCell] = 1;
    cover += {static_cast<char>(share), 2 * 10, 2 * 9};
    return ByteWriter()
        .bytes(level_tile(kGround, true))
        .u8(3)
        .str(cover)
        .u8(4)
        .str("\22\1\12"s)
        .take();
}

TilePtr decode_pack(TileKey key, const std::string& bytes) {
    return std::make_shared<Tile>(decode_pack_tile(key, 0, zlib_compress(bytes), materials()));
}

TilePtr forest(TileKey key, uint8_t share) {
    Tile tile = *make_tile(key, flat(kGround));
    tile.cover.assign(kCellCount, {14, 19, tile.add_material(materials().find("t:leaves")), share});
    return std::make_shared<Tile>(tile);
}

Field field_of(const TilePtr& tile) {
    return build_field({tile->key, {tile}});
}

std::vector<std::pair<int, int>> runs(const Field& field, int cell) {
    std::vector<std::pair<int, int>> found;
    for (const Span& span : field.column(cell)) found.emplace_back(span.bottom, span.top);
    return found;
}

TEST(Cover, ABuildingFloatsAtEveryLevel) {
    for (int level = 0; level <= kRootLevel; ++level) {
        const TilePtr tile = decode_pack({level, -1, 0}, covered_bytes(0));
        EXPECT_EQ(tile->highest, 30);
        const Field field = field_of(tile);
        EXPECT_THAT(runs(field, kCell), ElementsAre(std::pair(kBottomless, 11), std::pair(20, 30)));
        EXPECT_EQ(field.column(kCell + 1).size(), 1U);
    }
}

TEST(Cover, ATileThatIsAllThereIsKeepsItsGapsAndItsIslands) {
    std::string bytes = covered_bytes(0);
    bytes.replace(bytes.find("\0\1\1\0"s), 4, 4, '\0');  // its one kind is unknown
    const TilePtr coarse = make_tile({3, 0, 0}, flat(kGround));
    const auto ground_under = [&](char flags) {
        bytes[0] = flags;
        TileSet tiles;
        tiles.put(coarse);
        tiles.put(decode_pack({2, 0, 0}, bytes));
        return runs(build_field({{2, 0, 0}, source_tiles(tiles, {2, 0, 0})}), kCell);
    };
    EXPECT_THAT(ground_under(0), ElementsAre(std::pair(kBottomless, 11)));
    EXPECT_THAT(ground_under(2), ElementsAre(std::pair(20, 30)));
}

TEST(Cover, CrownsAreAsDenseAsTheirShare) {
    for (const int share : {64, 128, 255}) {
        const Field field = field_of(forest({2, 3, -5}, share));
        EXPECT_NEAR(std::ranges::count(field.spans, Span::Kind::foliage, &Span::kind), share, 24);
    }
}

TEST(Cover, RefiningAForestMovesNoCrown) {
    const Field coarse = field_of(forest({2, 0, 0}, 128)), fine = field_of(forest({1, 0, 0}, 128));
    std::set<int> tops;
    for (int cell = 0; cell < kCellCount; ++cell) {
        EXPECT_EQ(runs(fine, cell), runs(coarse, cell / kCells / 2 * kCells + cell % kCells / 2));
        tops.insert(fine.column(cell).back().top);
    }
    EXPECT_THAT(tops, ElementsAre(kGround + 1, 19, 20, 21));
}

TEST(Cover, ACliffShowsItsRockButASlopeDoesNot) {
    const auto riser_colour_for = [](int rise, const char* side) {
        Tile tile = *make_tile({2, 0, 0}, flat(kGround));
        tile.samples[kCell].ground += rise;
        tile.samples[kCell].top = tile.add_material(materials().find("t:grass"));
        tile.samples[kCell].side = tile.add_material(materials().find(side));
        const PatchMesh mesh = mesh_patch(field_of(std::make_shared<Tile>(tile)), {});
        const auto riser = std::ranges::find(mesh.quads, kEast, &Quad::face);
        return Rgba{riser->red, riser->green, riser->blue};
    };
    const Rgba rock = materials().find("t:stone")->side;
    const auto from_rock = [&](Rgba colour) { return std::abs(colour.b - rock.b); };
    const int soil = from_rock(riser_colour_for(60, "t:grass"));
    EXPECT_LT(from_rock(riser_colour_for(60, "t:stone")), soil / 4);
    EXPECT_GT(from_rock(riser_colour_for(4, "t:stone")), soil * 3 / 4);
}

TEST(Cover, AFarCanopyIsOneWithTheGround) {
    const Field field = field_of(forest({kCanopyLevel, 0, 0}, 255));
    EXPECT_THAT(runs(field, kCell), ElementsAre(std::pair(kBottomless, 20)));
    EXPECT_LT(field.column(kCell)[0].top_colour.g, kLeafColour.g);
}

TEST(Cover, RealLandReplacesPredictedCrowns) {
    const TilePtr tile = forest({1, 0, 0}, 255);
    VoxelMap voxels;
    voxels.put({0, 0, 0}, Origin::stored, lod_of(*make_ground_block({0, 0, 0}, flat(kGround))));
    const Field field = build_field({tile->key, {tile}, voxels.capture(tile->key)});
    EXPECT_EQ(field.column(0).size(), 1U);
    EXPECT_EQ(field.column(kCellCount - 1).size(), 2U);
}

TEST(Cover, ALampBecomesOnePoint) {
    const TilePtr tile = decode_pack({2, -1, 0}, covered_bytes(0));
    const PatchMesh mesh = mesh_patch(field_of(tile), {});
    ASSERT_EQ(mesh.group_ends[kLightGroup] - mesh.group_ends[kWaterGroup], 1U);
    const Quad& point = mesh.quads.back();
    EXPECT_EQ(std::tuple(point.x - kQuadOrigin, +point.y, point.z - kQuadOrigin),
              std::tuple(-54, 15, 6));
    // Of the patches that borrow the tile, only one has it.
    for (int i = 0; i < 4; ++i)
        EXPECT_EQ(build_field({tile->key.child(i), {tile}}).lights.size(), i == 0);
}

TEST(Cover, ABuildingThatComesOrGoesEvictsTheBlocksThatDisagree) {
    const TileKey key{2, 0, 0};
    const TilePtr bare = decode_pack(key, level_tile(kGround, true)),
                  built = decode_pack(key, covered_bytes(0));
    for (const bool stands : {false, true}) {
        VoxelMap voxels;
        voxels.put(
            {0, 1, 0}, Origin::stored,
            lod_of(*make_block({0, 1, 0}, [&](Vec3i) { return stands ? kStone : world::kAir; })));
        const Tile &agreeing = stands ? *built : *bare, &other = stands ? *bare : *built;
        EXPECT_THAT(contradicted_blocks(agreeing, other, voxels), ElementsAre(Vec3i{0, 1, 0}));
        EXPECT_THAT(contradicted_blocks(other, agreeing, voxels), IsEmpty());
    }
}

std::string record(int x, int z, int bottom, int top, int name, int size) {
    return ByteWriter().u16(x).u16(z).s16(bottom).s16(top).u8(name).u8(0).u8(size).u8(255).take();
}

/// A trunk, and leaves over half of the cell kCell of a tile of step 4.
const std::string kTree =
    record(4, 4, 11, 16, 2, 1) + record(4, 4, 16, 20, 4, 2) + record(6, 4, 15, 19, 4, 2);

std::string version_2_body(const std::string& records) {
    return "t:grass,t:stone,t:water,t:leaves|" +
           base64_encode(zlib_compress(surface_payload(*make_tile({}, flat(kGround))) + records));
}

Tile decode_version_2(const std::string& records) {
    return decode_surface_tile({2, 0, 0}, version_2_body(records), materials(), 2);
}

TEST(Version2, ReducesRecordsToACrownACell) {
    const Tile tile = decode_version_2(kTree);
    const Cover& crown = tile.cover.at(kCell);
    EXPECT_EQ(std::tuple(+crown.bottom, +crown.top, +crown.share), std::tuple(15, 19, 127));
    EXPECT_EQ(tile.palette[crown.material].top, kLeafColour);
    EXPECT_EQ(tile.cover[0].material, 0);
    for (const std::string& bad :
         {record(64, 0, 1, 2, 1, 1), record(1, 0, 1, 2, 1, 2), record(0, 0, 2, 2, 1, 1),
          record(0, 0, 1, 2, 5, 1), record(0, 0, 1, 2, 1, 8), "x"s}) {
        EXPECT_THROW(decode_version_2(bad), DecodeError);
    }
}

TEST(Version2, JoinsPartsInOrder) {
    FeedContext context = make_context(options_for(300) + "\nsurface_tiles=2");
    TileSet tiles;
    SurfaceFeed feed(context, tiles);
    feed.update(view_from({1000, 60, 1000}), 0);
    const std::string key = " 2 " + std::string(kRevision) + " 128 0 0";
    EXPECT_EQ(context.outbox.at(0).text, "surface?" + key);

    const std::string body = version_2_body(record(0, 0, 15, 20, 4, 128));
    const std::string first = "surface_part ann" + key + " 0 2 " + body.substr(0, 40);
    const std::string second = "surface_part ann" + key + " 1 2 " + body.substr(40);
    EXPECT_THROW(feed.receive(kChannel, second, 0), DecodeError);
    feed.receive(kChannel, first, 0);
    EXPECT_EQ(tiles.find({7, 0, 0}), nullptr);
    feed.receive(kChannel, second, 0);
    EXPECT_EQ(tiles.find({7, 0, 0})->cover.at(0).share, 255);
}

TEST(Cover, AnyDamageIsRefusedOrMeshes) {
    test::check_property(
        [](const std::vector<std::pair<uint16_t, char>>& changes, bool pack) {
            std::string bytes = pack ? covered_bytes(200) : kTree;
            const size_t first = pack ? level_tile(kGround, true).size() : 0;
            for (size_t i = 0; i < std::min<size_t>(changes.size(), 2); ++i)
                bytes[first + changes[i].first % (bytes.size() - first)] = changes[i].second;
            try {
                const Field field =
                    field_of(pack ? decode_pack({2, 0, 0}, bytes)
                                  : std::make_shared<Tile>(decode_version_2(bytes)));
                for (const Span& span : field.spans) RC_ASSERT(span.bottom < span.top);
                RC_ASSERT(!mesh_patch(field, {}).quads.empty());
            } catch (const DecodeError&) {
                RC_SUCCEED("refused");
            }
        },
        400);
}

}  // namespace
}  // namespace goanna::far::fixtures
