#include "far/surface_wire.h"

#include <bit>

#include "base/bytes.h"
#include "base/compress.h"
#include "base/encoding.h"
#include "base/error.h"
#include "base/text.h"
#include "far/forest_records.h"

namespace goanna::far {
namespace {

constexpr size_t kSampleBytes = 7;
constexpr int kNoWater = -32768;
constexpr int kMaxTileCoordinate = 512;
constexpr size_t kReplyFields = 8, kPartFields = 10;

int integer(std::string_view text, const char* what) {
    const std::optional<int> value = parse_number<int>(text);
    if (!value) throw DecodeError("a surface tile's {} is not an integer", what);
    return *value;
}

int coordinate(std::string_view text) {
    const int value = integer(text, "coordinate");
    if (value < -kMaxTileCoordinate || value > kMaxTileCoordinate) {
        throw DecodeError("surface tile coordinate {} is out of range", value);
    }
    return value;
}

}  // namespace

Body Body::parse(std::string_view text) {
    const size_t bar = text.find('|');
    if (bar == std::string_view::npos) throw DecodeError("a reply has no '|' after its palette");
    Body body;
    if (bar > 0) body.names = split(text.substr(0, bar), ',', kMaxPaletteNames + 1);
    if (body.names.size() > kMaxPaletteNames) {
        throw DecodeError("a palette has more than {} names", kMaxPaletteNames);
    }
    for (const std::string_view name : body.names) {
        if (name.empty() || name.size() > kMaxNameBytes) {
            throw DecodeError("a palette has a name of {} bytes", name.size());
        }
    }
    body.payload = base64_decode(text.substr(bar + 1));
    return body;
}

SurfaceReply SurfaceReply::parse(std::string_view message) {
    const size_t wanted = message.starts_with("surface_part ") ? kPartFields : kReplyFields;
    const auto fields = split(message, ' ', wanted);
    if (fields.size() != wanted) {
        throw DecodeError("a surface tile has {} fields, not {}", fields.size(), wanted);
    }
    const int part = wanted == kPartFields ? integer(fields[7], "part") : 0;
    const int parts = wanted == kPartFields ? integer(fields[8], "count of parts") : 1;
    if (part < 0 || part >= parts || parts > kMaxSurfaceParts) {
        throw DecodeError("a surface tile cannot have part {} of {}", part, parts);
    }
    const int step = integer(fields[4], "step");
    if (step != 4 && step != 8 && step != 16 && step != 64 && step != 128) {
        throw DecodeError("a surface tile has the unknown step {}", step);
    }
    return {.player = fields[1],
            .revision = fields[3],
            .body = fields.back(),
            .version = integer(fields[2], "version"),
            .key = {std::countr_zero(static_cast<unsigned>(step)), coordinate(fields[5]),
                    coordinate(fields[6])},
            .part = part,
            .parts = parts};
}

std::string surface_request(std::string_view revision, TileKey key, int version) {
    return fmt::format("surface? {} {} {} {} {}", version, revision, key.step(), key.x, key.z);
}

Tile decode_surface_tile(TileKey key, std::string_view text, const Materials& materials,
                         int version) {
    constexpr size_t kGroundBytes = kCellCount * kSampleBytes;
    Body body = Body::parse(text);
    if (version == 2) {
        body.payload =
            zlib_decompress(body.payload, kGroundBytes + kMaxForestRecords * kForestRecordBytes);
    } else if (body.payload.size() != kGroundBytes) {
        throw DecodeError("a surface tile has {} bytes, not {}", body.payload.size(), kGroundBytes);
    }

    Tile tile{.key = key, .palette = {Material{}}};
    std::vector<uint8_t> resolved{0};
    for (const std::string_view name : body.names)
        resolved.push_back(tile.add_material(materials.find(name)));

    ByteReader reader(body.payload, "a surface tile");
    const auto material = [&] {
        const uint8_t index = reader.u8();
        if (index >= resolved.size()) {
            throw DecodeError("a surface tile uses material {} of {}", index, body.names.size());
        }
        return resolved[index];
    };
    for (Sample& sample : tile.samples) {
        sample = {reader.s16(), reader.s16(), material(), material(), material()};
        if (sample.side == 0) sample.side = sample.top;
        if (sample.water == kNoWater) sample.liquid = 0;
    }
    read_forest(reader.rest(), body.names, materials, tile);
    tile.measure();
    return tile;
}

}  // namespace goanna::far
