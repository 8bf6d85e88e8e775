#pragma once

// Surface tiles, version 1 (doc/protocol.md).

#include <string>
#include <string_view>
#include <vector>

#include "far/tile.h"

namespace goanna::far {

constexpr size_t kMaxPaletteNames = 254;
constexpr size_t kMaxNameBytes = 256;

/// `<names>|<base64>`, as tiles and summaries carry it.
struct Body {
    /// Index 1 comes first. They point into the text.
    std::vector<std::string_view> names;
    std::string payload;

    /// Throws DecodeError.
    static Body parse(std::string_view text);
};

struct SurfaceReply {
    /// These point into the message.
    std::string_view player, revision, body;
    int version = 0;
    TileKey key;

    static bool is_one(std::string_view message) { return message.starts_with("surface "); }
    /// Leaves the body undecoded. Throws DecodeError.
    static SurfaceReply parse(std::string_view message);
};

std::string surface_request(std::string_view revision, TileKey key);

/// Throws DecodeError.
Tile decode_surface_tile(TileKey key, std::string_view body, const Materials& materials);

}  // namespace goanna::far
