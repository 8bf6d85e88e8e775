#pragma once

// The forests of version 2 tiles (doc/protocol.md).

#include <span>
#include <string_view>

#include "far/tile.h"

namespace goanna::far {

constexpr size_t kForestRecordBytes = 12;
constexpr size_t kMaxForestRecords = 524'288;

/// Reduces the records, which may be finer than the tile, to one crown for each of its cells.
/// `names` is the reply's palette. Throws DecodeError.
void read_forest(std::string_view records, std::span<const std::string_view> names,
                 const Materials& materials, Tile& tile);

}  // namespace goanna::far
