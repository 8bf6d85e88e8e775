// Under the stream power law a landscape in balance has slope = steepness × catchment^-concavity.
// Stepping through time to reach that balance takes thousands of passes. Instead, as in Tzathas and
// others, "Physically-based analytical erosion", 2024, heights and catchments are solved in turn,
// on finer and finer grids. Heights come from slopes by fast marching (Sethian 1996), which leaves
// neither cliffs at the divides nor facets along the grid.
#include "bake/erosion.h"

#include "bake/drainage.h"
#include "bake/filters.h"
#include "bake/lowest_first.h"
#include "bake/manifest.h"

namespace goanna::bake {
namespace {

constexpr float kAlpineSteepness = 75;
constexpr float kConcavity = 0.36f;
/// No hillside stands steeper than this for long.
constexpr float kSteepestSlope = 1.3f;
/// A valley floor's half width over the square root of its catchment.
constexpr float kValleyWidth = 0.045f;
constexpr float kUnreached = 1e9f;

struct Level {
    int shrink;
    int rounds;
    /// The share of the whole job that precedes it.
    float done;
};
constexpr std::array<Level, 4> kLevels{{{8, 14, 0}, {4, 5, 0.06f}, {2, 3, 0.15f}, {1, 2, 0.35f}}};

/// What stays the same through the rounds on one grid.
struct Bedrock {
    float pixel_m;
    Mask outlets;
    Field steepness;
    /// Scales the slope: hard rock stands as crags and spurs.
    Field hardness;
};

Bedrock bedrock_for(const Field& uplift, int side, float pixel_m, const Noise& noise,
                    const Work& work) {
    const float stretch = static_cast<float>(uplift.width) / side;
    Field steepness = work.field(side, side, [&](int x, int z) {
        return kAlpineSteepness *
               sample(uplift, (x + 0.5f) * stretch - 0.5f, (z + 0.5f) * stretch - 0.5f);
    });
    Mask outlets = outlets_of(where(steepness, [](float value) { return value <= 0; }));
    const int octaves = static_cast<int>(std::log2(1100 / pixel_m));
    Field hardness = work.field(side, side, [&](int x, int z) {
        if (outlets(x, z)) return 1.0f;
        const float scale = pixel_m / 1300;
        return std::exp(0.42f * noise.fractal(x * scale, z * scale, octaves, 0.8f));
    });
    return {pixel_m, std::move(outlets), std::move(steepness), std::move(hardness)};
}

/// Metres of rise across each pixel. A river lends its gentle slope to the floor beside it.
Field balanced_rise(const Bedrock& rock, const Field& area, const Work& work) {
    Field root_area = work.field(area.width, area.height, [&](int x, int z) {
        return rock.outlets(x, z) ? 0 : std::sqrt(area(x, z)) * rock.pixel_m;
    });
    spread(root_area, rock.pixel_m / kValleyWidth);
    return work.field(area.width, area.height, [&](int x, int z) {
        if (rock.outlets(x, z)) return 0.0f;
        // Creep rounds the hilltops of gentle country, where no stream has yet begun.
        constexpr float kCreepM = 110;
        const float fluvial =
            rock.steepness(x, z) * std::pow(length(root_area(x, z), kCreepM), -2 * kConcavity);
        const float slope = fluvial / (1 + fluvial / kSteepestSlope);
        return (slope * rock.hardness(x, z) + 0.0005f) * rock.pixel_m;
    });
}

/// Raises the ground from the outlets, lowest cell first.
class March {
public:
    March(const Field& rise, const Mask& outlets)
        : rise_(rise), settled_(outlets), height_(rise.width, rise.height, kUnreached) {
        for (int cell = 0; cell < rise.size(); ++cell) {
            if (outlets[cell]) height_[cell] = 0;
        }
        for (int cell = 0; cell < rise.size(); ++cell) {
            if (outlets[cell]) continue;
            for (const Step& step : kSteps) {
                if (outlets[cell + rise.cell(step.dx, step.dz)]) {
                    offer(cell, rise[cell] * step.length);
                }
            }
        }
    }

    /// The heights; `order` gets the cells from lowest to highest.
    Field run(std::vector<int>& order) {
        order.clear();
        while (!front_.empty()) {
            const int cell = front_.pop();
            if (settled_[cell]) continue;
            settled_[cell] = 1;
            order.push_back(cell);
            for (const Step& step : kSteps) climb(cell, step);
        }
        return std::move(height_);
    }

private:
    void climb(int from, const Step& step) {
        const int cell = from + rise_.cell(step.dx, step.dz);
        if (settled_[cell]) return;
        const float base = height_[from];
        const float rise = rise_[cell];
        if (step.length > 1) return offer(cell, base + rise * kDiagonal);
        const int across = rise_.cell(step.dz, step.dx);
        const float beside = std::min(settled_height(cell + across), settled_height(cell - across));
        const float gap = std::abs(base - beside);
        offer(cell, gap >= rise ? base + rise
                                : 0.5f * (base + beside + std::sqrt(2 * rise * rise - gap * gap)));
    }

    float settled_height(int cell) const { return settled_[cell] ? height_[cell] : kUnreached; }

    void offer(int cell, float height) {
        if (height >= height_[cell]) return;
        height_[cell] = height;
        front_.push(height, cell);
    }

    const Field& rise_;
    Mask settled_;
    Field height_;
    LowestFirst front_;
};

/// Twice as fine, and bent and roughened so that old streams wind and new ones have a start.
Field refined(const Field& coarse, const Noise& noise, const Work& work) {
    const Noise east = noise.fork(1);
    const Noise north = noise.fork(2);
    return work.field(coarse.width * 2, coarse.height * 2, [&](int x, int z) {
        if (coarse(x / 2, z / 2) <= 0) return 0.0f;
        constexpr float kBend = 1.1f;
        constexpr float kBendsPerPixel = 1 / 9.0f;
        const float u = x * kBendsPerPixel;
        const float v = z * kBendsPerPixel;
        const float roughness = 0.6f * slope_at(coarse, x / 2, z / 2);
        return sample(coarse, x * 0.5f - 0.25f + kBend * east.fractal(u, v, 1),
                      z * 0.5f - 0.25f + kBend * north.fractal(u, v, 1)) +
               roughness * noise.fractal(x * 0.27f, z * 0.27f, 1);
    });
}

/// A first guess, from which the main rivers take their courses.
Field first_relief(const Bedrock& rock, const Noise& noise, const Work& work) {
    const Field inland = distances(rock.outlets);
    return work.field(inland.width, inland.height, [&](int x, int z) {
        const float swell = 1 + 0.5f * noise.fractal(x / 16.0f, z / 16.0f, 4);
        return (inland(x, z) + std::max(rock.steepness(x, z), 0.0f)) * swell;
    });
}

}  // namespace

Field eroded_land(const Field& uplift, int side, const Noise& noise, const Work& work) {
    Field height;
    for (const Level& level : kLevels) {
        work.progress("Carving valleys", level.done);
        const float next_done = &level == &kLevels.back() ? 1 : (&level)[1].done;
        const Noise local = noise.fork(level.shrink);
        const Bedrock rock =
            bedrock_for(uplift, side / level.shrink, kNodesPerPixel * level.shrink, noise, work);
        height =
            height.cells.empty() ? first_relief(rock, local, work) : refined(height, local, work);
        std::vector<int> order = flood_order(height, rock.outlets);
        for (int round = 0; round < level.rounds; ++round) {
            work.progress("Carving valleys",
                          mix(level.done, next_done, (round + 0.5f) / level.rounds));
            Drainage drainage = drain(height, std::move(order), local, work);
            order = std::move(drainage.order);
            height = March(balanced_rise(rock, drainage.area, work), rock.outlets).run(order);
        }
    }
    return height;
}

}  // namespace goanna::bake
