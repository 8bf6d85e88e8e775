#include <gtest/gtest.h>

#include "base/encoding.h"
#include "media/disk_cache.h"
#include "media/image_codec.h"
#include "media/model_codec.h"
#include "media/textures.h"
#include "mesh/scene.h"
#include "mesh/stages.h"
#include "mesh/tile_set.h"
#include "support/scratch_dir.h"

namespace goanna::mesh {
namespace {

using test::node_def;
using enum world::DrawType;

TEST(Appearances, SortNodesByBulkAndPass) {
    const test::SmallGame game;
    const Appearances built = build_appearances(game.defs, {});
    const auto pass = [&](world::ContentId id) { return built.look(id).faces[kUp].base.pass; };
    EXPECT_EQ(built.bulk(world::kAir), Bulk::none);
    EXPECT_EQ(built.bulk(world::kIgnore), Bulk::none);
    EXPECT_EQ(built.bulk(game.grass), Bulk::none);
    EXPECT_EQ(built.bulk(game.stone), Bulk::opaque);
    EXPECT_EQ(built.bulk(60000), Bulk::opaque);
    EXPECT_EQ(built.bulk(game.glass), Bulk::foliage);
    EXPECT_EQ(built.bulk(game.stream), Bulk::liquid);
    EXPECT_EQ(pass(game.leaves), kCutout);
    EXPECT_EQ(pass(game.water), kWater);
    EXPECT_EQ(pass(game.lava), kOpaque);
    EXPECT_EQ(built.mean_colours(game.water, 0).top, (Rgba{0, 0, 255, 0xa0}));
    EXPECT_EQ(built.mean_colours(game.lava, 0).top.a, 255);
    EXPECT_EQ(built.mean_colours(game.leaves, 0).side, (Rgba{0, 128, 0}));
}

TEST(Appearances, ShareTilesAndColourTheirHoles) {
    const test::SmallGame game;
    const Appearances built = build_appearances(game.defs, {});
    const uint16_t tile = built.look(game.leaves).faces[kUp].base.tile;
    EXPECT_EQ(built.look(game.glass).faces[kEast].base.tile, tile);
    EXPECT_EQ(built.tiles[tile].at(15, 0), (Rgba{0, 128, 0, 0}));
    EXPECT_EQ(built.tiles[kWhiteTile], media::Image::filled(16, 16, kWhite));
    EXPECT_EQ(built.tiles[built.look(60000).faces[kUp].base.tile], media::placeholder_image());
}

TEST(Appearances, MeanColoursFollowOverlaysAndPalettes) {
    world::NodeDef turf = node_def("turf", normal, "[fill:1x1:white");
    turf.param2_type = world::Param2Type::colour;
    turf.palette = "palette.png";
    turf.tiles[kEast].colour = Rgba{0, 0, 200};
    turf.overlay_tiles[kEast].texture = "[combine:1x2:0,0=[fill\\:1x1\\:white";
    world::NodeDefs defs;
    const world::ContentId id = defs.add(turf);
    const media::Library library(media::Library::Files{
        {"palette.png", media::encode_png({2, 1, {{255, 0, 0}, {0, 255, 0}}})}});

    const Appearances built = build_appearances(defs, library);
    EXPECT_EQ(built.mean_colours(id, 127).top, (Rgba{255, 0, 0}));
    EXPECT_EQ(built.mean_colours(id, 128).top, (Rgba{0, 255, 0}));
    EXPECT_EQ(built.mean_colours(id, 128).side, (Rgba{0, 128, 100}));
}

TEST(Appearances, CutAnimationsIntoFrames) {
    using Type = world::TileAnimation::Type;
    world::NodeDef def = node_def("glow", normal, "[fill:4x16:blue^[fill:4x4:0,0:red");
    def.tiles[kUp].animation = {Type::vertical_strip, 16, 16, 1};
    def.tiles[kDown] = {"[fill:2x2:blue^[fill:1x1:1,0:red", {Type::sheet, 2, 2, 0.5}};
    def.tiles[kEast] = {"[fill:1x4096:blue", {Type::vertical_strip, 1, 1, 1e6}};
    world::NodeDefs defs;
    const world::ContentId id = defs.add(def);
    const Appearances built = build_appearances(defs, {});
    const auto motion = [&](Face face) {
        return built.motions[built.look(id).faces[face].base.tile];
    };
    EXPECT_EQ(built.mean_colours(id, 0).top, (Rgba{255, 0, 0}));
    EXPECT_EQ(motion(kUp).later_frames, std::vector(3, media::Image::filled(16, 16, {0, 0, 255})));
    EXPECT_EQ(motion(kUp).frame_ms, 250);
    EXPECT_EQ(motion(kDown).later_frames.at(0).at(0, 0), (Rgba{255, 0, 0}));
    EXPECT_EQ(motion(kDown).frame_ms, 500);
    EXPECT_EQ(motion(kEast).later_frames.size() + 1, kMaxFramesPerTile);
    EXPECT_EQ(motion(kEast).frame_ms, kLongestFrameMs);
    EXPECT_TRUE(motion(kWest).later_frames.empty());
}

TEST(Appearances, OneModelUnderManyNamesStaysBounded) {
    media::Model model = media::placeholder_model();
    std::vector<uint32_t>& indices = model.surfaces[0].indices;
    indices.resize(3 * kMaxQuadsPerModel);
    for (size_t i = 0; i < indices.size(); ++i) indices[i] = i % 3;
    const goanna::test::ScratchDir folder;
    const auto cache = std::make_shared<media::DiskCache>(folder.path());
    cache->write_model(sha1("model"), "obj", media::encode_model(model));

    world::NodeDefs defs;
    media::Library::Entries files;
    world::ContentId last = 0;
    for (size_t i = 0; i <= kMaxModelQuads / kMaxQuadsPerModel; ++i) {
        const std::string name = std::to_string(i) + ".obj";
        world::NodeDef def = node_def(name, world::DrawType::mesh, "[fill:1x1:white");
        def.mesh = name;
        last = defs.add(def);
        files[name].sha1 = sha1("model");
    }
    const Appearances built = build_appearances(defs, media::Library(files, cache));
    EXPECT_EQ(built.look(last - 1).model->quads.size(), kMaxQuadsPerModel);
    EXPECT_EQ(built.look(last).model->quads.size(), 6);
}

media::Image numbered(int number, int width) {
    return media::Image::filled(width, 1, {uint8_t(number), uint8_t(number >> 8), 0});
}

int finished_size(const TileSet& tiles, int tile) {
    Appearances appearances;
    tiles.finish(appearances);
    return appearances.tiles.at(tile).height;
}

TEST(TileSet, GivesEachTileTheSizeThatItNeeds) {
    TileSet tiles;
    for (const auto& [width, side] :
         {std::pair{1, 16}, {32, 32}, {38, 128}, {2000, kMaxTileSize}}) {
        EXPECT_EQ(finished_size(tiles, tiles.add(numbered(0, width))), side);
    }
}

TEST(TileSet, ShrinksToItsBudgetAndStopsAtItsLimit) {
    TileSet tiles;
    int count = 2;
    for (; count < int{kMaxTiles}; ++count) ASSERT_EQ(tiles.add(numbered(count, 128)), count);
    EXPECT_EQ(finished_size(tiles, 2), 32);
    EXPECT_EQ(tiles.add(numbered(count, 128)), tiles.add(media::placeholder_image()));
}

}  // namespace
}  // namespace goanna::mesh
