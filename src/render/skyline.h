#pragma once

#include <array>
#include <queue>
#include <vector>

#include "far/view.h"

namespace goanna::render {

/// Tells what the ground hides from the eye. For each compass bearing it keeps the steepest sight
/// line that nearer ground is known to block. Ask about boxes in order of horizontal distance.
class Skyline {
public:
    explicit Skyline(glm::vec3 eye);

    /// The box's footprint is rock from its top downwards, without end.
    void add_ground(const far::Box& box);
    /// May err towards no.
    bool hides(const far::Box& box);

private:
    static constexpr int kBearings = 2048;

    /// A footprint as the eye sees it.
    struct Sector {
        /// In bearings; `last` may pass kBearings.
        float first, last;
        float nearest, farthest;
    };

    /// Ground that hides nothing until the boxes asked about lie beyond it.
    struct Waiting {
        Sector sector;
        float slope;

        bool operator<(const Waiting& other) const {
            return sector.farthest > other.sector.farthest;
        }
    };

    Sector sector_of(const far::Box& box) const;

    glm::vec3 eye_;
    std::array<float, kBearings> slopes_;
    std::priority_queue<Waiting> waiting_;
};

}  // namespace goanna::render
