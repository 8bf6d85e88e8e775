#pragma once

#include <set>

#include "launcher/installation.h"

namespace goanna::launcher {

constexpr int kMaxModpackDepth = 8;

struct Mod {
    enum class Place : uint8_t { game, world, outside };

    std::string name;
    Place place = Place::world;
    /// Empty for a mod that world.mt turns on, but that was not found.
    std::filesystem::path path;
    /// The optional ones too.
    std::set<std::string> dependencies;
};

using Mods = std::vector<Mod>;

/// What a server would load for the world: its game's mods, its own, and those that world.mt turns
/// on, which are looked for in the mods/ beside each of `game_folders`. Throws Error.
Mods list_mods(const std::filesystem::path& world, const Folders& game_folders);

/// Of those with that name, the one that Luanti prefers; or null.
const Mod* find_mod(const Mods& mods, std::string_view name);

/// The folder of the world's own copy of a mod, or where one would go.
std::filesystem::path world_mod_folder(const std::filesystem::path& world, const Mods& mods,
                                       std::string_view name);

}  // namespace goanna::launcher
