#include "bake/landforms.h"

#include "bake/drainage.h"
#include "bake/filters.h"

namespace goanna::bake {
namespace {

/// The side of the largest world, in pixels. Smaller ones have smaller features.
constexpr float kFullSide = 2048;
/// Ice is worked out on a grid this much coarser.
constexpr int kIceShrink = 2;

/// `metres` drawn toward benches `step` apart, with a cliff between each and the next.
float stepped(float metres, float step) {
    const float bed = std::floor(metres / step);
    const float within = metres / step - bed;
    return step * (bed + 0.35f * within + 0.65f * ramp(0.55f, 0.9f, within));
}

/// The ice that reaches each cell: all the snow above it, less what melted on the way.
Field ice_flow(const Field& height, const Drainage& drainage, const Noise& noise) {
    const float summit = highest(height);
    Field ice(height.width, height.height);
    for (auto cell = drainage.order.rbegin(); cell != drainage.order.rend(); ++cell) {
        const auto [x, z] = height.pixel(*cell);
        const float north = static_cast<float>(z) / height.height;
        const float snowline =
            summit * (0.5f - 0.25f * north + 0.08f * noise.smooth(x / 90.0f, z / 90.0f));
        const float snow = ramp(0.7f * snowline, 1.3f * snowline, height[*cell]);
        const float melt =
            0.4f * std::sqrt(ice[*cell]) * ramp(0.16f * summit, 0.02f * summit, height[*cell]);
        ice[*cell] = std::max(ice[*cell] + snow - melt, 0.0f);
        ice[drainage.receiver[*cell]] += ice[*cell];
    }
    return ice;
}

}  // namespace

float planned(const Field& field, const Field& height, int x, int z) {
    const float scale = static_cast<float>(field.width) / height.width;
    return sample(field, (x + 0.5f) * scale - 0.5f, (z + 0.5f) * scale - 0.5f);
}

void lay_strata(Field& height, const Plan& plan, const Noise& noise, const Work& work) {
    const float top = 380 * std::sqrt(height.width / kFullSide);
    work.each_pixel(height, [&](int x, int z) {
        const float share = planned(plan.tableland, height, x, z);
        float& metres = height(x, z);
        if (share <= 0 || metres <= 0) return;
        const float dip = 25 * noise.smooth(x / 150.0f, z / 150.0f);
        const float planed = std::min(1.25f * metres, top + dip + 0.06f * (metres - top));
        const float benched = stepped(planed - dip, top / 4) + dip;
        metres = mix(metres, mix(planed, benched, ramp(10, 60, planed)), ramp(0, 0.35f, share));
    });
}

void raise_volcano(Field& height, const Spot& spot, const Noise& noise, const Work& work) {
    const float radius = spot.radius * height.width;
    const float summit = radius * mix(13, 16, noise.white(0));
    constexpr float kCrater = 0.06f;
    work.each_pixel(height, [&](int x, int z) {
        const float dx = x - spot.x * height.width;
        const float dz = z - spot.z * height.width;
        const float pixels = length(dx, dz) + 0.01f;
        if (pixels >= radius) return;
        const float out = pixels / radius * (1 + 0.1f * noise.fractal(dx / pixels, dz / pixels, 3));
        const float flank = std::max(1 - std::max(out, kCrater), 0.0f);
        const float spread = 2.2f + 3 * out;
        const float gully =
            1 - std::abs(noise.fractal(spread * dx / pixels, spread * dz / pixels, 3));
        const float cone = summit * (flank * flank * (0.55f + 0.45f * flank) -
                                     0.045f * gully * gully * ramp(0.05f, 0.25f, out) * flank -
                                     0.06f * ramp(kCrater, 0.4f * kCrater, out));
        const float kept =
            0.45f * ramp(kCrater, 0.5f, out) + 0.55f * ramp(0.4f, 1, pixels / radius);
        height(x, z) = cone * ramp(1, 0.85f, pixels / radius) + kept * height(x, z);
    });
}

void single_out_peaks(Field& height, float summit_m, const Noise& noise, const Work& work) {
    const float crest = std::max(highest(height), 1.0f);
    work.each_pixel(height, [&](int x, int z) {
        const float above = height(x, z) - 0.25f * crest;
        if (above <= 0) return;
        const float horn = 1 - 2.2f * std::abs(noise.fractal(x / 150.0f, z / 150.0f, 1));
        const float swell = noise.fractal(z / 75.0f, x / 75.0f, 2);
        height(x, z) += above * ramp(0, 0.3f * crest, above) * (0.16f * horn + 0.27f * swell);
    });
    const float scale = std::min(1.3f, summit_m / std::max(highest(height), 1.0f));
    for (float& metres : height.cells) metres *= scale;
}

void roughen_mountains(Field& height, const Plan& plan, const Noise& noise, const Work& work) {
    const Field broad = blurred(height, 6);
    const auto ruggedness = [&](int x, int z) {
        return ramp(0.15f, 0.8f, planned(plan.uplift, height, x, z)) *
               ramp(0.5f, 0, planned(plan.tableland, height, x, z));
    };
    work.each_pixel(height, [&](int x, int z) {
        const float exposed = ruggedness(x, z) * ramp(-40, 50, height(x, z) - broad(x, z)) *
                              ramp(400, 1500, height(x, z));
        if (exposed <= 0) return;
        float crags = 0;
        for (const float size : {19.0f, 8.5f, 4.0f}) {
            crags += size * (0.3f - std::abs(noise.fractal(x / size, z / size + size, 1)));
        }
        height(x, z) += 5.5f * exposed * crags;
    });
    const Mask sea = outlets_of(where(height, [](float metres) { return metres <= 0; }));
    const Field area = drain(height, flood_order(height, sea), noise, work).area;
    const Field cuts = work.field(height.width, height.height, [&](int x, int z) {
        const float steep =
            std::min(slope_at(height, x, z), 30.0f) * ramp(4, 14, slope_at(broad, x, z));
        return steep * (std::min(std::log2(area(x, z)), 6.0f) - 2);
    });
    const Field wide = blurred(cuts, 1);
    work.each_pixel(height, [&](int x, int z) {
        if (!sea(x, z))
            height(x, z) = std::max(height(x, z) - 0.07f * cuts(x, z) - 0.45f * wide(x, z),
                                    0.5f * height(x, z));
    });
}

void glaciate(Field& height, const Plan& plan, const Noise& noise, const Work& work) {
    const Field coarse = shrunk(height, kIceShrink);
    const Mask sea = outlets_of(where(coarse, [](float metres) { return metres <= 0; }));
    const Drainage drainage = drain(coarse, flood_order(coarse, sea), noise, work);
    const Field ice = ice_flow(coarse, drainage, noise);
    Field lowered(coarse.width, coarse.height);
    for (const int cell : drainage.order) {
        constexpr float kLeastIce = 60;
        if (ice[cell] < kLeastIce) continue;
        const auto [x, z] = coarse.pixel(cell);
        const float size = std::pow(ice[cell], 0.3f) - std::pow(kLeastIce, 0.3f);
        const float basin = mix(0.5f, 1.5f, ramp(-0.4f, 0.4f, noise.smooth(x / 45.0f, z / 45.0f)));
        const float floor = coarse[cell] - 11 * size * basin;
        const float half_width = 2.5f + 0.9f * size;
        const int reach = static_cast<int>(2.2f * half_width);
        for (int v = z - reach; v <= z + reach; ++v) {
            for (int u = x - reach; u <= x + reach; ++u) {
                if (!coarse.contains(u, v)) continue;
                const float across = distance({u, v}, {x, z}) / half_width;
                const float trough =
                    floor + 16 * half_width * across * across * across / (0.5f + across);
                const float cut = (coarse(u, v) - trough) * ramp(2.2f, 1.2f, across);
                lowered(u, v) = std::max(lowered(u, v), cut);
            }
        }
    }
    lowered = blurred(std::move(lowered), 1);
    work.each_pixel(height, [&](int x, int z) {
        height(x, z) -=
            planned(lowered, height, x, z) * (1 - planned(plan.tableland, height, x, z));
    });
}

void scour_lakeland(Field& height, const Plan& plan, const Noise& noise, const Work& work) {
    work.each_pixel(height, [&](int x, int z) {
        const float share = planned(plan.lakeland, height, x, z) * ramp(0, 25, height(x, z));
        if (share <= 0) return;
        // Drawn out along the way that the ice went.
        const float along = (0.4f * x + z) / 70;
        const float across = (x - 0.4f * z) / 32;
        height(x, z) += share * (22 + 34 * noise.fractal(along, across, 4, 0.55f));
    });
}

}  // namespace goanna::bake
