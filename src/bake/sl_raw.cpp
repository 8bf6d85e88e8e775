#include "bake/sl_raw.h"

namespace goanna::bake {
namespace {

constexpr int kMostTicks = 255 * 255;

int ticks_under(float metres) {
    return static_cast<int>(std::clamp(metres, 0.0f, kHighestRawM) * 128);
}

}  // namespace

RawUnits units_in_multiples_of(int multiple) {
    RawUnits units;
    for (size_t unit = multiple; unit < units.size(); unit += multiple) units.set(unit);
    return units;
}

RawScale::RawScale(const RawUnits& units) : below_(kMostTicks + 1) {
    for (int unit = 255; unit > 0; --unit) {
        for (int count = 0; units[unit] && count <= 255; ++count) {
            below_[count * unit] = {static_cast<uint8_t>(count), static_cast<uint8_t>(unit)};
        }
    }
    above_ = below_;
    for (int ticks = 1; ticks <= kMostTicks; ++ticks) {
        if (below_[ticks].unit == 0) below_[ticks] = below_[ticks - 1];
    }
    above_.push_back(below_.back());
    for (int ticks = kMostTicks; ticks >= 0; --ticks) {
        if (above_[ticks].unit == 0) above_[ticks] = above_[ticks + 1];
    }
}

RawHeight RawScale::nearest(float metres) const {
    const int ticks = ticks_under(metres);
    const RawHeight low = below_[ticks];
    const RawHeight high = above_[ticks + 1];
    const double middle = (double{low.metres()} + high.metres()) / 2;
    return metres < middle || (metres == middle && low.unit <= high.unit) ? low : high;
}

float RawScale::widest_step(float low_m, float high_m) const {
    const int first = ticks_under(low_m);
    float widest = 0;
    for (int ticks = first; ticks <= std::max(ticks_under(high_m) - 1, first); ++ticks) {
        widest = std::max(widest, above_[ticks + 1].metres() - below_[ticks].metres());
    }
    return widest;
}

RawSample new_raw_sample(RawHeight height, uint8_t water_m) {
    const auto [count, unit] = height;
    return {count, unit, water_m, 0, 0, 0, 0, 255, 255, 255, 255, count, unit};
}

std::string encode_raw(const Grid<RawSample>& samples) {
    std::string bytes;
    bytes.reserve(samples.cells.size() * kRawChannels);
    for (int z = samples.height - 1; z >= 0; --z) {
        bytes.append(reinterpret_cast<const char*>(&samples(0, z)),
                     samples.width * sizeof(RawSample));
    }
    return bytes;
}

}  // namespace goanna::bake
