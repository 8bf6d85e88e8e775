#pragma once

#include <utility>

#include "bake/grid.h"

namespace goanna::bake {

/// Bilinear, with values at whole coordinates; the border repeats outward.
float sample(const Field& field, float x, float z);

inline float highest(const Field& field) {
    return *std::max_element(field.cells.begin(), field.cells.end());
}

/// Rise per pixel.
float slope_at(const Field& field, int x, int z);

/// Near to a Gaussian blur whose deviation is `radius` pixels. Takes the same time for any radius.
Field blurred(Field field, int radius);

/// Each cell becomes the greatest of all cells' values, less `loss` for each pixel between.
void spread(Field& field, float loss);

/// The mean of each `factor` × `factor` block, leaving out NaN; NaN where there is nothing else.
Field shrunk(const Field& field, int factor);

/// Replaces each NaN by a blend of the values around it, smoother the further it is from any.
void fill_voids(Field& field);

/// Like `fill_voids`, but slopes carry on into a void for about 2^`levels` pixels, so that its edge
/// is no crease.
void continue_into_voids(Field& field, int levels);

/// For each pixel the nearest one that is set in `sites`, which must not be all clear.
Grid<Pixel> nearest_sites(const Mask& sites);

/// Pixels to the nearest site.
Field distances(const Mask& sites);

template <typename T, typename Test>
Mask where(const Grid<T>& grid, Test test) {
    Mask mask(grid.width, grid.height);
    std::transform(grid.cells.begin(), grid.cells.end(), mask.cells.begin(), test);
    return mask;
}

/// The least window that holds every set pixel; empty if there is none.
Window bounds(const Mask& mask);

/// The cells joined to `start`, corners included, for which `claim(cell)` is true. `claim` must
/// accept each cell at most once.
template <typename T, typename Claim>
std::vector<int> connected_cells(const Grid<T>& grid, int start, Claim claim) {
    std::vector<int> found;
    if (claim(start)) found.push_back(start);
    for (size_t next = 0; next < found.size(); ++next) {
        const auto [x, z] = grid.pixel(found[next]);
        for (const Step& step : kSteps) {
            if (!grid.contains(x + step.dx, z + step.dz)) continue;
            const int cell = grid.cell(x + step.dx, z + step.dz);
            if (claim(cell)) found.push_back(cell);
        }
    }
    return found;
}

/// Calls `visit` with the cells of each connected patch of `mask`.
template <typename Visit>
void each_patch(Mask mask, Visit visit) {
    const auto claim = [&](int cell) { return std::exchange(mask[cell], 0) != 0; };
    for (int start = 0; start < mask.size(); ++start) {
        if (mask[start]) visit(connected_cells(mask, start, claim));
    }
}

}  // namespace goanna::bake
