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
};

/// Lowers the sea bed toward the edge of `height`, to meet the ocean outside the bake.
void deepen_toward_edge(Field& height, const Work& work);

/// Adds water, climate and a spawn.
Bake assemble(Landscape landscape, const Work& work);

}  // namespace goanna::bake
