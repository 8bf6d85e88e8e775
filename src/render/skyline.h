#pragma once

#include <vector>

#include "far/view.h"

namespace goanna::render {

/// Tells what the ground hides from the eye. For each compass bearing and distance it keeps the
/// steepest sight line that nearer ground is known to block.
class Skyline {
public:
    /// Forgets all ground.
    void reset(glm::vec3 eye);
    /// The box's footprint is rock from its top downwards, without end.
    void add_ground(const far::Box& box);
    /// After the last add_ground().
    void close();
    /// May err towards no.
    bool hides(const far::Box& box) const;

private:
    /// A footprint as the eye sees it.
    struct Sector {
        /// In bearings; `last` may pass a whole turn.
        float first, last;
        float nearest, farthest;
    };

    Sector sector_of(const far::Box& box) const;

    glm::vec3 eye_{0};
    /// By ring around the eye, as far out as there is ground, and then by bearing.
    std::vector<float> slopes_;
};

}  // namespace goanna::render
