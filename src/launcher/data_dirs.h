#pragma once

#include <filesystem>
#include <string_view>

namespace goanna::launcher {

/// Where Goanna keeps a user's files. The paths are absolute; the folders may not exist yet.
struct DataDirs {
    std::filesystem::path config;
    std::filesystem::path worlds;
    std::filesystem::path cache;

    /// All under `data_dir`, or in the XDG folders if that is empty. Throws Error if there is no
    /// home folder to derive them from.
    static DataDirs locate(const std::filesystem::path& data_dir = {});

    std::filesystem::path settings_file() const { return config / "goanna.conf"; }
    std::filesystem::path favourites_file() const { return config / "favourites.conf"; }
    std::filesystem::path screenshots() const { return worlds.parent_path() / "screenshots"; }
};

constexpr std::string_view kDefaultWorld = "default";

/// The absolute folder that a WORLD argument means: `text` itself if it has a slash or is an
/// existing world, otherwise the launcher's world of that name. Empty means kDefaultWorld.
std::filesystem::path resolve_world(const DataDirs& dirs, std::string_view text);

/// Whether the folder holds a world's settings, map or bake.
bool is_world(const std::filesystem::path& folder);

std::filesystem::path executable_dir();

/// The folder that holds builtin/, mods/ and games/. Throws Error if there is none.
std::filesystem::path resource_dir();

}  // namespace goanna::launcher
