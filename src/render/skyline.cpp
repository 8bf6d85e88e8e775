#include "render/skyline.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace goanna::render {
namespace {

/// Nodes. Nearer than this, a footprint fills too much of the compass to be worth the trouble.
constexpr float kTooNear = 4;
constexpr size_t kBearings = 2048;

/// Eight rings for each doubling of the distance, which a float's upper bits count.
size_t ring_of(float distance) {
    constexpr int kShift = 20;
    return (std::bit_cast<uint32_t>(distance) - std::bit_cast<uint32_t>(kTooNear)) >> kShift;
}

/// Rises with the angle, from 0 to 1 over a turn, and needs no arctangent.
float turn_of(float x, float z) {
    const float share = x / (std::abs(x) + std::abs(z));
    return z >= 0 ? (1 - share) / 4 : (3 + share) / 4;
}

}  // namespace

void Skyline::reset(glm::vec3 eye) {
    eye_ = eye;
    slopes_.clear();
}

Skyline::Sector Skyline::sector_of(const far::Box& box) const {
    const float west = box.min.x - eye_.x, east = box.max.x - eye_.x;
    const float south = box.min.z - eye_.z, north = box.max.z - eye_.z;
    const auto length = [](float x, float z) { return std::sqrt(x * x + z * z); };
    Sector sector{.nearest = length(std::clamp(0.F, west, east), std::clamp(0.F, south, north)),
                  .farthest = length(std::max(-west, east), std::max(-south, north))};
    if (sector.nearest < kTooNear) return sector;

    std::array turns{turn_of(west, south), turn_of(east, south), turn_of(west, north),
                     turn_of(east, north)};
    if (west > 0 && south < 0 && north >= 0) {  // it lies across the bearing where turns wrap
        turns[2] += 1;
        turns[3] += 1;
    }
    const auto [first, last] = std::ranges::minmax(turns);
    sector.first = first * kBearings;
    sector.last = last * kBearings;
    return sector;
}

void Skyline::add_ground(const far::Box& box) {
    const Sector sector = sector_of(box);
    if (sector.nearest < kTooNear) return;
    const float rise = box.max.y - eye_.y;
    const float slope = rise / (rise > 0 ? sector.farthest : sector.nearest);
    // It hides only what lies wholly beyond it.
    const size_t ring = (ring_of(sector.farthest) + 1) * kBearings;
    if (slopes_.size() <= ring) slopes_.resize(ring + kBearings, -INFINITY);
    const int end = static_cast<int>(sector.last);
    for (int bearing = static_cast<int>(sector.first) + 1; bearing < end; ++bearing) {
        float& steepest = slopes_[ring + bearing % kBearings];
        steepest = std::max(steepest, slope);
    }
}

void Skyline::close() {
    for (size_t ring = kBearings; ring < slopes_.size(); ring += kBearings) {
        float* slopes = &slopes_[ring - kBearings];
        for (size_t bearing = 0; bearing < kBearings; ++bearing)
            slopes[kBearings + bearing] = std::max(slopes[kBearings + bearing], slopes[bearing]);
    }
}

bool Skyline::hides(const far::Box& box) const {
    const Sector sector = sector_of(box);
    if (sector.nearest < kTooNear || slopes_.empty()) return false;
    const size_t ring = std::min(ring_of(sector.nearest) * kBearings, slopes_.size() - kBearings);
    const float rise = box.max.y - eye_.y;
    const float steepest = rise / (rise > 0 ? sector.nearest : sector.farthest);
    for (int bearing = static_cast<int>(sector.first); bearing <= static_cast<int>(sector.last);
         ++bearing) {
        if (slopes_[ring + bearing % kBearings] <= steepest) return false;
    }
    return true;
}

}  // namespace goanna::render
