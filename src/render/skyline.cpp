#include "render/skyline.h"

#include <algorithm>
#include <cmath>

namespace goanna::render {
namespace {

/// Nodes. Nearer than this, a footprint fills too much of the compass to be worth the trouble.
constexpr float kTooNear = 4;

/// Rises with the angle, from 0 to 1 over a turn, and needs no arctangent.
float turn_of(float x, float z) {
    const float share = x / (std::abs(x) + std::abs(z));
    return z >= 0 ? (1 - share) / 4 : (3 + share) / 4;
}

}  // namespace

Skyline::Skyline(glm::vec3 eye) : eye_(eye) {
    slopes_.fill(-INFINITY);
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
    waiting_.push({sector, rise / (rise > 0 ? sector.farthest : sector.nearest)});
}

bool Skyline::hides(const far::Box& box) {
    const Sector sector = sector_of(box);
    if (sector.nearest < kTooNear) return false;
    for (; !waiting_.empty() && waiting_.top().sector.farthest <= sector.nearest; waiting_.pop()) {
        const Waiting& ground = waiting_.top();
        const int end = static_cast<int>(ground.sector.last);
        for (int bearing = static_cast<int>(ground.sector.first) + 1; bearing < end; ++bearing) {
            float& slope = slopes_[bearing % kBearings];
            slope = std::max(slope, ground.slope);
        }
    }
    const float rise = box.max.y - eye_.y;
    const float steepest = rise / (rise > 0 ? sector.nearest : sector.farthest);
    for (int bearing = static_cast<int>(sector.first); bearing <= static_cast<int>(sector.last);
         ++bearing) {
        if (slopes_[bearing % kBearings] <= steepest) return false;
    }
    return true;
}

}  // namespace goanna::render
