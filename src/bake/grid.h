#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

namespace goanna::bake {

/// A place in a grid: x runs east (+X) and z north (+Z).
struct Pixel {
    int x = 0;
    int z = 0;
    bool operator==(const Pixel&) const = default;
};

/// The pixels from `low` to `high`, both included.
struct Window {
    Pixel low;
    Pixel high;
    bool empty() const { return high.x < low.x || high.z < low.z; }
    bool contains(Pixel at) const {
        return at.x >= low.x && at.z >= low.z && at.x <= high.x && at.z <= high.z;
    }
    int width() const { return high.x - low.x + 1; }
    int height() const { return high.z - low.z + 1; }
    bool operator==(const Window&) const = default;
};

/// A raster whose first row is the southernmost. A cell is an index into it.
template <typename T>
struct Grid {
    int width = 0;
    int height = 0;
    std::vector<T> cells;

    Grid() = default;
    Grid(int columns, int rows, T value = T{})
        : width(columns), height(rows), cells(static_cast<size_t>(columns) * rows, value) {}

    int size() const { return static_cast<int>(cells.size()); }
    int cell(int x, int z) const { return z * width + x; }
    Pixel pixel(int index) const { return {index % width, index / width}; }
    bool contains(int x, int z) const { return x >= 0 && z >= 0 && x < width && z < height; }
    bool on_border(int x, int z) const {
        return x == 0 || z == 0 || x == width - 1 || z == height - 1;
    }

    T& operator[](int index) { return cells[index]; }
    const T& operator[](int index) const { return cells[index]; }
    T& operator()(int x, int z) { return cells[cell(x, z)]; }
    const T& operator()(int x, int z) const { return cells[cell(x, z)]; }
    /// The border repeats outward.
    T clamped(int x, int z) const {
        return (*this)(std::clamp(x, 0, width - 1), std::clamp(z, 0, height - 1));
    }
    bool operator==(const Grid&) const = default;
};

using Field = Grid<float>;
using Mask = Grid<uint8_t>;

struct Step {
    int dx;
    int dz;
    float length;
};

constexpr float kDiagonal = 1.41421356f;
/// The four sides, then the four corners.
constexpr std::array<Step, 8> kSteps{{{1, 0, 1},
                                      {-1, 0, 1},
                                      {0, 1, 1},
                                      {0, -1, 1},
                                      {1, 1, kDiagonal},
                                      {-1, 1, kDiagonal},
                                      {1, -1, kDiagonal},
                                      {-1, -1, kDiagonal}}};

inline float mix(float from, float to, float share) {
    return from + (to - from) * share;
}

/// Eases from 0 at `from` to 1 at `to`; `from` may be the greater.
inline float ramp(float from, float to, float value) {
    const float t = std::clamp((value - from) / (to - from), 0.0f, 1.0f);
    return t * t * (3 - 2 * t);
}

inline float length(float x, float z) {
    return std::sqrt(x * x + z * z);
}

inline float distance(Pixel a, Pixel b) {
    return length(a.x - b.x, a.z - b.z);
}

}  // namespace goanna::bake
