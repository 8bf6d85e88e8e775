#include "render/cloud_noise.h"

#include <algorithm>
#include <cmath>
#include <random>

namespace goanna::render {
namespace {

constexpr int kSize = kCloudNoiseSize;
/// Texels between the two channels.
constexpr int kEastwardShift = 3;

/// Adds value noise with `cells` cells across. Each octave is sheared differently, which hides the
/// lattice and still repeats.
void add_octave(std::vector<float>& sum, int cells, int shear, float weight, std::mt19937& random) {
    std::vector<float> lattice(cells * cells);
    for (float& value : lattice) value = static_cast<float>(random() % 2001) / 1000 - 1;
    const auto corner = [&](int x, int y) {
        return lattice[(y & (cells - 1)) * cells + (x & (cells - 1))];
    };
    const int span = kSize / cells;
    std::vector<float> eased(span);
    for (int i = 0; i < span; ++i) {
        const float t = static_cast<float>(i) / span;
        eased[i] = t * t * (3 - 2 * t);
    }
    for (int y = 0; y < kSize; ++y) {
        for (int x = 0; x < kSize; ++x) {
            const int u = (x + shear * y) & (kSize - 1), v = (y - shear * x) & (kSize - 1);
            const int column = u / span, row = v / span;
            const auto across = [&](int at) {
                return corner(column, at) +
                       (corner(column + 1, at) - corner(column, at)) * eased[u % span];
            };
            sum[y * kSize + x] +=
                weight * (across(row) + (across(row + 1) - across(row)) * eased[v % span]);
        }
    }
}

}  // namespace

std::vector<uint8_t> make_cloud_noise() {
    std::mt19937 random(7);
    std::vector<float> sum(kSize * kSize);
    const float weights[] = {0.7F, 0.9F, 0.8F, 0.55F, 0.3F, 0.2F, 0.1F};
    for (int octave = 0; octave < 7; ++octave)
        add_octave(sum, 4 << octave, octave % 2, weights[octave], random);

    // The sum is close to normal; its distribution function spreads it evenly, so that a threshold
    // gives a known share of cover.
    double squares = 0;
    for (const float value : sum) squares += value * value;
    const float scale = -1 / std::sqrt(2 * squares / sum.size());
    std::vector<uint8_t> texels(4 * sum.size());
    for (int i = 0; i < kSize * kSize; ++i) {
        const int west = i - i % kSize + ((i - kEastwardShift) & (kSize - 1));
        texels[4 * i] = texels[4 * west + 1] =
            static_cast<uint8_t>(127.5F * std::erfc(sum[i] * scale));
    }
    return texels;
}

}  // namespace goanna::render
