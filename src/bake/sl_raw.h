// The RAW terrain of Second Life and OpenSimulator: 13 bytes for each sample, north row first.
#pragma once

#include <bitset>
#include <string>

#include "bake/grid.h"

namespace goanna::bake {

constexpr int kRegionSide = 256;
constexpr int kMaxRegionSide = 8192;
constexpr int kRawChannels = 13;
constexpr int kRawWaterChannel = 2;
constexpr int kUsualWaterM = 20;
constexpr float kHighestRawM = 255 * 255 / 128.0f;

/// The first two channels of a sample.
struct RawHeight {
    uint8_t count = 0;
    /// In 1/128 m.
    uint8_t unit = 0;
    float metres() const { return static_cast<float>(count * unit) / 128; }
};

/// The units that a file uses, or may use.
using RawUnits = std::bitset<256>;

RawUnits units_in_multiples_of(int multiple);

/// The heights that a set of units can express.
class RawScale {
public:
    explicit RawScale(const RawUnits& units);

    /// The pair nearest to `metres`, and of those the one with the least unit.
    RawHeight nearest(float metres) const;
    float highest_m() const { return below_.back().metres(); }
    /// The tallest terrace between two heights.
    float widest_step(float low_m, float high_m) const;

private:
    /// For each multiple of 1/128 m, the nearest pairs that are not above it, and not below it.
    std::vector<RawHeight> below_;
    std::vector<RawHeight> above_;
};

using RawSample = std::array<uint8_t, kRawChannels>;

/// With the other channels as OpenSimulator writes them.
RawSample new_raw_sample(RawHeight height, uint8_t water_m);

std::string encode_raw(const Grid<RawSample>& samples);

}  // namespace goanna::bake
