#pragma once

#include "bake/bake.h"
#include "bake/climate.h"
#include "bake/work.h"

namespace goanna::bake {

/// The longest side of a survey: 45,000 nodes, which leaves room for a coast and a choice of spawn.
constexpr int kMaxSurveyPixels = 1500;

/// Real ground, resampled to a bake's pixels.
struct Survey {
    /// Stored metres above the sea; NaN where nothing is known.
    Field height;
    /// Where a file reached, whether or not it gave a height. Only there can a void be sea.
    Mask covered;
    float pixel_m = kNodesPerPixel;
    /// Degrees north, at its two edges.
    float south_latitude = 45;
    float north_latitude = 45;
    std::string source;
    Datum datum;
    /// Level surfaces are water, as they are in a survey of real ground.
    bool shows_lakes = false;
    /// At ground level; NaN where nothing is known. Any layer may be empty.
    Climate climate;
};

/// Fills the voids, gives the sea a floor and carries the land on to an ocean all round. Throws
/// Error if there is no land.
Bake bake_survey(Survey survey, const Work& work);

}  // namespace goanna::bake
