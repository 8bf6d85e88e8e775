#include "launcher/world_health.h"

#include <sqlite3.h>
#include <unistd.h>

#include <algorithm>
#include <memory>
#include <vector>

#include "base/log.h"

namespace goanna::launcher {
namespace {

namespace fs = std::filesystem;

/// With the number of their tables.
constexpr std::pair<const char*, size_t> kDatabases[] = {
    {"map.sqlite", 1}, {"mod_storage.sqlite", 1}, {"auth.sqlite", 2}, {"players.sqlite", 4}};

/// False if there is any doubt.
bool is_unfinished(const fs::path& file, size_t table_count) {
    sqlite3* opened = nullptr;
    // For writing, since a journal may have to be rolled back.
    const int status = sqlite3_open_v2(file.c_str(), &opened, SQLITE_OPEN_READWRITE, nullptr);
    const std::unique_ptr<sqlite3, decltype(&sqlite3_close)> database(opened, sqlite3_close);
    if (status != SQLITE_OK) return false;

    std::vector<std::string> probes;
    const auto note = [](void* list, int, char** values, char**) {
        static_cast<decltype(probes)*>(list)->emplace_back(values[0]);
        return 0;
    };
    constexpr const char* kListProbes =
        R"(SELECT printf('SELECT 1 FROM "%w"', name) FROM sqlite_master)"
        " WHERE type = 'table' AND name NOT LIKE 'sqlite%'";
    if (sqlite3_exec(opened, kListProbes, note, &probes, nullptr) != SQLITE_OK) return false;
    if (probes.size() >= table_count) return false;
    const auto fail_at_a_row = [](void*, int, char**, char**) { return 1; };
    return std::ranges::all_of(probes, [&](const std::string& probe) {
        return sqlite3_exec(opened, probe.c_str(), fail_at_a_row, nullptr, nullptr) == SQLITE_OK;
    });
}

}  // namespace

std::optional<std::string> lack_of_room(const fs::path& folder, uintmax_t bytes) {
    std::error_code error;
    fs::path place = fs::absolute(folder, error);
    while (place.has_relative_path() && !fs::exists(place, error)) place = place.parent_path();
    const fs::space_info space = fs::space(place, error);
    // Some file systems do not tell, and some keep a reserve for root.
    if (error || space.capacity == 0 || (::geteuid() == 0 ? space.free : space.available) >= bytes)
        return std::nullopt;
    return fmt::format("the disk that holds {} is full: free at least {} MB", folder.string(),
                       bytes >> 20);
}

void remove_unfinished_databases(const fs::path& world) {
    for (const auto& [name, table_count] : kDatabases) {
        if (!is_unfinished(world / name, table_count)) continue;
        log::info("removing {}, which the server had only begun to make", (world / name).string());
        fs::remove(world / name);
    }
}

}  // namespace goanna::launcher
