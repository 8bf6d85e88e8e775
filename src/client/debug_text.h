#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/options.h"
#include "far/terrain.h"
#include "render/renderer.h"

namespace goanna::client {

/// The lines of the debug panel. `pose` is empty where the game hides it.
std::vector<std::string> debug_text(const std::optional<Pose>& pose, float time_of_day,
                                    size_t live_blocks, const far::TerrainStatus& status,
                                    const render::LandCounts& land);

}  // namespace goanna::client
