#include "launcher/data_dirs.h"

#include <cstdlib>

#include "base/error.h"

namespace goanna::launcher {
namespace {

namespace fs = std::filesystem;

fs::path xdg_dir(const char* variable, const char* under_home) {
    // The XDG specification has relative values ignored.
    const char* value = std::getenv(variable);
    if (value != nullptr && value[0] == '/') return fs::path(value) / "goanna";
    const char* home = std::getenv("HOME");
    if (home == nullptr || home[0] == '\0') {
        throw Error("neither HOME nor {} is set: name a folder with --data-dir", variable);
    }
    return fs::absolute(home) / under_home / "goanna";
}

/// One spelling for each folder, so that it can be compared and has a last component.
fs::path tidy(const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(fs::absolute(path), error);
    if (error) throw Error("cannot use the folder {}: {}", path.string(), error.message());
    return real.has_filename() ? real : real.parent_path();
}

bool present(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(path, ignored);
}

}  // namespace

DataDirs DataDirs::locate(const fs::path& data_dir) {
    if (!data_dir.empty()) {
        const fs::path root = tidy(data_dir);
        return {.config = root, .worlds = root / "worlds", .cache = root / "cache"};
    }
    return {.config = xdg_dir("XDG_CONFIG_HOME", ".config"),
            .worlds = xdg_dir("XDG_DATA_HOME", ".local/share") / "worlds",
            .cache = xdg_dir("XDG_CACHE_HOME", ".cache")};
}

fs::path resolve_world(const DataDirs& dirs, std::string_view text) {
    if (text.empty()) return tidy(dirs.worlds / kDefaultWorld);
    const bool is_path =
        text.find('/') != std::string_view::npos || text == "." || text == ".." || is_world(text);
    return tidy(is_path ? fs::path(text) : dirs.worlds / text);
}

bool is_world(const fs::path& folder) {
    return present(folder / "world.mt") || present(folder / "map_meta.txt") ||
           present(folder / "terrain_diffusion");
}

fs::path executable_dir() {
    std::error_code error;
    const fs::path executable = fs::read_symlink("/proc/self/exe", error);
    if (error) throw Error("cannot find Goanna's own executable: {}", error.message());
    return executable.parent_path();
}

fs::path resource_dir() {
    const fs::path bin = executable_dir();
    const fs::path prefix = bin.parent_path();
    for (const fs::path& folder : {bin / "share/goanna", prefix / "share/goanna"}) {
        if (present(folder / "mods/goanna_local")) return folder;
    }
    throw Error("cannot find Goanna's builtin/ and mods/ folders: put them in {}",
                (prefix / "share/goanna").string());
}

}  // namespace goanna::launcher
