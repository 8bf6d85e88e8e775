#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "world/database.h"

namespace goanna::scan {

/// The map of a world. Throws Error if there is none, or if it is kept in another back end.
std::filesystem::path find_map(const std::filesystem::path& world);

/// A server's map.sqlite, read-only, with either layout of keys. Each query is short, so that a
/// running server is not kept from saving. For one thread at a time.
class MapFile {
public:
    struct Entry {
        int x = 0, y = 0, z = 0;
        std::string blob;
    };

    /// Throws Error.
    explicit MapFile(const std::filesystem::path& path);

    /// Calls `visit(x, y, z)` for each block. Throws Error.
    void each_position(const std::function<void(int, int, int)>& visit);
    /// The blocks of 8 x 8 stacks from (x, z), between two heights, by Z, then X, then Y.
    /// Throws world::DamagedDatabase, or Error.
    std::vector<Entry> read_area(int x, int z, int low, int high);

private:
    world::Database database_;
    /// Since Luanti 5.12 the key is three columns, and not one number.
    bool has_columns_;
    world::Statement rows_;
};

}  // namespace goanna::scan
