#include "far/shade_map.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace goanna::far {
namespace {

constexpr int kSize = ShadeMap::kSize;
/// Half the angle over which a shadow's edge fades, in radians.
constexpr float kPenumbra = 0.025F;
/// In texels: the ground around a place that counts as its valley, and the rim that fades.
constexpr int kValleyRadius = 6;
constexpr int kRim = 40;
constexpr float kNoGround = kBottomless;

float lerp(float from, float to, float share) {
    return from + (to - from) * share;
}

/// Bilinear, at texel coordinates, clamped to a square of `size`.
template <typename Read>
float interpolate(float x, float z, int size, Read read) {
    x = std::clamp(x, 0.F, size - 1.001F);
    z = std::clamp(z, 0.F, size - 1.001F);
    const int column = static_cast<int>(x), row = static_cast<int>(z), i = row * size + column;
    return lerp(lerp(read(i), read(i + 1), x - column),
                lerp(read(i + size), read(i + size + 1), x - column), z - row);
}

using Grid = std::vector<float>;

struct Level {
    int texel = 0;
    glm::ivec2 origin{};
    Grid height = Grid(kSize * kSize, kNoGround);
    /// The heights below which the sun's lower and upper edge are hidden.
    Grid first_shade = height, full_shade = height;
    Grid sun = height, hollow = height;

    /// One of this level's grids, under a texel of a finer level.
    float under(const Grid& grid, const Level& finer, int x, int z) const {
        const auto place = [&](int at, int finer_origin, int own_origin) {
            return (finer_origin - own_origin + (at + 0.5F) * finer.texel) / texel - 0.5F;
        };
        return interpolate(place(x, finer.origin.x, origin.x), place(z, finer.origin.y, origin.y),
                           kSize, [&](int i) { return grid[i]; });
    }
};

void draw_field(const Field& field, Level& level) {
    const TileKey key = field.key;
    // The texels whose middles lie inside the field.
    const auto first_texel = [&](int node, int origin) {
        return std::clamp(floor_div(node - origin + level.texel / 2 - 1, level.texel), 0, kSize);
    };
    const int x_end = first_texel(key.min_x() + key.width(), level.origin.x);
    const int z_end = first_texel(key.min_z() + key.width(), level.origin.y);
    for (int z = first_texel(key.min_z(), level.origin.y); z < z_end; ++z) {
        for (int x = first_texel(key.min_x(), level.origin.x); x < x_end; ++x) {
            const int local_x = level.origin.x + x * level.texel + level.texel / 2 - key.min_x();
            const int local_z = level.origin.y + z * level.texel + level.texel / 2 - key.min_z();
            float height =
                field.cells[(local_z >> key.level) * kCells + (local_x >> key.level)].surface;
            if (key.step() > level.texel && height != kNoGround) {
                // Coarse cells must not cast the shadows of terraces that are not really there.
                const float step = key.step(), own = height;
                height =
                    interpolate(local_x / step - 0.5F, local_z / step - 0.5F, kCells, [&](int i) {
                        return field.cells[i].surface == kBottomless ? own : field.cells[i].surface;
                    });
            }
            level.height[z * kSize + x] = height;
        }
    }
}

/// Unknown land is taken to lie as low as any known, so that it shades nothing.
float lowest_surface(const std::vector<FieldPtr>& fields) {
    int16_t lowest = INT16_MAX;
    for (const FieldPtr& field : fields) {
        for (const Field::Cell& cell : field->cells) {
            if (cell.surface != kBottomless) lowest = std::min(lowest, cell.surface);
        }
    }
    return lowest;
}

/// Carries shadows across the map, line by line away from the light, sinking as they go.
void sweep(Level& level, Grid Level::*shade, const Level* coarser, glm::vec3 to_light, float tilt) {
    const bool along_x = std::abs(to_light.x) >= std::abs(to_light.z);
    const float ahead = along_x ? to_light.x : to_light.z;
    const float drift = (along_x ? to_light.z : to_light.x) / std::max(std::abs(ahead), 1e-6F);
    const float elevation = std::clamp(std::asin(to_light.y) + tilt, 0.F, 1.5F);
    const float sink = std::tan(elevation) * level.texel * std::sqrt(1 + drift * drift);
    const int side = drift < 0 ? -1 : 1;

    Grid& grid = level.*shade;
    std::array<float, kSize> crest{}, next{};
    for (int n = 0; n < kSize; ++n) {
        const int line = ahead > 0 ? kSize - 1 - n : n;
        for (int i = 0; i < kSize; ++i) {
            const int x = along_x ? line : i, z = along_x ? i : line, at = z * kSize + x;
            if (n > 0 && i + side >= 0 && i + side < kSize) {
                grid[at] = lerp(crest[i], crest[i + side], std::abs(drift)) - sink;
            } else {
                grid[at] =
                    coarser ? coarser->under(coarser->*shade, level, x, z) : level.height[at];
            }
            next[i] = std::max(grid[at], level.height[at]);
        }
        crest = next;
    }
}

/// A box blur down the columns, turned so that a second call blurs the other way.
Grid blur_and_transpose(const Grid& grid) {
    const auto row = [&](int z) { return &grid[std::clamp(z, 0, kSize - 1) * kSize]; };
    Grid blurred(grid.size());
    std::array<float, kSize> sums{};
    for (int z = -2 * kValleyRadius; z < kSize; ++z) {
        const float* entering = row(z + kValleyRadius);
        for (int x = 0; x < kSize; ++x) sums[x] += entering[x];
        if (z < 0) continue;
        const float* leaving = row(z - kValleyRadius);
        for (int x = 0; x < kSize; ++x) {
            blurred[x * kSize + z] = sums[x] / (2 * kValleyRadius + 1);
            sums[x] -= leaving[x];
        }
    }
    return blurred;
}

void shade_level(Level& level, const Level* coarser) {
    const Grid surroundings = blur_and_transpose(blur_and_transpose(level.height));
    const float softness = 0.3F * level.texel + 2;
    for (int at = 0; at < kSize * kSize; ++at) {
        const int x = at % kSize, z = at / kSize;
        const float penumbra = std::max(level.first_shade[at] - level.full_shade[at], 0.F);
        const float above = level.height[at] - level.full_shade[at];
        level.sun[at] = std::clamp((above + softness) / (penumbra + softness), 0.F, 1.F);
        level.hollow[at] = (surroundings[at] - level.height[at]) / (kValleyRadius * level.texel);
        if (!coarser) continue;

        const int inset = std::min({x, z, kSize - 1 - x, kSize - 1 - z});
        const float own = std::min(inset / static_cast<float>(kRim), 1.F);
        level.hollow[at] = level.hollow[at] * own + coarser->under(coarser->hollow, level, x, z);
        if (own < 1)
            level.sun[at] = lerp(coarser->under(coarser->sun, level, x, z), level.sun[at], own);
    }
}

}  // namespace

const ShadeMap::Texel& ShadeMap::at(int level, int node_x, int node_z) const {
    const glm::ivec2 place = glm::clamp(
        (glm::ivec2(node_x, node_z) - origins[level]) / texel_nodes(level), 0, kSize - 1);
    return texels[(level * kSize + place.y) * kSize + place.x];
}

ShadeMap build_shade_map(const std::vector<FieldPtr>& fields, glm::vec3 eye, glm::vec3 to_light) {
    ShadeMap map;
    map.texels.resize(ShadeMap::kLevels * kSize * kSize);
    const float lowest = lowest_surface(fields);
    Level level, coarser;
    for (int index = ShadeMap::kLevels - 1; index >= 0; --index, std::swap(level, coarser)) {
        const bool is_widest = index == ShadeMap::kLevels - 1;
        level.texel = ShadeMap::texel_nodes(index);
        const glm::ivec2 middle =
            glm::floor(glm::vec2(eye.x, eye.z) / static_cast<float>(level.texel));
        level.origin = map.origins[index] =
            ((is_widest ? glm::ivec2(0) : middle) - kSize / 2) * level.texel;

        std::ranges::fill(level.height, kNoGround);
        for (const FieldPtr& field : fields) draw_field(*field, level);
        std::ranges::replace(level.height, kNoGround, lowest);
        const Level* outer = is_widest ? nullptr : &coarser;
        sweep(level, &Level::first_shade, outer, to_light, -kPenumbra);
        sweep(level, &Level::full_shade, outer, to_light, kPenumbra);
        shade_level(level, outer);

        for (int at = 0; at < kSize * kSize; ++at) {
            const float sky = 1 - std::clamp(0.25F + 2.2F * level.hollow[at], 0.F, 1.F);
            map.texels[index * kSize * kSize + at] = {static_cast<uint8_t>(level.sun[at] * 255),
                                                      static_cast<uint8_t>(sky * 255)};
        }
    }
    return map;
}

}  // namespace goanna::far
