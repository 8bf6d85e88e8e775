#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "mesh/scene.h"
#include "support/property.h"

namespace goanna::mesh {
namespace {

constexpr int kNode = kPositionUnitsPerNode;
constexpr int kTile = kUvUnitsPerTile;
using Vertices = std::vector<Vertex>;

Vec3i position(const Vertex& v) {
    return {v.x, v.y, v.z};
}

int64_t dot(Vec3i p, Vec3i q) {
    return int64_t{p.x} * q.x + int64_t{p.y} * q.y + int64_t{p.z} * q.z;
}

/// A parallelogram's area, pointing to the side that is drawn.
Vec3i area(const Vertex* quad) {
    const Vec3i p = position(quad[1]) - position(quad[0]),
                q = position(quad[2]) - position(quad[0]);
    return {p.y * q.z - p.z * q.y, p.z * q.x - p.x * q.z, p.x * q.y - p.y * q.x};
}

/// By the divergence theorem along one axis. Unless the surface is closed, the axes disagree.
double volume(const Vertices& vertices, Vec3i axis) {
    double sum = 0;
    for (size_t i = 0; i < vertices.size(); i += 4) {
        sum += (dot(position(vertices[i]), axis) + 1000) * dot(area(&vertices[i]), axis);
    }
    return sum / kNode / kNode / kNode;
}

Vertices facing(const Vertices& vertices, Face face) {
    Vertices picked;
    std::ranges::copy_if(vertices, std::back_inserter(picked),
                         [face](const Vertex& v) { return (v.shape & 7) == face; });
    return picked;
}

Vertex vertex_at(const Vertices& vertices, Vec3i corner) {
    return vertices.at(std::ranges::find(vertices, corner * kNode, position) - vertices.begin());
}

class Mesher : public testing::Test, public test::SmallGame, public test::Scene {
protected:
    LookOptions options;

    BlockMesh mesh() {
        return mesh_block({-1, 2, 259}, around, build_appearances(defs, {}, options));
    }
    Vertices pass(Pass which) { return mesh().passes[which]; }
    size_t quads(Pass which) { return pass(which).size() / 4; }
};

TEST_F(Mesher, ShowsNothingOfAirOrBuriedRock) {
    EXPECT_EQ(quads(kOpaque), 0);
    fill({-1, -1, -1}, {16, 16, 16}, stone);
    EXPECT_EQ(quads(kOpaque), 0);
    set({16, 3, 3}, world::kAir);
    EXPECT_EQ(quads(kOpaque), 1);
}

TEST_F(Mesher, WindsFacesOutwardAndMarksTheirCorners) {
    set({1, 2, 3}, stone);
    const Vertices all = pass(kOpaque);
    ASSERT_EQ(all.size(), 24);
    for (int face = 0; face < kFaceCount; ++face) {
        const Vertices quad = facing(all, Face(face));
        EXPECT_EQ(area(&quad.at(0)), kFaceNormals[face] * kNode * kNode);
        for (const Vertex& v : quad) {
            const bool first = face == kEast || face == kWest ? v.z > 3 * kNode : v.x > kNode;
            const bool second = face <= kDown ? v.z > 3 * kNode : v.y > 2 * kNode;
            EXPECT_EQ(v.shape, face | kGrows | first * kHighFirst | second * kHighSecond);
            EXPECT_EQ((Vec3i{v.block[0], v.block[1], v.block[2]}), (Vec3i{255, 2, 3}));
        }
    }
}

TEST_F(Mesher, StandsImagesUprightAndUnmirrored) {
    set({0, 0, 0}, stone);
    const Vec3i top_left[] = {{0, 1, 1}, {0, 0, 0}, {1, 1, 0}, {0, 1, 1}, {1, 1, 1}, {0, 1, 0}};
    const Vec3i top_right[] = {{1, 1, 1}, {1, 0, 0}, {1, 1, 1}, {0, 1, 0}, {0, 1, 1}, {1, 1, 0}};
    for (int face = 0; face < kFaceCount; ++face) {
        const Vertices quad = facing(pass(kOpaque), Face(face));
        const Vertex left = vertex_at(quad, top_left[face]),
                     right = vertex_at(quad, top_right[face]);
        EXPECT_EQ((std::array<int, 4>{left.u, left.v, right.u, right.v}),
                  (std::array{0, 0, kTile, 0}));
    }
}

TEST_F(Mesher, TurnsTilesWithFacedir) {
    world::NodeDef def = test::node_def("log", normal, "[fill:1x1:red");
    def.param2_type = world::Param2Type::facedir;
    def.tiles[kUp].texture = "[fill:1x1:blue";
    const world::ContentId log = defs.add(def);
    const uint16_t end = build_appearances(defs, {}).look(log).faces[kUp].base.tile;
    const Face tops[] = {kUp, kNorth, kSouth, kEast, kWest, kDown};
    for (int facedir = 0; facedir < 24; ++facedir) {
        set({0, 0, 0}, log, 0, facedir);
        EXPECT_EQ(facing(pass(kOpaque), tops[facedir / 4]).at(0).tile, end);
    }
    set({0, 0, 0}, log, 0, 1);
    const Vertex corner = vertex_at(facing(pass(kOpaque), kUp), {1, 1, 1});
    EXPECT_EQ(std::pair(+corner.u, +corner.v), std::pair(0, 0));
}

TEST_F(Mesher, DrawsATintedOverlayOnItsBase) {
    world::NodeDef def = test::node_def("turf", normal, "[fill:1x1:red");
    def.overlay_tiles[kEast] = {.texture = kHoled, .colour = Rgba{1, 2, 3}};
    set({0, 0, 0}, defs.add(def));
    ASSERT_EQ(quads(kCutout), 1);
    EXPECT_EQ(pass(kCutout)[0].tint[2], 3);
    EXPECT_EQ(position(pass(kCutout)[0]), position(facing(pass(kOpaque), kEast)[0]));
}

TEST_F(Mesher, MergesOnlyEqualFaces) {
    fill({-1, -1, -1}, {16, 0, 16}, stone);
    ASSERT_EQ(quads(kOpaque), 1);
    EXPECT_EQ(vertex_at(pass(kOpaque), {16, 1, 0}).u, 16 * kTile);
    fill({0, 0, 0}, {15, 0, 7}, dirt);
    EXPECT_EQ(quads(kOpaque), 2);
}

TEST_F(Mesher, SmoothsLightAndShadesCorners) {
    fill({-1, -1, -1}, {16, 0, 16}, stone);
    set({4, 1, 4}, world::kAir, 0x83);
    set({10, 1, 9}, stone);
    set({9, 1, 10}, stone);
    set({10, 1, 10}, world::kAir, 0);
    const Vertices tops = facing(pass(kOpaque), kUp);
    EXPECT_EQ(vertex_at(tops, {4, 1, 4}).day, (3 * 15 + 3) * 17 / 4);
    EXPECT_EQ(vertex_at(tops, {4, 1, 4}).night, 8 * 17 / 4);
    EXPECT_EQ(vertex_at(tops, {4, 1, 4}).openness, 255);
    EXPECT_LT(vertex_at(tops, {11, 1, 9}).openness, 255);
    std::set<int> at_seam;
    for (const Vertex& v : tops) {
        if (position(v) == Vec3i{10, 1, 10} * kNode) at_seam.insert(v.day);
    }
    EXPECT_EQ(at_seam, (std::set{0, 255}));
}

TEST_F(Mesher, ShadesAPlantOnlyWhereFloorAndWallMeet) {
    fill({0, 3, 0}, {9, 3, 9}, stone);
    fill({6, 4, 0}, {6, 9, 9}, stone);
    set({5, 4, 5}, grass);
    const BlockMesh result = mesh();
    ASSERT_FALSE(result.passes[kCutout].empty());
    for (const Vertex& vertex : result.passes[kCutout]) {
        const bool in_corner = vertex.y == 4 * 512 && vertex.x > 5.5 * 512;
        EXPECT_EQ(vertex.openness < 200, in_corner);
    }
}

TEST_F(Mesher, ClosesAgainstAbsentNeighboursInFullDay) {
    fill({-1, -1, -1}, {16, 16, 16}, stone);
    remove({1, 0, 0});
    ASSERT_EQ(quads(kOpaque), 1);
    for (const Vertex& v : pass(kOpaque)) {
        EXPECT_EQ((Vec3i{v.x, v.day, v.openness}), (Vec3i{16 * kNode, 255, 255}));
    }
}

TEST_F(Mesher, SealsDarkCavesOnly) {
    remove({1, 0, 0});
    EXPECT_EQ(quads(kOpaque), 0);
    fill({10, 2, 2}, {15, 4, 5}, world::kAir, 0);
    const Vertices seal = pass(kOpaque);
    ASSERT_EQ(seal.size(), 4);
    EXPECT_EQ(area(seal.data()), (Vec3i{-12 * kNode * kNode, 0, 0}));
    EXPECT_EQ(seal[0].x, 16 * kNode);
    EXPECT_EQ(seal[0].tint[0] + seal[0].tint[1] + seal[0].tint[2], 0);
}

TEST_F(Mesher, LaysASeaAsOneLoweredQuad) {
    fill({-1, -1, -1}, {16, 7, 16}, water, 14);
    remove({1, 0, 0});
    remove({0, -1, 0});
    ASSERT_EQ(quads(kWater), 1);
    EXPECT_NEAR(pass(kWater)[0].y, 7.9 * kNode, 0.5);
    EXPECT_TRUE(pass(kWater)[0].shape & kGrows);
}

TEST_F(Mesher, ShowsLiquidUnderAnAbsentBlockOnlyIfSunlit) {
    remove({0, 1, 0});
    fill({-1, -1, -1}, {16, 15, 16}, water, 13);
    EXPECT_EQ(quads(kWater), 0);
    fill({-1, 15, -1}, {16, 15, 16}, water, 14);
    EXPECT_EQ(quads(kWater), 1);
}

TEST_F(Mesher, LeavesNoAirUnderASunkenRock) {
    fill({-1, -1, -1}, {16, 16, 16}, water);
    fill({4, 4, 4}, {6, 4, 6}, stone);
    EXPECT_EQ(quads(kWater), 0);
    set({9, 9, 9}, lava);
    EXPECT_EQ(quads(kWater), 0);
    EXPECT_EQ(quads(kOpaque), 12);
}

TEST_F(Mesher, SlopesAFlowFromItsSource) {
    fill({0, 0, 0}, {15, 1, 15}, stone);
    set({4, 1, 4}, water);
    set({5, 1, 4}, stream, 15, 5);
    set({6, 1, 4}, stream, 15, 1);
    std::set<std::pair<int, int>> profile;
    for (const Vertex& v : pass(kWater)) profile.emplace(v.x / kNode, v.y - kNode);
    EXPECT_EQ(profile, (std::set<std::pair<int, int>>{{4, 461}, {5, 461}, {6, 201}, {7, 86}}));
}

TEST_F(Mesher, DrawsNoFaceInACrownTwiceAndNoneInsideGlass) {
    fill({0, 0, 0}, {1, 0, 0}, glass);
    EXPECT_EQ(quads(kCutout), 6);
    fill({0, 0, 0}, {1, 0, 0}, leaves);
    EXPECT_EQ(quads(kCutout), 7);
    fill({0, 0, 0}, {7, 7, 7}, leaves);
    EXPECT_EQ(quads(kCutout), 12);
}

TEST_F(Mesher, CrossesPlantsAndRootsThemOnTheirCube) {
    set({0, 0, 0}, grass, 9);
    const Vertices blades = pass(kCutout);
    ASSERT_EQ(blades.size(), 16);
    EXPECT_EQ(area(&blades[0]) + area(&blades[4]), Vec3i{});
    EXPECT_EQ(blades[0].shape, kNoFace);

    world::NodeDef kelp = test::node_def("kelp", plantlike_rooted, "[fill:1x1:tan");
    kelp.param2_type = world::Param2Type::leveled;
    kelp.special_tiles[0].texture = kHoled;
    set({0, 0, 0}, defs.add(kelp), 0, 48);
    EXPECT_EQ(quads(kOpaque), 6);
    for (const Vertex& v : pass(kCutout)) EXPECT_EQ(v.y, v.v == 0 ? 4 * kNode : kNode);
}

TEST_F(Mesher, TurnsNodeBoxesAndHidesTheirCoveredFaces) {
    world::NodeDef def = test::node_def("slab", nodebox, "[fill:1x1:tan");
    def.param2_type = world::Param2Type::facedir;
    def.node_box = {world::NodeBox::Type::fixed, {{{-0.5, -0.5, -0.5}, {0.5, 0, 0.5}}}};
    const world::ContentId slab = defs.add(def);
    set({0, 0, 0}, slab, 15, 20);
    EXPECT_EQ(volume(pass(kOpaque), {0, 1, 0}), 0.5);
    EXPECT_EQ(facing(pass(kOpaque), kDown).at(0).y, kNode / 2);
    set({-1, 0, 0}, slab, 15, 20);
    set({0, 0, -1}, stone);
    EXPECT_EQ(quads(kOpaque), 4);
}

TEST_F(Mesher, BendsRailsAndTakesThemUphill) {
    world::NodeDef def = test::node_def("rail", raillike, kHoled);
    def.tiles[1].texture = "[fill:1x1:red";
    const world::ContentId rail = defs.add(def);
    for (const Vec3i node : {Vec3i{0, 0, 0}, {-1, 0, 0}, {0, -1, -1}}) set(node, rail);
    EXPECT_EQ(quads(kOpaque), 2);
    set({0, 1, 1}, rail);
    EXPECT_EQ(quads(kOpaque), 0);
    for (size_t i = 0; i < 4; ++i) EXPECT_EQ(pass(kCutout)[i].y, pass(kCutout)[i].z + kNode / 64);
}

TEST_F(Mesher, FramesJoinedGlassAsOneBodyAndFillsIt) {
    world::NodeDef def = test::node_def("tank", glasslike_framed, kHoled);
    def.param2_type = world::Param2Type::glasslike_liquid_level;
    def.tiles[0].texture = "[fill:1x1:red";
    def.special_tiles[0].texture = "[fill:1x1:#0000ff80";
    def.alpha = world::AlphaMode::blend;
    const world::ContentId tank = defs.add(def);
    fill({0, 0, 0}, {0, 1, 0}, tank);
    EXPECT_EQ(quads(kOpaque), 16 * 6);
    EXPECT_EQ(quads(kCutout), 10);
    EXPECT_EQ(quads(kBlended), 0);
    for (const int y : {0, 1}) set({0, y, 0}, tank, 15, 64 + 63);
    EXPECT_EQ(quads(kOpaque), 24 * 6);
    EXPECT_NEAR(volume(pass(kBlended), {0, 1, 0}), 2 * 0.876 * 0.876 * 0.876, 0.01);
}

TEST_F(Mesher, PairsAModelsTrianglesAndScalesIt) {
    world::NodeDef def = test::node_def("statue", world::DrawType::mesh, "[fill:1x1:tan");
    def.mesh = "missing.obj";
    def.visual_scale = 2;
    set({4, 4, 4}, defs.add(def));
    EXPECT_EQ(quads(kOpaque), 6);
    EXPECT_EQ(volume(pass(kOpaque), {1, 0, 0}), 8);
    EXPECT_EQ(mesh().low[0], 3.5 * kNode);
    EXPECT_EQ(mesh().high[1], 5.5 * kNode);
}

TEST_F(Mesher, RunsAFlowsImageDownhill) {
    fill({0, 0, 0}, {15, 1, 15}, stone);
    set({4, 1, 4}, water);
    set({4, 1, 3}, stream, 15, 5);
    const Vertices tops = facing(pass(kWater), kUp);
    const Vertex low = *std::ranges::min_element(tops, {}, &Vertex::z);
    const auto quad = (std::ranges::find(tops, low.z, &Vertex::z) - tops.begin()) / 4 * 4;
    for (int i = 0; i < 4; ++i) {
        const Vertex& v = tops[quad + i];
        EXPECT_EQ(low.v - v.v, (v.z - low.z) * kTile / kNode);
    }
}

TEST_F(Mesher, WavesWaterOnlyByChoiceAndNeverAtAnAbsentBlock) {
    world::NodeDef def = defs[water];
    def.waving = 3;
    defs.set(water, def);
    fill({-1, -1, -1}, {16, 7, 16}, water, 14);
    remove({1, 0, 0});
    EXPECT_EQ(quads(kWater), 1);
    options.waving = true;
    ASSERT_EQ(quads(kWater), 256);
    for (const Vertex& v : pass(kWater)) {
        EXPECT_EQ(v.shape & kSwells, v.x == 16 * kNode ? kStill : kSwells);
    }
}

TEST_F(Mesher, GroupsManyRectanglesByFace) {
    for (int i = 0; i < 25; ++i) set({i % 5 * 2, 0, i / 5 * 2}, glass);
    set({0, 5, 0}, grass);
    const BlockMesh result = mesh();
    EXPECT_EQ(result.face_ends[kCutout], (std::array<uint32_t, 6>{25, 50, 75, 100, 125, 150}));
    for (size_t i = 0; i < result.passes[kCutout].size(); ++i) {
        EXPECT_EQ(result.passes[kCutout][i].shape & kFaceBits, i / 100);
    }
}

TEST_F(Mesher, KeepsEveryKindOfNodeWithinItsLimits) {
    std::mt19937 random(1);
    std::vector<world::ContentId> ids;
    for (int kind = 0; kind < 18 * 15; ++kind) {
        world::NodeDef def = test::node_def("any", world::DrawType(kind % 18), kHoled);
        def.param2_type = world::Param2Type(kind / 18);
        def.visual_scale = kind % 7 == 0 ? 1e6F : 1;
        def.node_box = {world::NodeBox::Type(kind % 5), {999, {{-1e5, 0, 0}, {1e5, 1, 1}}}};
        ids.push_back(defs.add(def));
    }
    for (int i = 0; i < 4096; ++i) {
        set({i % 16, i / 16 % 16, i / 256}, ids[random() % ids.size()], random(), random());
    }
    size_t count = 0, strays = 0;
    for (const Vertices& vertices : mesh().passes) {
        count += vertices.size() / 4;
        for (const Vertex& v : vertices) {
            strays += std::min({v.x, v.y, v.z}) < -32 * kNode || v.u < 0 || v.v < 0;
        }
    }
    EXPECT_NEAR(count, kMaxQuadsPerBlock, 200);
    EXPECT_EQ(strays, 0);
}

TEST_F(Mesher, OpaqueFacesOfAnySetOfBlocksEncloseTheirSolidNodes) {
    const Appearances appearances = build_appearances(defs, {});
    const world::ContentId solid_ids[] = {stone, stone, dirt};
    const world::ContentId other_ids[] = {world::kAir, world::kAir, world::kIgnore, leaves, water};
    const auto property = [&](unsigned seed) {
        std::mt19937 random(seed);
        std::map<Vec3i, world::Block> blocks;
        int solids = 0;
        for (int i = 0; i < 8; ++i) {
            if (random() % 3 == 0) continue;
            world::Block& block = blocks[{i & 1, i >> 1 & 1, i >> 2}];
            const unsigned fifths = random() % 6;
            block.param1.fill(15);
            for (world::ContentId& id : block.content) {
                const bool solid = random() % 5 < fifths;
                solids += solid;
                id = solid ? solid_ids[random() % 3] : other_ids[random() % 5];
            }
        }
        Vertices all;
        for (const auto& entry : blocks) {
            Around near{};
            for (const auto& [place, block] : blocks) {
                const Vec3i offset = place - entry.first;
                near[around_index(offset.x, offset.y, offset.z)] = &block;
            }
            const BlockMesh result = mesh_block(entry.first, near, appearances);
            for (Vertex v : result.passes[kOpaque]) {
                v.x += v.block[0] * 16 * kNode;
                v.y += v.block[1] * 16 * kNode;
                v.z += v.block[2] * 16 * kNode;
                all.push_back(v);
            }
        }
        for (const Face axis : {kUp, kEast, kNorth}) {
            RC_ASSERT(volume(all, kFaceNormals[axis]) == solids);
        }
    };
    test::check_property(property, 20);
}

}  // namespace
}  // namespace goanna::mesh
