#pragma once

#include "base/settings.h"
#include "far/terrain.h"
#include "net/messages.h"

namespace goanna::client {

/// The part of the terrain's options that the player's settings decide.
far::TerrainOptions terrain_options(const Settings& settings,
                                    const std::filesystem::path& cache_folder);

mesh::LookOptions look_options(const Settings& settings);

net::ClientMessage to_message(const far::Outgoing& outgoing);

}  // namespace goanna::client
