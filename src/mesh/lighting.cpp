#include "mesh/lighting.h"

#include <algorithm>

namespace goanna::mesh {
namespace {

constexpr uint32_t kCounts = 1 << 16;
constexpr uint32_t kOccludes = 1 << 24;
constexpr int kStepsPerLevel = 17;

/// By how many of the cells at a corner are solid.
constexpr uint8_t kOpenness[] = {255, 217, 173, 128, 128};

/// Turns a sum of levels, by how many went into it, into a vertex's scale times 65,536.
constexpr std::array<uint32_t, 9> kMeanFactors = [] {
    std::array<uint32_t, 9> factors{};
    for (uint32_t count = 1; count < factors.size(); ++count) {
        factors[count] = (kStepsPerLevel << 16) / count + 1;
    }
    return factors;
}();

inline Light mean_light(uint32_t sum, uint8_t openness, int source) {
    const uint32_t factor = kMeanFactors[sum >> 16 & 0xff];
    const auto mean = [&](uint32_t levels) -> uint8_t {
        return std::max<uint32_t>(levels * factor >> 16, source * kStepsPerLevel);
    };
    return {openness, mean(sum & 0xff), mean(sum >> 8 & 0xff), 0};
}

}  // namespace

Lighting::Lighting(const Neighbourhood& nodes) : nodes_(nodes) {
    for (int cell = 0; cell < Neighbourhood::kCells; ++cell) {
        if (const int source = nodes.light_source(cell); source > 0) {
            samples_[cell] = kCounts | std::max(nodes.night_light(cell), source) << 8 |
                             std::max(nodes.day_light(cell), source);
        } else if (nodes.is(cell, Traits::kSolid)) {
            samples_[cell] = kOccludes;
        } else if (nodes.is(cell, Traits::kStoresLight)) {
            samples_[cell] = kCounts | nodes.night_light(cell) << 8 | nodes.day_light(cell);
        } else {
            samples_[cell] = 0;
        }
    }
}

FaceLight Lighting::on_face(int cell, Face face) const {
    const int front = cell + Neighbourhood::step(face);
    if (nodes_.is(front, Traits::kAbsent)) return even(kFullDay);
    const int source = nodes_.light_source(cell);
    const int first = Neighbourhood::kStrides[kAxes[face].first];
    const int second = Neighbourhood::kStrides[kAxes[face].second];

    const auto corner = [&](int across, int along) {
        const uint32_t one = samples_[front + across], other = samples_[front + along];
        // No light comes through the seam between two solid nodes.
        const uint32_t beyond =
            one & other & kOccludes ? kOccludes : samples_[front + across + along];
        const uint32_t sum = samples_[front] + one + other + beyond;
        return mean_light(sum, source > 0 ? 255 : kOpenness[sum >> 24], source);
    };
    return {corner(-first, -second), corner(first, -second), corner(-first, second),
            corner(first, second)};
}

Light Lighting::within(int cell) const {
    return mean_light(samples_[cell], 255, 0);
}

std::array<Light, 8> Lighting::at_corners(int cell) const {
    const int source = nodes_.light_source(cell);
    std::array<Light, 8> corners;
    for (int corner = 0; corner < 8; ++corner) {
        const int x = Neighbourhood::step(corner & 1 ? kEast : kWest);
        const int y = Neighbourhood::step(corner & 2 ? kUp : kDown);
        const int z = Neighbourhood::step(corner & 4 ? kNorth : kSouth);
        const auto square = [&](int from) {
            return samples_[from] + samples_[from + x] + samples_[from + y] +
                   samples_[from + x + y];
        };
        const uint32_t sum = square(cell) + square(cell + z);
        // Four solid cells are no more than the floor or wall that a cube's face would be part of.
        const int occluders = source > 0 ? 0 : std::max<int>(sum >> 24, 4) - 4;
        corners[corner] = mean_light(sum, kOpenness[occluders], source);
    }
    return corners;
}

Light light_between(const std::array<Light, 8>& corners, const std::array<float, 3>& offset) {
    if (std::ranges::count(corners, corners[0]) == 8) return corners[0];
    const auto share = [&](int axis) { return std::clamp(offset[axis] + 0.5F, 0.0F, 1.0F); };
    const float x = share(0), y = share(1), z = share(2);
    const auto between = [&](uint8_t Light::*bank) {
        const auto blend = [](float low, float high, float t) { return low + (high - low) * t; };
        const auto edge = [&](int i) { return blend(corners[i].*bank, corners[i + 1].*bank, x); };
        const float value = blend(blend(edge(0), edge(2), y), blend(edge(4), edge(6), y), z);
        return static_cast<uint8_t>(value + 0.5F);  // NOLINT(bugprone-incorrect-roundings)
    };
    return {between(&Light::openness), between(&Light::day), between(&Light::night), 0};
}

}  // namespace goanna::mesh
