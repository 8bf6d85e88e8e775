#include "launcher/worlds.h"

#include <algorithm>
#include <set>

#include "base/conf_file.h"
#include "base/error.h"
#include "base/folders.h"
#include "base/log.h"
#include "launcher/new_land.h"
#include "launcher/world_folder.h"
#include "launcher/world_lock.h"

namespace goanna::launcher {
namespace {

namespace fs = std::filesystem;

/// Of a world that is being made or deleted.
constexpr std::string_view kStagingPrefix = ".unfinished-";

WorldEntry describe(const fs::path& world, bool is_luantis) {
    std::error_code missing;
    WorldEntry entry{.path = world,
                     .name = world.filename(),
                     .game = std::string(kDefaultGame),
                     .changed = fs::last_write_time(world, missing),
                     .is_luantis = is_luantis,
                     .needs_consent = is_luantis && !fs::exists(world / "goanna_id", missing)};
    for (const char* picture : {"screenshot.png", "terrain_diffusion/preview.png", kViewFile}) {
        if (fs::exists(world / picture, missing)) entry.picture = world / picture;
    }
    try {
        const ConfFile settings = ConfFile::load(world / "world.mt");
        entry.name = settings.get("world_name").value_or(entry.name);
        entry.game = settings.get("gameid").value_or(entry.game);
        if (settings.get("gameid")) entry.rules = read_rules(world);
    } catch (const Error& fault) {
        log::warning("{}", fault.what());  // and it is told again if the world is played
    }
    entry.name = log::printable(entry.name);
    return entry;
}

std::vector<std::string> baker_arguments(const WorldRecipe& recipe, const fs::path& world) {
    if (recipe.land == WorldRecipe::Land::generated) {
        return {"new",    world,
                "--seed", std::to_string(seed_number(recipe.seed)),
                "--size", std::to_string(recipe.size_nodes)};
    }
    std::vector<std::string> arguments{"import"};
    for (const fs::path& file : recipe.elevation_files) arguments.push_back(fs::absolute(file));
    arguments.push_back(world);
    return arguments;
}

}  // namespace

std::vector<WorldEntry> list_worlds(const DataDirs& dirs) {
    Folders folders{dirs.worlds};
    for (const fs::path& user : luanti_user_folders()) folders.push_back(user / "worlds");
    std::vector<WorldEntry> worlds;
    std::set<fs::path> seen;
    for (const fs::path& folder : folders) {
        std::error_code missing;
        for (const fs::path& world : fs::directory_iterator(folder, missing)) {
            if (!world.filename().string().starts_with('.') && is_world(world) &&
                seen.insert(fs::canonical(world, missing)).second)
                worlds.push_back(describe(world, folder != dirs.worlds));
        }
    }
    std::ranges::stable_sort(worlds, std::greater(), &WorldEntry::changed);
    return worlds;
}

fs::path new_world_folder(const DataDirs& dirs, const std::string& name) {
    if (name.empty()) throw Error("the world needs a name");
    if (name.size() > kMaxWorldNameBytes)
        throw Error("a world's name may have {} bytes at most", kMaxWorldNameBytes);
    if (name.starts_with('.') || name.find('/') != name.npos || name != log::printable(name))
        throw Error("a world's name cannot start with a dot or hold a slash");
    std::error_code missing;
    if (fs::exists(fs::symlink_status(dirs.worlds / name, missing)))
        throw Error("there is a world named '{}' already", name);
    return dirs.worlds / name;
}

fs::path make_world(const DataDirs& dirs, const WorldRecipe& recipe,
                    const ProgressCall& on_progress, const std::function<bool()>& cancelled) {
    fs::path world = new_world_folder(dirs, recipe.name);
    try {
        fs::create_directories(dirs.worlds);
        const StagingFolder folder(dirs.worlds, kStagingPrefix);
        const fs::path& staging = folder.path();
        fs::create_directories(dirs.cache);
        if (recipe.land == WorldRecipe::Land::games_own) {
            write_map_settings(staging, {usual_generator(recipe.game), recipe.seed});
        } else {
            run_baker(baker_arguments(recipe, staging), dirs.cache / "bake.log", on_progress,
                      cancelled);
        }
        write_world_settings(staging, recipe.game);
        write_rules(staging, recipe.rules);
        fs::rename(staging, world);
        sync_folder(dirs.worlds);
    } catch (const fs::filesystem_error& fault) {
        throw Error("cannot use {}: {}", fault.path1().string(), fault.code().message());
    }
    return world;
}

void delete_world(const fs::path& world) {
    const Descriptor launcher = lock_for_launcher(world, {}), server = lock_for_server(world, {});
    // Out of sight first, so that an interruption leaves no half of a world to be played.
    const StagingFolder doomed(world.parent_path(), kStagingPrefix);
    fs::rename(world, doomed.path() / "world");
    fs::remove_all(doomed.path());
}

}  // namespace goanna::launcher
