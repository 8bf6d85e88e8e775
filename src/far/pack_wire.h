#pragma once

// Packs, version 1 (doc/protocol.md).

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "far/summary_wire.h"
#include "far/tile.h"

namespace goanna::far {

constexpr size_t kMaxPackRequestBytes = 1024;
/// Of a tile once inflated.
constexpr size_t kMaxPackTileBytes = 65536;

/// A tile to ask for, with the stamp of the copy that is held, if one is.
struct TileOrder {
    TileKey key;
    std::optional<uint32_t> held;
};

/// As many messages as the orders need. `verb` is "want" or "drop".
std::vector<std::string> pack_requests(std::string_view verb, std::span<const TileOrder> orders);

/// Any message from the server. The parsers here throw DecodeError, and their results point into
/// the text.
struct PackReply {
    std::string_view verb;
    uint32_t receipt = 0;
    std::string_view fields;

    static PackReply parse(std::string_view message);
};

/// One answer in a `tiles` message.
struct PackItem {
    enum class Kind { tile, same, refused };

    TileKey key;
    Kind kind = Kind::refused;
    uint32_t stamp = 0;
    std::string_view base64;

    static PackItem parse(std::string_view text);
};

/// The tiles from `first` to `last` have changed, and so have their ancestors.
struct PackChange {
    TileKey first, last;

    static PackChange parse(std::string_view fields);
    bool touches(TileKey key) const;
};

/// Nothing if the server refuses the area.
std::optional<Summary> decode_pack_summary(std::string_view fields);

Tile decode_pack_tile(TileKey key, uint32_t stamp, std::string_view deflated,
                      const Materials& materials);

}  // namespace goanna::far
