#include <benchmark/benchmark.h>

#include "far/pack_fixtures.h"
#include "far/pack_wire.h"

namespace goanna::far {
namespace {

/// A whole world at five pixels a cell, seen by a viewer who has moved since the last frame.
void plan_for_a_moving_viewer(benchmark::State& state) {
    fixtures::PackRig rig(kMaxReach);
    rig.view = View::through_lens(1600, 900, static_cast<float>(state.range(0)));
    rig.view.eye = {100, 90, 100};
    rig.settle();
    float stride = 5;
    for ([[maybe_unused]] auto iteration : state) {
        rig.view.eye.x += stride;
        stride = -stride;
        rig.feed.update(rig.view, rig.now);
        rig.context.outbox.clear();
    }
    state.counters["held"] = static_cast<double>(rig.tiles.all().size());
    state.counters["fetched"] = static_cast<double>(rig.sent);
}
BENCHMARK(plan_for_a_moving_viewer)->Arg(72)->Arg(10)->Unit(benchmark::kMillisecond);

void decode_a_tile(benchmark::State& state) {
    const std::string deflated = zlib_compress(fixtures::level_tile(10, true));
    for ([[maybe_unused]] auto iteration : state) {
        benchmark::DoNotOptimize(decode_pack_tile({}, 0, deflated, fixtures::materials()));
    }
}
BENCHMARK(decode_a_tile)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace goanna::far
