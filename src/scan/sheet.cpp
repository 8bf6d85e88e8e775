#include "scan/sheet.h"

#include <algorithm>

#include "base/bytes.h"
#include "base/compress.h"
#include "base/error.h"
#include "base/files.h"
#include "base/text.h"

namespace goanna::scan {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kHeader = "GRM\1";

uint64_t fingerprint_of(const Sheet& sheet, uint64_t source) {
    for (const std::string& tile : sheet.tiles)
        source = source * 31 + std::hash<std::string>()(tile);
    return source;
}

}  // namespace

fs::path SheetKey::path(const fs::path& folder) const {
    return folder / fmt::format("{}/{}_{}", level, x, z);
}

std::optional<RealTile> Sheet::tile(int slot) const {
    if (tiles[slot].empty()) return std::nullopt;
    try {
        return RealTile::decode(zlib_decompress(tiles[slot], kMaxRealTileBytes));
    } catch (const DecodeError&) {
        return std::nullopt;
    }
}

void Sheet::set_tile(int slot, const RealTile& tile) {
    tiles[slot] = zlib_compress(tile.encode());
}

void Sheet::set_source(uint64_t source) {
    fingerprint = fingerprint_of(*this, source);
}

bool Sheet::is_made_from(uint64_t source) const {
    return fingerprint == fingerprint_of(*this, source);
}

std::string Sheet::encode() const {
    ByteWriter writer;
    writer.bytes(kHeader).u64(fingerprint);
    for (const std::string& each : tiles) writer.str(each);
    return writer.take();
}

Sheet Sheet::load(const fs::path& path) {
    if (!fs::exists(path)) return {};
    try {
        const std::string bytes = read_file(path, kMaxSheetBytes);
        ByteReader reader(bytes);
        if (reader.bytes(kHeader.size()) != kHeader) return {};
        Sheet sheet{.fingerprint = reader.u64()};
        for (std::string& each : sheet.tiles) each = reader.str();
        return sheet;
    } catch (const Error&) {
        return {};
    }
}

std::vector<SheetKey> stored_sheets(const fs::path& folder, int level) {
    std::vector<SheetKey> keys;
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(folder / std::to_string(level), absent)) {
        const std::string name = entry.path().filename().string();
        const auto parts = split(name, '_');
        const auto x = parse_number<int16_t>(parts.front()),
                   z = parse_number<int16_t>(parts.back());
        if (parts.size() == 2 && x && z) keys.push_back({level, *x, *z});
    }
    std::ranges::sort(keys);
    return keys;
}

}  // namespace goanna::scan
