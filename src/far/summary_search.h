#pragma once

#include "far/summary_areas.h"
#include "far/tile_set.h"

namespace goanna::far {

/// The layers around the eye are asked for this far out, for the sake of what floats there.
constexpr int kEyeLayerReach = 512;

/// The layer of the area over a square that is most worth asking for and has not been, if any.
/// It goes by the tiles, the visited blocks, and where the areas in and beside the square lead.
std::optional<int> next_layer(TileKey square, const SummaryAreas::Columns& columns,
                              const TileSet& tiles, const VoxelMap& voxels, const View& view);

int layer_of(float y);

}  // namespace goanna::far
