#include "bake/filters.h"

#include <functional>

namespace goanna::bake {
namespace {

/// A running mean along each row, written transposed so that the next call does the columns.
Field box_rows_transposed(const Field& field, int radius) {
    Field result(field.height, field.width);
    const double share = 1.0 / (2 * radius + 1);
    for (int z = 0; z < field.height; ++z) {
        double sum = 0;
        for (int x = -radius; x <= radius; ++x) sum += field.clamped(x, z);
        for (int x = 0; x < field.width; ++x) {
            result(z, x) = static_cast<float>(sum * share);
            sum += field.clamped(x + radius + 1, z) - field.clamped(x - radius, z);
        }
    }
    return result;
}

/// Moves each listed cell toward the mean of its sides, which hides the seams of interpolation.
void relax(Field& field, const std::vector<int>& cells) {
    // Coarse grids are cheap, and decide the shape.
    const int passes = std::clamp(2000 / field.width, 2, 24);
    for (int pass = 0; pass < passes; ++pass) {
        for (const int cell : cells) {
            const auto [x, z] = field.pixel(cell);
            field[cell] = 0.25f * (field.clamped(x - 1, z) + field.clamped(x + 1, z) +
                                   field.clamped(x, z - 1) + field.clamped(x, z + 1));
        }
    }
}

/// Moves each listed cell to where a thin plate through the others would lie. None may be within
/// two pixels of the border.
void bend(Field& field, const std::vector<int>& cells) {
    constexpr int kPasses = 40;
    const int row = field.width;
    for (int pass = 0; pass < kPasses; ++pass) {
        for (const int cell : cells) {
            const auto around = [&](int one, int other) {
                return field[cell + one] + field[cell - one] + field[cell + other] +
                       field[cell - other];
            };
            field[cell] =
                (8 * around(1, row) - 2 * around(row + 1, row - 1) - around(2, 2 * row)) / 20;
        }
    }
}

/// Fills the NaN of `field` from a grid half as fine, and returns their cells.
std::vector<int> fill_from(const Field& coarse, Field& field) {
    std::vector<int> voids;
    for (int cell = 0; cell < field.size(); ++cell) {
        if (!std::isnan(field[cell])) continue;
        const auto [x, z] = field.pixel(cell);
        field[cell] = sample(coarse, x * 0.5f - 0.25f, z * 0.5f - 0.25f);
        voids.push_back(cell);
    }
    return voids;
}

bool is_void(float value) {
    return std::isnan(value);
}

/// Hands sites on from row to row in `direction`, and both ways along each row (Danielsson 1980).
void sweep_sites(Grid<Pixel>& nearest, int direction) {
    const auto offer = [&](int x, int z, int from_x, int from_z) {
        if (!nearest.contains(from_x, from_z)) return;
        const auto squared = [&](Pixel site) {
            return (site.x - x) * (site.x - x) + (site.z - z) * (site.z - z);
        };
        const Pixel site = nearest(from_x, from_z);
        if (squared(site) < squared(nearest(x, z))) nearest(x, z) = site;
    };
    for (int row = 0; row < nearest.height; ++row) {
        const int z = direction > 0 ? row : nearest.height - 1 - row;
        for (int x = 0; x < nearest.width; ++x) {
            offer(x, z, x, z - direction);
            offer(x, z, x - 1, z);
        }
        for (int x = nearest.width - 1; x >= 0; --x) offer(x, z, x + 1, z);
    }
}

}  // namespace

float sample(const Field& field, float x, float z) {
    x = std::clamp(x, 0.0f, field.width - 1.0f);
    z = std::clamp(z, 0.0f, field.height - 1.0f);
    const int west = static_cast<int>(x);
    const int south = static_cast<int>(z);
    const int east = std::min(west + 1, field.width - 1);
    const int north = std::min(south + 1, field.height - 1);
    return mix(mix(field(west, south), field(east, south), x - west),
               mix(field(west, north), field(east, north), x - west), z - south);
}

float slope_at(const Field& field, int x, int z) {
    return 0.5f * length(field.clamped(x + 1, z) - field.clamped(x - 1, z),
                         field.clamped(x, z + 1) - field.clamped(x, z - 1));
}

Field blurred(Field field, int radius) {
    constexpr int kBoxes = 3;
    for (int pass = 0; pass < 2 * kBoxes; ++pass) field = box_rows_transposed(field, radius);
    return field;
}

void spread(Field& field, float loss) {
    const int width = field.width;
    const float corner_loss = loss * kDiagonal;
    const auto gather = [&](int cell, int back) {
        const int row = cell + back * width;
        field[cell] = std::max({field[cell], std::max(field[cell + back], field[row]) - loss,
                                std::max(field[row - 1], field[row + 1]) - corner_loss});
    };
    for (int cell = width + 1; cell < field.size(); ++cell) gather(cell, -1);
    for (int cell = field.size() - width - 2; cell >= 0; --cell) gather(cell, 1);
}

Field shrunk(const Field& field, int factor) {
    Field sums((field.width + factor - 1) / factor, (field.height + factor - 1) / factor);
    Grid<int> counts(sums.width, sums.height);
    for (int z = 0; z < field.height; ++z) {
        for (int x = 0; x < field.width; ++x) {
            if (std::isnan(field(x, z))) continue;
            sums(x / factor, z / factor) += field(x, z);
            ++counts(x / factor, z / factor);
        }
    }
    for (int cell = 0; cell < sums.size(); ++cell) {
        sums[cell] = counts[cell] > 0 ? sums[cell] / counts[cell] : NAN;
    }
    return sums;
}

// The pull-push pyramid of Gortler and others, "The Lumigraph", 1996.
void fill_voids(Field& field) {
    if (field.size() == 1 || std::none_of(field.cells.begin(), field.cells.end(), is_void)) return;
    Field coarse = shrunk(field, 2);
    fill_voids(coarse);
    relax(field, fill_from(coarse, field));
}

void continue_into_voids(Field& field, int levels) {
    if (levels == 0) return fill_voids(field);
    constexpr float kBentPixels = 7;
    const Field within = distances(where(field, std::not_fn(is_void)));
    Field coarse = shrunk(field, 2);
    continue_into_voids(coarse, levels - 1);
    std::vector<int> cells = fill_from(coarse, field);
    std::erase_if(cells, [&](int cell) {
        const auto [x, z] = field.pixel(cell);
        return within[cell] > kBentPixels || !field.contains(x - 2, z - 2) ||
               !field.contains(x + 2, z + 2);
    });
    bend(field, cells);
}

Grid<Pixel> nearest_sites(const Mask& sites) {
    constexpr Pixel kFarAway{-20000, -20000};
    Grid<Pixel> nearest(sites.width, sites.height, kFarAway);
    for (int cell = 0; cell < sites.size(); ++cell) {
        if (sites[cell]) nearest[cell] = sites.pixel(cell);
    }
    sweep_sites(nearest, 1);
    sweep_sites(nearest, -1);
    return nearest;
}

Field distances(const Mask& sites) {
    const Grid<Pixel> nearest = nearest_sites(sites);
    Field result(sites.width, sites.height);
    for (int z = 0; z < sites.height; ++z) {
        for (int x = 0; x < sites.width; ++x) result(x, z) = distance({x, z}, nearest(x, z));
    }
    return result;
}

Window bounds(const Mask& mask) {
    Window window{{mask.width, mask.height}, {-1, -1}};
    for (int z = 0; z < mask.height; ++z) {
        for (int x = 0; x < mask.width; ++x) {
            if (!mask(x, z)) continue;
            window.low = {std::min(window.low.x, x), std::min(window.low.z, z)};
            window.high = {std::max(window.high.x, x), std::max(window.high.z, z)};
        }
    }
    return window;
}

}  // namespace goanna::bake
