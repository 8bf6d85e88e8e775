#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "launcher/installation.h"

namespace goanna::launcher {

constexpr std::string_view kDefaultGame = "horizon";
constexpr const char* kBakeFolder = "terrain_diffusion";
constexpr size_t kMaxModFileBytes = 16 << 20;

/// Throws Error unless `world` is a world, an empty folder or nothing yet.
void check_world_folder(const std::filesystem::path& world);

/// The world's own game or, if it has none yet, `requested` or the default. Its path is empty if
/// the world carries the game inside it. Throws Error if `requested` is another than the world's.
Game choose_game(const std::filesystem::path& world, std::string_view requested,
                 const Folders& game_folders);

/// Throws Error for a bake that has lost its manifest.
bool has_bake(const std::filesystem::path& world);

/// Whether a server has begun its map.
bool has_been_run(const std::filesystem::path& world);

/// Whether a map exists, or a map generator has been chosen for one.
bool has_map(const std::filesystem::path& world);

/// Whether world.mt turns on any mod from outside the world.
bool uses_outside_mods(const std::filesystem::path& world);

/// Writes world.mt, or adds the game to one that names none.
void write_world_settings(const std::filesystem::path& world, const Game& game);

/// Whether `target` has the same files as `mod`. Throws Error if that is no mod.
bool is_copy_of(const std::filesystem::path& mod, const std::filesystem::path& target);

/// Makes `target`, which is among the world's mods, a copy of `mod` unless it is one already.
/// What was there stays until the copy is whole, and then moves to `keep_as` if that is given.
void install_mod(const std::filesystem::path& mod, const std::filesystem::path& world,
                 const std::filesystem::path& target, const std::filesystem::path& keep_as = {});

/// 32 hex digits, from a random mark left in the world and from its path, so that neither a copy
/// nor a successor in the same place shares them.
std::string world_key(const std::filesystem::path& world);

}  // namespace goanna::launcher
