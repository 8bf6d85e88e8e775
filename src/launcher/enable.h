#pragma once

#include "launcher/far_config.h"

namespace goanna::launcher {

/// An operator's world and server.
struct EnableOptions {
    std::filesystem::path world, config;
    /// From resource_dir().
    std::filesystem::path resources;
    std::optional<int> distance;
    Tell changed, note;
};

// Both throw Error, and refuse whatever they can before the first change.

/// Installs or upgrades the mods that the world needs for far terrain, and grants it.
void enable_far_terrain(const EnableOptions& options);

/// Takes back every call of that, but leaves a map generator in a world that has been run.
void undo_far_terrain(const EnableOptions& options);

}  // namespace goanna::launcher
