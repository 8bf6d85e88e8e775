#include "launcher/world_folder.h"

#include <algorithm>
#include <map>

#include "base/conf_file.h"
#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/folders.h"
#include "base/log.h"
#include "base/text.h"
#include "launcher/data_dirs.h"

namespace goanna::launcher {
namespace {

namespace fs = std::filesystem;

constexpr size_t kKeyBytes = 16;
/// Luanti passes over folders that start with a dot, so an interruption leaves no second copy.
constexpr std::string_view kModStagingPrefix = ".goanna-";

ConfFile world_settings(const fs::path& world) {
    return ConfFile::load(world / "world.mt");
}

/// The content of each file, by its path within `folder`.
std::map<fs::path, std::string> read_tree(const fs::path& folder) {
    std::map<fs::path, std::string> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (!entry.is_regular_file()) continue;
        files[entry.path().lexically_relative(folder)] = read_file(entry, kMaxModFileBytes);
    }
    return files;
}

}  // namespace

void check_world_folder(const fs::path& world) {
    if (!fs::exists(world) || is_world(world)) return;
    if (!fs::is_directory(world)) {
        throw Error("{} is a file, not a world: goanna-world import makes one from elevation files",
                    world.string());
    }
    const auto is_unfinished_bake = [](const fs::path& path) {
        return StagingFolder::is_one(path, fmt::format(".{}-", kBakeFolder));
    };
    if (!std::all_of(fs::directory_iterator(world), {}, is_unfinished_bake)) {
        throw Error("{} is not a world and not empty: name a world or a new folder",
                    world.string());
    }
}

Game choose_game(const fs::path& world, std::string_view requested, const Folders& game_folders) {
    const std::string own = world_settings(world).get("gameid").value_or("");
    const bool embedded = fs::is_directory(world / "game");
    if (own.empty() && !embedded) {
        return find_game(game_folders, requested.empty() ? kDefaultGame : requested);
    }
    Game game = embedded ? Game{own.empty() ? "game" : own, {}} : find_game(game_folders, own);
    const std::string wanted = game_id(requested);
    if (!wanted.empty() && wanted != game_id(own) && wanted != game.id) {
        throw Error(
            "the world {} uses the game '{}', not '{}': leave out --game or name a new world",
            world.string(), game.id, log::printable(requested));
    }
    return game;
}

bool has_bake(const fs::path& world) {
    const fs::path bake = world / kBakeFolder;
    if (fs::exists(bake / "manifest.json")) return true;
    if (!fs::exists(bake) || fs::is_empty(bake)) return false;
    throw Error("the bake in {} has no manifest.json: restore that file or bake again",
                bake.string());
}

bool has_been_run(const fs::path& world) {
    return fs::exists(world / "env_meta.txt") || fs::exists(world / "map.sqlite") ||
           world_settings(world).get("backend").value_or("sqlite3") != "sqlite3";
}

bool has_map(const fs::path& world) {
    return fs::exists(world / "map_meta.txt") || has_been_run(world);
}

bool uses_outside_mods(const fs::path& world) {
    return std::ranges::any_of(world_settings(world).entries(), [](const ConfFile::Entry& entry) {
        return entry.key.starts_with("load_mod_") && entry.value != "false";
    });
}

void write_world_settings(const fs::path& world, const Game& game) {
    ConfFile settings = world_settings(world);
    if (!settings.get("gameid").value_or("").empty()) return;
    settings.set("gameid", game.id);
    // A world that has been played keeps whichever back ends its silence implies.
    if (!fs::exists(world / "env_meta.txt")) {
        for (const char* key :
             {"backend", "player_backend", "auth_backend", "mod_storage_backend"}) {
            if (!settings.get(key)) settings.set(key, "sqlite3");
        }
    }
    write_file(world / "world.mt", settings.text());
}

bool is_copy_of(const fs::path& mod, const fs::path& target) {
    if (!fs::exists(mod / "init.lua")) {
        throw Error("the mod {} is missing: install Goanna again", mod.string());
    }
    return fs::is_directory(target) && read_tree(target) == read_tree(mod);
}

void install_mod(const fs::path& mod, const fs::path& world, const fs::path& target,
                 const fs::path& keep_as) {
    StagingFolder::remove_abandoned(world / "worldmods", kModStagingPrefix);
    if (is_copy_of(mod, target)) return;
    const StagingFolder staging(world / "worldmods", kModStagingPrefix);
    for (const auto& [name, content] : read_tree(mod)) {
        write_file(staging.path() / "new" / name, content, {.durable = false});
    }
    if (fs::exists(fs::symlink_status(target)))
        fs::rename(target, keep_as.empty() ? staging.path() / "old" : keep_as);
    fs::rename(staging.path() / "new", target);
}

std::string world_key(const fs::path& world) {
    const fs::path file = world / "goanna_id";
    if (!fs::exists(file)) write_file(file, hex_encode(random_bytes(kKeyBytes)) + "\n");
    const std::string mark(trim(read_file(file, kMaxConfBytes)));
    return hex_encode(sha1(mark + fs::canonical(world).string()).substr(0, kKeyBytes));
}

}  // namespace goanna::launcher
