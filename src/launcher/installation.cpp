#include "launcher/installation.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <map>

#include "base/conf_file.h"
#include "base/error.h"
#include "base/log.h"
#include "base/text.h"

namespace goanna::launcher {
namespace {

namespace fs = std::filesystem;

std::string_view variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

void append_path_list(Folders& folders, const char* name) {
    for (const std::string_view folder : split(variable(name), ':')) {
        if (!folder.empty()) folders.push_back(fs::absolute(folder));
    }
}

bool is_file(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

/// Empty if there is none.
fs::path find_program(const Folders& folders, std::string_view name) {
    const bool is_path = name.find('/') != std::string_view::npos;
    for (const fs::path& folder : is_path ? Folders{fs::current_path()} : folders) {
        fs::path path = folder / name;
        if (is_file(path) && ::access(path.c_str(), X_OK) == 0) return path;
    }
    return {};
}

ServerProgram server_at(const fs::path& path) {
    return {path, path.stem() == "luanti" || path.stem() == "minetest"};
}

ServerProgram chosen_server(const Folders& folders, std::string_view choice) {
    constexpr std::string_view kSwitch = " --server";
    const bool has_switch = choice.ends_with(kSwitch);
    if (has_switch) choice.remove_suffix(kSwitch.size());
    const fs::path path = find_program(folders, choice);
    if (path.empty()) {
        throw Error("GOANNA_SERVER names '{}', which is not a program: correct or unset it",
                    log::printable(choice));
    }
    return has_switch ? ServerProgram{path, true} : server_at(path);
}

std::map<std::string, fs::path> installed_games(const Folders& folders) {
    std::map<std::string, fs::path> games;
    for (const fs::path& folder : folders) {
        std::error_code missing;
        for (const fs::path& game : fs::directory_iterator(folder, missing)) {
            if (is_file(game / "game.conf")) games.emplace(game_id(game.filename().string()), game);
        }
    }
    return games;
}

bool has_alias(const fs::path& game, std::string_view id) {
    try {
        const std::string aliases = ConfFile::load(game / "game.conf").get("aliases").value_or("");
        for (const std::string_view alias : split(aliases, ',')) {
            if (game_id(trim(alias)) == id) return true;
        }
    } catch (const Error& fault) {
        log::warning("{}", fault.what());
    }
    return false;
}

}  // namespace

Folders program_folders() {
    Folders folders;
    append_path_list(folders, "PATH");
    folders.insert(folders.end(), {"/usr/local/games", "/usr/games"});
    return folders;
}

ServerProgram find_server(const Folders& folders) {
    const std::string_view choice = variable("GOANNA_SERVER");
    if (!choice.empty()) return chosen_server(folders, choice);
    for (const char* name : {"luantiserver", "minetestserver", "luanti", "minetest"}) {
        const fs::path path = find_program(folders, name);
        if (!path.empty()) return server_at(path);
    }
    throw Error(
        "no Luanti server is installed: install Luanti (on Debian 12, the package minetest) or "
        "name one in GOANNA_SERVER");
}

Folders luanti_user_folders() {
    Folders folders;
    append_path_list(folders, "LUANTI_USER_PATH");
    append_path_list(folders, "MINETEST_USER_PATH");
    const std::string_view home = variable("HOME");
    if (home.empty()) return folders;
    for (const char* folder : {".luanti", ".minetest", ".var/app/org.luanti.luanti/.minetest"}) {
        folders.push_back(fs::absolute(home) / folder);
    }
    return folders;
}

Folders game_folders(const fs::path& resources, const ServerProgram& server) {
    Folders folders{resources / "games"};
    for (const char* name : {"LUANTI_GAME_PATH", "MINETEST_GAME_PATH", "MINETEST_SUBGAME_PATH"}) {
        append_path_list(folders, name);
    }
    for (const fs::path& user : luanti_user_folders()) folders.push_back(user / "games");
    const fs::path server_prefix = fs::weakly_canonical(server.path).parent_path().parent_path();
    folders.push_back(server_prefix / "games");
    for (const fs::path& prefix : Folders{server_prefix, "/usr/local", "/usr"}) {
        for (const char* share : {"luanti", "minetest", "games/luanti", "games/minetest"}) {
            folders.push_back(prefix / "share" / share / "games");
        }
    }
    return folders;
}

Folders mod_folders(const Folders& game_folders) {
    Folders folders;
    for (const char* name : {"LUANTI_MOD_PATH", "MINETEST_MOD_PATH"})
        append_path_list(folders, name);
    for (const fs::path& games : game_folders) folders.push_back(games.parent_path() / "mods");
    return folders;
}

std::string game_id(std::string_view name) {
    constexpr std::string_view kSuffix = "_game";
    if (name != kSuffix && name.ends_with(kSuffix)) name.remove_suffix(kSuffix.size());
    return std::string(name);
}

std::vector<Game> list_games(const Folders& folders) {
    std::vector<Game> games;
    for (const auto& [id, path] : installed_games(folders)) {
        try {
            const ConfFile conf = ConfFile::load(path / "game.conf");
            const std::string title = conf.get("title").value_or(conf.get("name").value_or(id));
            games.push_back({id, path, log::printable(title)});
        } catch (const Error& fault) {
            log::warning("{}", fault.what());
        }
    }
    return games;
}

Game find_game(const Folders& folders, std::string_view name) {
    const std::map<std::string, fs::path> games = installed_games(folders);
    const std::string wanted = game_id(name);
    if (games.contains(wanted)) return {wanted, games.at(wanted)};
    std::vector<std::string> names;
    for (const auto& [id, path] : games) {
        if (has_alias(path, wanted)) return {id, path};
        names.push_back(path.filename().string());
    }
    throw Error(
        "the game '{}' is not installed (these are: {}): add the folder that holds it to "
        "LUANTI_GAME_PATH",
        log::printable(name), fmt::join(names, ", "));
}

}  // namespace goanna::launcher
