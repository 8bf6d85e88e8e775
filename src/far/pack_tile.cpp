#include <algorithm>
#include <utility>

#include "base/bytes.h"
#include "base/compress.h"
#include "base/error.h"
#include "far/pack_wire.h"

namespace goanna::far {
namespace {

constexpr uint8_t kVariesFlag = 1, kIsAllFlag = 2;
enum Section : uint8_t { kMaterials = 1, kGround, kCover, kLamps, kSectionCount };
constexpr size_t kMaxMaterials = 255;
constexpr int kMaxHeight = 32767;
constexpr int kMaxDifferenceBytes = 3;

using Heights = std::array<int, kCellCount>;

/// Fills the palette, and returns where each of the wire's materials went; 0 if the game lacks it.
std::vector<uint8_t> read_materials(std::string_view bytes, const Materials& materials,
                                    Tile& tile) {
    std::vector<uint8_t> resolved{0};
    tile.palette = {Material{}};
    while (!bytes.empty()) {
        const size_t end = bytes.find('\0', 1);
        if (end == std::string_view::npos) throw DecodeError("a tile's material has no end");
        if (resolved.size() > kMaxMaterials) {
            throw DecodeError("a tile has more than {} materials", kMaxMaterials);
        }
        resolved.push_back(tile.add_material(materials.find(bytes.substr(1, end - 1), bytes[0])));
        bytes.remove_prefix(end + 1);
    }
    return resolved;
}

uint8_t material_at(const std::vector<uint8_t>& resolved, uint8_t index) {
    if (index >= resolved.size()) {
        throw DecodeError("a tile uses material {} of {}", index, resolved.size() - 1);
    }
    return resolved[index];
}

int read_height(ByteReader& reader, int predicted) {
    unsigned value = 0;
    for (int i = 0; i < kMaxDifferenceBytes; ++i) {
        const uint8_t byte = reader.u8();
        value |= (byte & 127U) << (7 * i);
        if (byte >= 128) continue;
        const int half = static_cast<int>(value >> 1);
        const int height = predicted + (value & 1 ? -half - 1 : half);
        if (std::abs(height) > kMaxHeight) throw DecodeError("a tile has the height {}", height);
        return height;
    }
    throw DecodeError("a tile's height has more than {} bytes", kMaxDifferenceBytes);
}

int predict(const Heights& heights, int cell) {
    if (cell < kCells) return cell == 0 ? 0 : heights[cell - 1];
    if (cell % kCells == 0) return heights[cell - kCells];
    return std::clamp(heights[cell - 1] + heights[cell - kCells] - heights[cell - kCells - 1],
                      -kMaxHeight, kMaxHeight);
}

/// What cells are made of, without heights.
struct Kind {
    Sample sample;
    /// True even if the game lacks the liquid.
    bool has_level = false;
};

std::vector<Kind> read_kinds(ByteReader& reader, const std::vector<uint8_t>& resolved) {
    std::vector<Kind> kinds(reader.u8() + 1);
    for (auto& [sample, has_level] : kinds) {
        const std::string_view indices = reader.bytes(3);
        sample.top = material_at(resolved, indices[0]);
        sample.side = material_at(resolved, indices[1]);
        sample.liquid = material_at(resolved, indices[2]);
        if (sample.side == 0) sample.side = sample.top;
        has_level = indices[2] != 0;
    }
    return kinds;
}

void read_ground(std::string_view bytes, const std::vector<uint8_t>& resolved, Tile& tile) {
    ByteReader reader(bytes, "a tile's ground");
    const std::vector<Kind> kinds = read_kinds(reader, resolved);
    const std::string_view cells = reader.bytes(kCellCount);
    const auto kind_of = [&](int cell) -> const Kind& {
        const uint8_t index = cells[cell];
        if (index >= kinds.size()) {
            throw DecodeError("a tile uses kind {} of {}", index, kinds.size());
        }
        return kinds[index];
    };
    Heights heights{};
    for (int cell = 0; cell < kCellCount; ++cell) {
        heights[cell] = read_height(reader, predict(heights, cell));
        tile.samples[cell] = kind_of(cell).sample;
        tile.samples[cell].ground = static_cast<int16_t>(heights[cell]);
    }
    int level = 0;
    for (int cell = 0; cell < kCellCount; ++cell) {
        if (!kind_of(cell).has_level) continue;
        level = read_height(reader, level);
        tile.samples[cell].water = static_cast<int16_t>(level);
    }
    if (!reader.at_end()) throw DecodeError("a tile's ground has surplus bytes");
}

void read_cover(std::string_view bytes, const std::vector<uint8_t>& resolved, Tile& tile) {
    ByteReader reader(bytes, "a tile's cover");
    const std::string_view materials = reader.bytes(kCellCount);
    ByteReader shares(reader.bytes(kCellCount - std::ranges::count(materials, '\0')));
    tile.cover.resize(kCellCount);
    for (int cell = 0; cell < kCellCount; ++cell) {
        if (materials[cell] == 0) continue;
        const int bottom = read_height(reader, tile.samples[cell].ground);
        const int top = read_height(reader, bottom);
        if (top < bottom) throw DecodeError("a tile's cover ends below its bottom");
        tile.cover[cell] = {static_cast<int16_t>(bottom), static_cast<int16_t>(top),
                            material_at(resolved, materials[cell]), shares.u8()};
    }
    if (!reader.at_end()) throw DecodeError("a tile's cover has surplus bytes");
}

void read_lamps(std::string_view bytes, const std::vector<uint8_t>& resolved, Tile& tile) {
    int last_cell = -1;
    for (ByteReader reader(bytes, "a tile's lamps"); !reader.at_end();) {
        const uint8_t cell = reader.u8(), material = material_at(resolved, reader.u8());
        if (cell <= std::exchange(last_cell, cell))
            throw DecodeError("a tile's lamps are out of order");
        const int y = read_height(reader, tile.samples[cell].ground);
        if (material != 0) tile.lamps.push_back({static_cast<int16_t>(y), cell, material});
    }
}

}  // namespace

Tile decode_pack_tile(TileKey key, uint32_t stamp, std::string_view deflated,
                      const Materials& materials) {
    const std::string bytes = zlib_decompress(deflated, kMaxPackTileBytes);
    ByteReader reader(bytes, "a tile");
    Tile tile{.key = key, .stamp = stamp};
    const uint8_t flags = reader.u8();
    tile.varies = flags & kVariesFlag;
    tile.error = reader.u16();

    std::array<std::optional<std::string_view>, kSectionCount> sections;
    while (!reader.at_end()) {
        const uint8_t type = reader.u8();
        const std::string_view section = reader.str();
        if (type < kSectionCount) sections[type] = section;
    }
    if (!sections[kMaterials] || !sections[kGround])
        throw DecodeError("a tile lacks its materials or its ground");
    const std::vector<uint8_t> resolved = read_materials(*sections[kMaterials], materials, tile);
    read_ground(*sections[kGround], resolved, tile);
    if (sections[kCover]) read_cover(*sections[kCover], resolved, tile);
    if (sections[kLamps]) read_lamps(*sections[kLamps], resolved, tile);
    tile.measure();
    // Its gaps are then known to be empty, and no coarser tile may fill them.
    if (flags & kIsAllFlag) tile.known_samples = kCellCount;
    return tile;
}

}  // namespace goanna::far
