#pragma once

#include <filesystem>
#include <optional>

#include "scan/real_tile.h"

namespace goanna::scan {

constexpr int kSheetEdge = 8;
constexpr int kSheetTiles = kSheetEdge * kSheetEdge;
/// Tiles are stored at levels 0, 4 and 8.
constexpr int kLevelsApart = 4, kTopStoredLevel = 8;
constexpr size_t kMaxSheetBytes = 2 << 20;

struct SheetKey {
    int level = 0, x = 0, z = 0;

    friend auto operator<=>(const SheetKey&, const SheetKey&) = default;

    SheetKey parent() const { return {level + kLevelsApart, x >> kLevelsApart, z >> kLevelsApart}; }
    std::filesystem::path path(const std::filesystem::path& folder) const;
};

/// A file of the real map. See doc/real-map.md.
struct Sheet {
    /// Of its tiles and of what a scan made them from; 0 once the server has changed it.
    uint64_t fingerprint = 0;
    /// Deflated, X fastest; empty for none.
    std::array<std::string, kSheetTiles> tiles;

    /// Nothing if it is absent or damaged.
    std::optional<RealTile> tile(int slot) const;
    void set_tile(int slot, const RealTile& tile);

    /// Call it last. `source` is a hash of what the tiles were made from.
    void set_source(uint64_t source);
    /// False too if a tile has been damaged since.
    bool is_made_from(uint64_t source) const;

    std::string encode() const;
    /// Empty if the file is absent, cut short or of another format.
    static Sheet load(const std::filesystem::path& path);
};

/// The sheets of a level that are on disk, sorted.
std::vector<SheetKey> stored_sheets(const std::filesystem::path& folder, int level);

}  // namespace goanna::scan
