#pragma once

#include <optional>

#include "bake/noise.h"
#include "bake/work.h"

namespace goanna::bake {

/// A round feature. Its measures are shares of the world's side.
struct Spot {
    float x;
    float z;
    float radius;
};

/// What a seed decides about an island before any water runs over it.
struct Plan {
    /// As `eroded_land` takes it.
    Field uplift;
    /// From 0 to 1: where level beds of rock lie under the ground.
    Field tableland;
    /// From 0 to 1: where an ice sheet has left hummocks and hollows.
    Field lakeland;
    std::optional<Spot> volcano;
};

/// The main range passes north of the middle at any angle, and the land keeps clear of the edge, so
/// that spawn can move to where the view is best. All else is the seed's to choose.
Plan plan_island(int side, const Noise& noise, const Work& work);

}  // namespace goanna::bake
