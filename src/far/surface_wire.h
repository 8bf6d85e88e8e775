#pragma once

// Surface tiles, versions 1 and 2 (doc/protocol.md).

#include <string>
#include <string_view>
#include <vector>

#include "far/tile.h"

namespace goanna::far {

constexpr size_t kMaxPaletteNames = 254;
constexpr size_t kMaxNameBytes = 256;
constexpr int kMaxSurfaceParts = 128;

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
    /// A long body comes as consecutive slices.
    int part = 0, parts = 1;

    static bool is_one(std::string_view message) {
        return message.starts_with("surface ") || message.starts_with("surface_part ");
    }
    /// Leaves the body undecoded. Throws DecodeError.
    static SurfaceReply parse(std::string_view message);
};

std::string surface_request(std::string_view revision, TileKey key, int version = 1);

/// Throws DecodeError.
Tile decode_surface_tile(TileKey key, std::string_view body, const Materials& materials,
                         int version = 1);

}  // namespace goanna::far
