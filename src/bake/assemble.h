#pragma once

#include "bake/bake.h"
#include "bake/climate.h"
#include "bake/hydrology.h"

namespace goanna::bake {

/// A landscape's side is a multiple of this many pixels.
constexpr int kLeastTilePixels = 128;

/// Square ground with ocean all round, and what else a bake needs to know of it.
struct Landscape {
    Field height;
    float pixel_m = kNodesPerPixel;
    Region region;
    LakeRule lakes{};
    /// Where to look for a viewpoint.
    Window spawns;
    std::string source;
    std::optional<Datum> imported;
    /// The level of each pixel of a lake that is known to be there, else NaN. May be empty.
    Field known_lakes;
    /// At ground level, for each pixel; NaN where it is not known. Any layer may be empty.
    Climate known_climate;
};

/// Lowers the sea bed toward the edge of `height`, to meet the ocean outside the bake.
void deepen_toward_edge(Field& height, const Work& work);

/// Adds water, climate and a spawn.
Bake assemble(Landscape landscape, const Work& work);

}  // namespace goanna::bake
