#include "launcher/mod_list.h"

#include <algorithm>
#include <map>

#include "base/conf_file.h"
#include "base/error.h"
#include "base/files.h"
#include "base/log.h"
#include "base/text.h"

namespace goanna::launcher {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kLoadPrefix = "load_mod_";

bool holds(const fs::path& folder, const char* name) {
    std::error_code ignored;
    return fs::exists(folder / name, ignored);
}

void add_dependencies(Mod& mod, const std::string& list, char separator) {
    for (const std::string_view entry : split(list, separator)) {
        const std::string_view name = trim(entry.substr(0, entry.find('?')));
        if (!name.empty()) mod.dependencies.emplace(name);
    }
}

Mod read_mod(const fs::path& folder, Mod::Place place) {
    Mod mod{folder.filename(), place, folder};
    try {
        const ConfFile conf = ConfFile::load(folder / "mod.conf");
        mod.name = conf.get("name").value_or(mod.name);
        for (const char* key : {"depends", "optional_depends"})
            add_dependencies(mod, conf.get(key).value_or(""), ',');
        if (mod.dependencies.empty() && holds(folder, "depends.txt"))
            add_dependencies(mod, read_file(folder / "depends.txt", kMaxConfBytes), '\n');
    } catch (const Error& fault) {
        log::warning("{}", fault.what());  // Luanti may well load it all the same
    }
    return mod;
}

void add_mods_in(Mods& mods, const fs::path& folder, Mod::Place place, int depth = 0) {
    std::error_code missing;
    for (const fs::path& entry : fs::directory_iterator(folder, missing)) {
        if (entry.filename().string().starts_with('.')) continue;
        if (holds(entry, "modpack.conf") || holds(entry, "modpack.txt")) {
            if (depth < kMaxModpackDepth) add_mods_in(mods, entry, place, depth + 1);
        } else if (holds(entry, "init.lua")) {
            mods.push_back(read_mod(entry, place));
        }
    }
}

/// Empty if it is not installed here, which the server will say.
fs::path game_folder(const fs::path& world, const ConfFile& settings, const Folders& game_folders) {
    if (holds(world, "game")) return world / "game";
    try {
        return find_game(game_folders, settings.get("gameid").value_or("")).path;
    } catch (const Error&) {
        return {};
    }
}

void add_outside_mods(Mods& mods, const ConfFile& settings, const Folders& game_folders) {
    std::map<std::string, bool> wanted;
    for (const auto& [key, value, line] : settings.entries()) {
        if (key.starts_with(kLoadPrefix))
            wanted[key.substr(kLoadPrefix.size())] = value != "false" && value != "nil";
    }
    std::erase_if(wanted, [](const auto& entry) { return !entry.second; });
    if (wanted.empty()) return;
    Mods installed;
    for (const fs::path& folder : mod_folders(game_folders))
        add_mods_in(installed, folder, Mod::Place::outside);
    for (const auto& entry : wanted) {
        const auto found = std::ranges::find(installed, entry.first, &Mod::name);
        mods.push_back(found != installed.end() ? *found : Mod{entry.first, Mod::Place::outside});
    }
}

}  // namespace

Mods list_mods(const fs::path& world, const Folders& game_folders) {
    const ConfFile settings = ConfFile::load(world / "world.mt");
    Mods mods;
    if (const fs::path game = game_folder(world, settings, game_folders); !game.empty())
        add_mods_in(mods, game / "mods", Mod::Place::game);
    add_mods_in(mods, world / "worldmods", Mod::Place::world);
    add_outside_mods(mods, settings, game_folders);
    return mods;
}

const Mod* find_mod(const Mods& mods, std::string_view name) {
    const Mod* preferred = nullptr;
    for (const Mod& mod : mods) {
        if (mod.name == name && (!preferred || !mod.path.empty())) preferred = &mod;
    }
    return preferred;
}

fs::path world_mod_folder(const fs::path& world, const Mods& mods, std::string_view name) {
    for (const Mod& mod : mods) {
        if (mod.name == name && mod.place == Mod::Place::world) return mod.path;
    }
    return world / "worldmods" / name;
}

}  // namespace goanna::launcher
