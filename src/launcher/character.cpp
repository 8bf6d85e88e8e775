#include "launcher/character.h"

#include <sqlite3.h>

#include <memory>

#include "base/conf_file.h"
#include "base/error.h"
#include "base/files.h"
#include "base/log.h"
#include "base/text.h"

namespace goanna::launcher {
namespace {

namespace fs = std::filesystem;

constexpr const char* kLonePlayer = "singleplayer";
constexpr int kBusyMs = 2000;
/// Each table, with its column for the player's name.
constexpr std::pair<const char*, const char*> kTables[] = {{"player", "name"},
                                                           {"player_metadata", "player"},
                                                           {"player_inventories", "player"},
                                                           {"player_inventory_items", "player"}};

bool copy_rows(const fs::path& file, const std::string& name) {
    sqlite3* opened = nullptr;
    const int status = sqlite3_open_v2(file.c_str(), &opened, SQLITE_OPEN_READWRITE, nullptr);
    // Closing rolls back what is not committed.
    const std::unique_ptr<sqlite3, decltype(&sqlite3_close)> database(opened, sqlite3_close);
    const auto check = [&](bool worked) {
        if (worked) return;
        throw Error("cannot carry the character over in {}: {}; close Luanti if it has this world",
                    file.string(), sqlite3_errmsg(opened));
    };
    // Returns whether there was a row. Binds `player`, if the statement takes one.
    const auto run = [&](const std::string& sql, const std::string& player = {}) {
        sqlite3_stmt* statement = nullptr;
        check(sqlite3_prepare_v2(opened, sql.c_str(), -1, &statement, nullptr) == SQLITE_OK);
        if (!player.empty()) sqlite3_bind_text(statement, 1, player.c_str(), -1, SQLITE_STATIC);
        const int result = sqlite3_step(statement);
        check(sqlite3_finalize(statement) == SQLITE_OK);
        return result == SQLITE_ROW;
    };
    check(status == SQLITE_OK);
    sqlite3_busy_timeout(opened, kBusyMs);
    run("BEGIN IMMEDIATE");
    const auto has = [&](const std::string& player) {
        return run("SELECT 1 FROM player WHERE name = ?", player);
    };
    if (!run("SELECT 1 FROM sqlite_master WHERE name = 'player'") || has(name) || !has(kLonePlayer))
        return false;
    // By way of a table of the same shape, so that columns that Luanti adds come along.
    for (const auto& [table, column] : kTables) {
        run(fmt::format("CREATE TEMP TABLE carried AS SELECT * FROM {} WHERE {} = '{}'", table,
                        column, kLonePlayer));
        run(fmt::format("UPDATE carried SET {} = ?", column), name);
        run(fmt::format("INSERT INTO {} SELECT * FROM carried", table));
        run("DROP TABLE carried");
    }
    run("COMMIT");
    return true;
}

bool copy_file(const fs::path& folder, const std::string& name) {
    if (fs::exists(folder / name) || !fs::exists(folder / kLonePlayer)) return false;
    const std::string original = read_file(folder / kLonePlayer, kMaxPlayerFileBytes);
    std::string copy;
    bool renamed = false;
    for (const std::string_view line : split(original, '\n')) {
        const bool names = !renamed && trim(split(line, '=', 2)[0]) == "name";
        copy.append(names ? "name = " + name : std::string(line)).push_back('\n');
        renamed |= names;
    }
    copy.pop_back();
    write_file(folder / name, copy);
    return true;
}

}  // namespace

bool carry_over_character(const fs::path& world, const std::string& name) {
    const std::string backend =
        ConfFile::load(world / "world.mt").get("player_backend").value_or("files");
    if (backend == "files") return copy_file(world / "players", name);
    if (backend == "sqlite3")
        return fs::exists(world / "players.sqlite") && copy_rows(world / "players.sqlite", name);
    log::warning(
        "no character is carried over from the {} back end; Luanti's --migrate-players sqlite3 "
        "changes it",
        backend);
    return false;
}

}  // namespace goanna::launcher
