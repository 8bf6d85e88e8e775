#include <benchmark/benchmark.h>

#include <cmath>

#include "mesh/scene.h"
#include "world/block_codec.h"

namespace goanna {
namespace {

/// Rolling ground that rises ten nodes across the block, with a pond, tufts of grass and a tree.
void make_hillside(const test::SmallGame& game, test::Scene& scene) {
    const auto ground = [](int x, int z) {
        return static_cast<int>(5 + 3 * std::sin(x * 0.3) + 2.5 * std::cos(z * 0.37 + x * 0.1));
    };
    for (int z = -1; z <= 16; ++z) {
        for (int x = -1; x <= 16; ++x) {
            const int top = ground(x, z);
            scene.fill({x, -1, z}, {x, top - 2, z}, game.stone, 0);
            scene.fill({x, top - 1, z}, {x, top, z}, game.dirt, 0);
            scene.fill({x, top + 1, z}, {x, 2, z}, game.water, 14);
            if (top >= 2 && Vec3iHash()({x, 0, z}) % 8 == 0) scene.set({x, top + 1, z}, game.grass);
        }
    }
    const int foot = ground(8, 8);
    scene.fill({6, foot + 3, 6}, {10, foot + 4, 10}, world::kAir, 13);
    for (int i = 0; i < 100; ++i) {
        const Vec3i node{6 + i % 5, foot + 5 + i / 25, 6 + i / 5 % 5};
        if (Vec3iHash()(node) % 4 != 0) scene.set(node, game.leaves, 11 + i / 25);
    }
    scene.fill({8, foot, 8}, {8, foot + 6, 8}, game.dirt, 0);
}

void make_sea(const test::SmallGame& game, test::Scene& scene) {
    scene.fill({-1, -1, -1}, {16, 8, 16}, game.water, 14);
}

void make_rock(const test::SmallGame& game, test::Scene& scene) {
    scene.fill({-1, -1, -1}, {16, 16, 16}, game.stone, 0);
}

void make_air(const test::SmallGame&, test::Scene&) {}

void mesh_a_block(benchmark::State& state, void (*make)(const test::SmallGame&, test::Scene&)) {
    const test::SmallGame game;
    test::Scene scene;
    make(game, scene);
    const mesh::Appearances appearances = mesh::build_appearances(game.defs, {});
    size_t vertices = 0;
    for ([[maybe_unused]] auto _ : state) {
        const mesh::BlockMesh result = mesh::mesh_block({}, scene.around, appearances);
        vertices = 0;
        for (const auto& pass : result.passes) vertices += pass.size();
    }
    state.counters["quads"] = static_cast<double>(vertices) / 4;
}
BENCHMARK_CAPTURE(mesh_a_block, hillside, make_hillside)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(mesh_a_block, sea, make_sea)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(mesh_a_block, rock, make_rock)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(mesh_a_block, air, make_air)->Unit(benchmark::kMicrosecond);

void decode_a_block(benchmark::State& state) {
    test::Scene scene;
    make_hillside({}, scene);
    const std::string data = world::encode_block(*scene.around[mesh::around_index(0, 0, 0)]);
    for ([[maybe_unused]] auto _ : state) benchmark::DoNotOptimize(world::decode_block(data));
}
BENCHMARK(decode_a_block)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace goanna
