#include "bake/viewpoint.h"

#include <optional>

#include "bake/filters.h"
#include "bake/manifest.h"
#include "base/error.h"

namespace goanna::bake {
namespace {

constexpr float kEyeNodes = 80;
constexpr float kViewNodes = 8192;
/// Rays each side of straight ahead, and the sideways lean between one and the next.
constexpr int kSideRays = 6;
constexpr float kRaySpacing = 0.15f;
constexpr int kCandidatesPerSide = 72;

struct Scene {
    const Field& height;
    const Mask& wet;
    float nodes_per_metre;

    float surface(int x, int z) const { return std::max(height(x, z), 0.0f) * nodes_per_metre; }
};

/// Gradients are rise over run from the eye, which is also height on the screen.
float ray_score(const Scene& scene, Pixel from, float lean) {
    const float eye = scene.surface(from.x, from.z) + kEyeNodes;
    const float nodes_per_row = length(1, lean) * kNodesPerPixel;
    float skyline = -0.4f;
    float foreground = skyline;
    float water = 0;
    float peaks = 0;
    for (int row = 2; row * nodes_per_row < kViewNodes; row += 2) {
        const int x = from.x + static_cast<int>(lean * row);
        const int z = from.z + row;
        if (!scene.height.contains(x, z)) break;
        const float run = row * nodes_per_row;
        const float gradient = (scene.surface(x, z) - eye) / run;
        if (gradient <= skyline) continue;
        if (scene.wet(x, z)) water += (gradient - skyline) * ramp(200, 600, run);
        if (gradient > 0) {
            peaks += (gradient - std::max(skyline, 0.0f)) * ramp(1500, 3000, run) *
                     (1 - 0.5f * ramp(6500, kViewNodes, run));
        }
        skyline = gradient;
        if (run < 1500) foreground = gradient;
    }
    return 0.75f * std::sqrt(std::min(peaks, 0.36f)) + 1.5f * std::min(water, 0.07f) -
           2 * (foreground + 0.02f) * ramp(-0.02f, 0.14f, foreground);
}

float view_score(const Scene& scene, Pixel from) {
    float score = 0;
    for (int ray = -kSideRays; ray <= kSideRays; ++ray) {
        const float weight = 1 - 0.05f * std::abs(ray);
        score += weight * ray_score(scene, from, ray * kRaySpacing);
    }
    const float slope = slope_at(scene.height, from.x, from.z) * scene.nodes_per_metre;
    return score - 2 * ramp(0.2f, 0.8f, slope / kNodesPerPixel);
}

bool is_dry(const Scene& scene, Pixel at, int margin) {
    for (int z = at.z - margin; z <= at.z + margin; ++z) {
        for (int x = at.x - margin; x <= at.x + margin; ++x) {
            if (!scene.wet.contains(x, z) || scene.wet(x, z)) return false;
        }
    }
    // The mod's detail noise could sink lower ground.
    return margin == 0 || scene.surface(at.x, at.z) >= 4;
}

std::optional<Pixel> best_in(const Scene& scene, Window window, int margin) {
    std::vector<Pixel> dry;
    for (int z = window.low.z; z <= window.high.z; ++z) {
        for (int x = window.low.x; x <= window.high.x; ++x) {
            if (is_dry(scene, {x, z}, margin)) dry.push_back({x, z});
        }
    }
    const size_t stride = 1 + dry.size() / (kCandidatesPerSide * kCandidatesPerSide);
    std::optional<Pixel> best;
    float best_score = 0;
    for (size_t i = 0; i < dry.size(); i += stride) {
        const float score = view_score(scene, dry[i]);
        if (best && score <= best_score) continue;
        best = dry[i];
        best_score = score;
    }
    return best;
}

}  // namespace

Window spawns_covering(Window land, int reach) {
    return {{land.high.x - reach, land.high.z - reach}, {land.low.x + reach, land.low.z + reach}};
}

Pixel find_viewpoint(const Field& height, const Mask& wet, float pixel_m, Window within) {
    const Scene scene{height, wet, kNodesPerPixel / pixel_m};
    const int longest = std::max(height.width, height.height);
    for (int growth = 0; growth < 4 * longest + 16; growth = 2 * growth + 8) {
        const Window window{
            {std::max(within.low.x - growth, 0), std::max(within.low.z - growth, 0)},
            {std::min(within.high.x + growth, height.width - 1),
             std::min(within.high.z + growth, height.height - 1)}};
        for (const int margin : {2, 0}) {
            if (const auto best = best_in(scene, window, margin)) return *best;
        }
    }
    throw Error("there is no dry land to spawn on; use terrain that rises above sea level");
}

}  // namespace goanna::bake
