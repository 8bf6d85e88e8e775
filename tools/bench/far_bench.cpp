#include <benchmark/benchmark.h>

#include "far/chart.h"
#include "far/rigs.h"
#include "far/sources.h"
#include "far/surface_wire.h"

namespace goanna::far::fixtures {
namespace {

/// Steep enough that hardly two cells are level, with lakes in its valleys.
int hills(int x, int z) {
    return static_cast<int>(60 * std::sin(x * 0.013) * std::cos(z * 0.009) +
                            14 * std::sin(x * 0.05 + z * 0.07) + 3 * std::sin(z * 0.31 - x * 0.2));
}

constexpr int kSeaLevel = -5;
constexpr TileKey kKey{4, 0, 0};

Field field_of(const TilePtr& tile) {
    return build_field({.key = tile->key, .tiles = {tile}});
}

TilePtr decode(const std::string& message) {
    const SurfaceReply reply = SurfaceReply::parse(message);
    return std::make_shared<Tile>(decode_surface_tile(reply.key, reply.body, materials()));
}

struct Scene {
    TilePtr tile = make_tile(kKey, hills, kSeaLevel);
    std::string message = surface_reply(*tile);
    Neighbours neighbours;

    Scene() {
        for (const Face face : {kEast, kWest, kNorth, kSouth}) {
            const TileKey key{kKey.level, kFaceNormals[face].x, kFaceNormals[face].z};
            neighbours[face] = {
                std::make_shared<Field>(field_of(make_tile(key, hills, kSeaLevel)))};
        }
    }
};

void tile_decode(benchmark::State& state) {
    const Scene scene;
    for (auto _ : state) benchmark::DoNotOptimize(decode(scene.message));
}
BENCHMARK(tile_decode)->Unit(benchmark::kMicrosecond);

void tile_field(benchmark::State& state) {
    const Scene scene;
    for (auto _ : state) benchmark::DoNotOptimize(field_of(scene.tile));
}
BENCHMARK(tile_field)->Unit(benchmark::kMicrosecond);

void tile_mesh(benchmark::State& state) {
    const Scene scene;
    const Field field = field_of(scene.tile);
    for (auto _ : state) benchmark::DoNotOptimize(mesh_patch(field, scene.neighbours));
    state.counters["quads"] = mesh_patch(field, scene.neighbours).quads.size();
}
BENCHMARK(tile_mesh)->Unit(benchmark::kMicrosecond);

void tile_decode_and_mesh(benchmark::State& state) {
    const Scene scene;
    for (auto _ : state)
        benchmark::DoNotOptimize(mesh_patch(field_of(decode(scene.message)), scene.neighbours));
}
BENCHMARK(tile_decode_and_mesh)->Unit(benchmark::kMicrosecond);

void reduce_block_with_tree(benchmark::State& state) {
    const world::BlockPtr block = make_block({}, [](Vec3i node) {
        const int ground = 4 + 2 * std::sin(node.x * 0.3) + 2 * std::cos(node.z * 0.37);
        if (node.y <= ground) return node.y == ground ? kGrass : kStone;
        if (node.x == 8 && node.z == 8 && node.y < 12) return kStone;
        const bool crown = std::abs(node.x - 8) < 4 && std::abs(node.z - 8) < 4 && node.y >= 10;
        return crown && Vec3iHash()(node) % 4 != 0 ? kLeaves : world::kAir;
    });
    for (auto _ : state) benchmark::DoNotOptimize(reduce_block(*block, *materials().appearances));
}
BENCHMARK(reduce_block_with_tree)->Unit(benchmark::kMicrosecond);

/// All four rings of version 1 tiles.
void shade_map(benchmark::State& state) {
    Land land;
    for (const auto& [level, radius] : {std::pair{7, 8192}, {6, 3072}, {4, 1024}, {2, 384}}) {
        for (const TileKey key : keys_within(level, view_from({}), radius))
            land.tiles.put(make_tile(key, hills, kSeaLevel));
    }
    land.show();
    const std::vector<FieldPtr> fields = land.composer.fields();
    for (auto _ : state) benchmark::DoNotOptimize(build_shade_map(fields, {}, {0.8F, 0.6F, 0}));
}
BENCHMARK(shade_map)->Unit(benchmark::kMillisecond);

/// Tiles to 8,192 nodes, and live blocks to 128.
void paint_map(benchmark::State& state, CellArea area) {
    std::vector<TileKey> asked;
    ManualExecutor disk;
    Sources sources({.player = "ann",
                     .materials = materials(),
                     .send =
                         [&](const Outgoing& message) {
                             if (const auto key = requested_key(message)) asked.push_back(*key);
                         }},
                    disk);
    sources.receive(kChannel, options_for(8192), 0);
    for (int second = 0; second < 400; ++second) {
        sources.update(view_from({}), second);
        for (const TileKey key : std::exchange(asked, {}))
            sources.receive(kChannel, surface_reply(*make_tile(key, hills, kSeaLevel)), second);
    }
    for (int i = 0; i < 16 * 16 * 10; ++i) {
        const Vec3i block{i % 16 - 8, i / 256 - 5, i / 16 % 16 - 8};
        sources.set_block(block, make_ground_block(block, hills));
    }
    for (auto _ : state) {
        Survey survey(sources, area, -512, 512);
        benchmark::DoNotOptimize(paint_surface(survey, area));
    }
}
BENCHMARK_CAPTURE(paint_map, minimap, CellArea{0, {-150, -150}, {300, 300}})
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(paint_map, world, CellArea{3, {-640, -360}, {1280, 720}})
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace goanna::far::fixtures
