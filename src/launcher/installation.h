#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace goanna::launcher {

using Folders = std::vector<std::filesystem::path>;

struct ServerProgram {
    std::filesystem::path path;
    /// A client, which serves only when given --server.
    bool is_client = false;
};

/// PATH, then the folders where distributions put games.
Folders program_folders();

/// $GOANNA_SERVER, or else the best server in `folders`. Throws Error.
ServerProgram find_server(const Folders& folders);

/// The folders where the user's own Luanti may keep games/ and mods/.
Folders luanti_user_folders();

/// Where games are installed, best first: ours, the environment's, the user's, the server's and
/// the system's.
Folders game_folders(const std::filesystem::path& resources, const ServerProgram& server);

/// Where mods are installed: in the environment's folders, and beside those of games.
Folders mod_folders(const Folders& game_folders);

struct Game {
    std::string id;
    std::filesystem::path path;
    /// Only from list_games().
    std::string title;
};

/// In the order of their ids.
std::vector<Game> list_games(const Folders& folders);

/// Luanti drops "_game" from a game's name.
std::string game_id(std::string_view name);

/// By id or alias. Throws Error, listing the games that there are.
Game find_game(const Folders& folders, std::string_view name);

}  // namespace goanna::launcher
