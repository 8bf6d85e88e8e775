#include "far/pack_wire.h"

#include <iterator>

#include "base/compress.h"
#include "base/encoding.h"
#include "base/error.h"
#include "base/text.h"
#include "far/surface_wire.h"

namespace goanna::far {
namespace {

/// " 0,-2048,-2048,4294967295"
constexpr size_t kLongestOrder = 25;

template <typename T>
T number(std::string_view text, const char* what) {
    const std::optional<T> value = parse_number<T>(text);
    if (!value) throw DecodeError("a pack's {} is not an integer in range", what);
    return *value;
}

TileKey key_of(std::span<const std::string_view> fields) {
    if (fields.size() < 3) throw DecodeError("a pack names a tile by {} numbers", fields.size());
    const TileKey key{number<uint8_t>(fields[0], "level"), number<int>(fields[1], "coordinate"),
                      number<int>(fields[2], "coordinate")};
    if (key.level > kRootLevel || !key.in_world()) {
        throw DecodeError("pack tile {},{},{} is outside the world", key.level, key.x, key.z);
    }
    return key;
}

int area_coordinate(std::string_view text) {
    const int block = number<int>(text, "area");
    if (block % kAreaEdge != 0 || block < -kAreaLimit * kAreaEdge ||
        block >= kAreaLimit * kAreaEdge) {
        throw DecodeError("no area starts at block {}", block);
    }
    return block / kAreaEdge;
}

}  // namespace

std::vector<std::string> pack_requests(std::string_view verb, std::span<const TileOrder> orders) {
    std::vector<std::string> messages;
    for (const auto& [key, held] : orders) {
        if (messages.empty() || messages.back().size() + kLongestOrder > kMaxPackRequestBytes) {
            messages.emplace_back(verb);
        }
        const auto out = std::back_inserter(messages.back());
        fmt::format_to(out, " {},{},{}", key.level, key.x, key.z);
        if (held) fmt::format_to(out, ",{}", *held);
    }
    return messages;
}

PackReply PackReply::parse(std::string_view message) {
    const auto parts = split(message, ' ', 3);
    if (parts.size() != 3) throw DecodeError("a pack has {} fields, not 3 or more", parts.size());
    return {parts[0], number<uint32_t>(parts[1], "receipt"), parts[2]};
}

PackItem PackItem::parse(std::string_view text) {
    const auto fields = split(text, ',', 5);
    const TileKey key = key_of(fields);
    if (fields.size() == 3) throw DecodeError("a pack names a tile and says nothing of it");
    if (fields.size() == 4) return {key, fields[3] == "same" ? Kind::same : Kind::refused};
    return {key, Kind::tile, number<uint32_t>(fields[3], "stamp"), fields[4]};
}

PackChange PackChange::parse(std::string_view fields) {
    const auto corners = split(fields, ' ', 3);
    if (corners.size() < 2) throw DecodeError("a change in a pack has one corner");
    const PackChange change{key_of(split(corners[0], ',', 3)), key_of(split(corners[1], ',', 3))};
    if (change.first.level != change.last.level) {
        throw DecodeError("a change in a pack has corners of two levels");
    }
    return change;
}

bool PackChange::touches(TileKey key) const {
    if (key.level < first.level) return false;
    const TileKey low = first.ancestor(key.level);
    const TileKey high = last.ancestor(key.level);
    return key.x >= low.x && key.x <= high.x && key.z >= low.z && key.z <= high.z;
}

std::optional<Summary> decode_pack_summary(std::string_view fields) {
    const auto parts = split(fields, ' ', 5);
    if (parts.size() < 4) throw DecodeError("a summary in a pack has {} fields", parts.size());
    const Vec3i area{area_coordinate(parts[0]), area_coordinate(parts[1]),
                     area_coordinate(parts[2])};
    if (parts[3].find('|') == std::string_view::npos) return std::nullopt;
    const Body body = Body::parse(parts[3]);
    return Summary(area, {body.names.begin(), body.names.end()},
                   body.payload.empty() ? std::string(kSummaryBytes, '\0')
                                        : zlib_decompress(body.payload, kSummaryBytes));
}

}  // namespace goanna::far
