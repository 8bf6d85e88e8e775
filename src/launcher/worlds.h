#pragma once

#include <vector>

#include "launcher/baker.h"
#include "launcher/data_dirs.h"
#include "launcher/installation.h"
#include "launcher/world_rules.h"

namespace goanna::launcher {

/// In a world: the player's last view.
constexpr const char* kViewFile = "goanna_view.png";
constexpr size_t kMaxWorldNameBytes = 100;

struct WorldEntry {
    std::filesystem::path path;
    std::string name, game;
    WorldRules rules;
    /// Empty if there is none.
    std::filesystem::path picture;
    std::filesystem::file_time_type changed;
    /// In the folder of the user's own Luanti, and whether Goanna has yet to be let into it.
    bool is_luantis = false, needs_consent = false;
};

/// Goanna's and Luanti's, the latest played first.
std::vector<WorldEntry> list_worlds(const DataDirs& dirs);

struct WorldRecipe {
    enum class Land : uint8_t { generated, elevation, games_own };

    std::string name;
    Game game;
    WorldRules rules;
    Land land = Land::generated;
    /// A number, any other text, or nothing for a random one.
    std::string seed;
    int size_nodes = 62000;
    std::vector<std::filesystem::path> elevation_files;
};

/// The folder for a new world. Throws Error for a name that is taken, or could not name one.
std::filesystem::path new_world_folder(const DataDirs& dirs, const std::string& name);

/// Takes seconds. The world appears whole, or not at all. Throws Error or Cancelled.
std::filesystem::path make_world(const DataDirs& dirs, const WorldRecipe& recipe,
                                 const ProgressCall& on_progress = {},
                                 const std::function<bool()>& cancelled = {});

/// Throws Error if it is being played.
void delete_world(const std::filesystem::path& world);

}  // namespace goanna::launcher
