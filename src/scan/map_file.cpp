#include "scan/map_file.h"

#include <algorithm>
#include <tuple>

#include "base/conf_file.h"
#include "scan/sheet.h"

namespace goanna::scan {
namespace {

namespace fs = std::filesystem;

constexpr int kAxisSpan = 4096, kHalfSpan = kAxisSpan / 2;

int64_t key_of(int64_t x, int64_t y, int64_t z) {
    return (z * kAxisSpan + y) * kAxisSpan + x;
}

int axis_of(int64_t key, int axis) {
    const int64_t offset = key + key_of(kHalfSpan, kHalfSpan, kHalfSpan);
    return static_cast<int>(offset >> (12 * axis) & (kAxisSpan - 1)) - kHalfSpan;
}

bool has_columns(world::Database& database, const fs::path& path) {
    world::Statement keys =
        database.prepare("SELECT name FROM pragma_table_info('blocks') WHERE name IN ('x', 'pos')");
    if (!keys.next()) throw Error("{} is not a Luanti map: it has no blocks", path.string());
    return keys.bytes(0) == "x";
}

}  // namespace

fs::path find_map(const fs::path& world) {
    const std::string backend = ConfFile::load(world / "world.mt").get("backend").value_or("");
    if (!backend.empty() && backend != "sqlite3") {
        throw Error(
            "{} keeps its map in {}, and only sqlite3 can be scanned; migrate it, or a copy, with "
            "`luantiserver --world {} --migrate sqlite3`",
            world.string(), backend, world.string());
    }
    fs::path path = world / "map.sqlite";
    if (!fs::is_regular_file(path))
        throw Error("{} has no map.sqlite; scan a world that has been played", world.string());
    return path;
}

MapFile::MapFile(const fs::path& path)
    : database_(world::Database::read_only(path)),
      has_columns_(has_columns(database_, path)),
      rows_(database_.prepare(has_columns_
                                  ? "SELECT data, z, y FROM blocks WHERE x = ? AND z BETWEEN ? AND "
                                    "? AND y BETWEEN ? AND ?"
                                  : "SELECT data, pos FROM blocks WHERE pos BETWEEN ? AND ?")) {}

void MapFile::each_position(const std::function<void(int, int, int)>& visit) {
    world::Statement keys =
        database_.prepare(has_columns_ ? "SELECT y, z FROM blocks WHERE x = ?"
                                       : "SELECT pos FROM blocks WHERE pos BETWEEN ? AND ?");
    for (int slice = -kHalfSpan; slice < kHalfSpan; ++slice) {
        if (has_columns_) {
            for (keys.with(int64_t{slice}); keys.next();) {
                const int64_t y = keys.integer(0), z = keys.integer(1);
                if (std::min(y, z) >= -kHalfSpan && std::max(y, z) < kHalfSpan)
                    visit(slice, static_cast<int>(y), static_cast<int>(z));
            }
            continue;
        }
        const int64_t first = key_of(-kHalfSpan, -kHalfSpan, slice);
        for (keys.with(first, first + key_of(-1, 0, 1)); keys.next();)
            visit(axis_of(keys.integer(0), 0), axis_of(keys.integer(0), 1), slice);
    }
}

std::vector<MapFile::Entry> MapFile::read_area(int x, int z, int low, int high) {
    std::vector<Entry> entries;
    const auto number = [&](int column) { return static_cast<int>(rows_.integer(column)); };
    // One lock on the file for all the queries.
    database_.execute("BEGIN");
    for (int i = 0; i < kSheetEdge && has_columns_; ++i) {
        rows_.with(int64_t{x + i}, int64_t{z}, int64_t{z + kSheetEdge - 1}, int64_t{low},
                   int64_t{high});
        while (rows_.next())
            entries.push_back({x + i, number(2), number(1), std::string(rows_.bytes(0))});
    }
    for (int i = 0; i < kSheetEdge && !has_columns_; ++i) {
        for (int y = low; y <= high; ++y) {
            const int64_t first = key_of(x, y, z + i);
            for (rows_.with(first, first + kSheetEdge - 1); rows_.next();) {
                entries.push_back(
                    {axis_of(rows_.integer(1), 0), y, z + i, std::string(rows_.bytes(0))});
            }
        }
    }
    database_.execute("COMMIT");
    std::ranges::sort(entries, {}, [](const Entry& at) { return std::tuple(at.z, at.x, at.y); });
    return entries;
}

}  // namespace goanna::scan
