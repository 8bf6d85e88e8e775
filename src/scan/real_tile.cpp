#include "scan/real_tile.h"

#include <algorithm>

#include "base/bytes.h"
#include "base/error.h"

namespace goanna::scan {
namespace {

constexpr size_t kMaxMaterials = 255, kMaxMaterialBytes = 8192;

enum class Type { material, byte, height };

/// Calls `visit(type, field)` in stored order, where `field(cell)` is a reference into a cell.
template <typename Visit>
void each_field(Visit visit) {
    constexpr std::pair<Type, int Surface::*> kOfSurface[] = {
        {Type::material, &Surface::top},       {Type::height, &Surface::ground},
        {Type::material, &Surface::liquid},    {Type::height, &Surface::water},
        {Type::height, &Surface::ceiling},     {Type::material, &Surface::roof},
        {Type::height, &Surface::roof_bottom}, {Type::height, &Surface::roof_top}};
    constexpr std::pair<Type, int RealCell::*> kOfCell[] = {
        {Type::material, &RealCell::peak},     {Type::height, &RealCell::peak_bottom},
        {Type::height, &RealCell::peak_top},   {Type::byte, &RealCell::peak_x},
        {Type::byte, &RealCell::peak_z},       {Type::byte, &RealCell::known},
        {Type::material, &RealCell::leaves},   {Type::byte, &RealCell::share},
        {Type::byte, &RealCell::crown_bottom}, {Type::byte, &RealCell::crown_top},
        {Type::material, &RealCell::lamp},     {Type::height, &RealCell::lamp_y}};
    for (const auto part : {&RealCell::middle, &RealCell::corner}) {
        for (const auto& field : kOfSurface)
            visit(
                field.first, [&](auto& cell) -> auto& { return cell.*part.*field.second; });
    }
    for (const auto& field : kOfCell)
        visit(
            field.first, [&](auto& cell) -> auto& { return cell.*field.second; });
}

/// The highest thing reaches down through all that touches it, so a roof keeps its walls.
void add_peak(RealCell& whole, const RealTile& tile, int width) {
    int best = -1;
    for (int i = 0; i < kTileCells; ++i) {
        const RealCell& cell = tile.cells[i];
        if (cell.peak != 0 && (best < 0 || cell.peak_top > tile.cells[best].peak_top)) best = i;
    }
    if (best < 0) return;
    const RealCell& highest = tile.cells[best];
    whole.peak = highest.peak;
    whole.peak_bottom = highest.peak_bottom;
    whole.peak_top = highest.peak_top;
    whole.peak_x = best % kTileEdge * width + highest.peak_x;
    whole.peak_z = best / kTileEdge * width + highest.peak_z;
    for (int before = kStands; whole.peak_bottom != before && whole.peak_bottom != kStands;) {
        before = whole.peak_bottom;
        for (const RealCell& cell : tile.cells) {
            if (cell.peak == 0 || cell.peak_top < whole.peak_bottom - 1 ||
                cell.peak_bottom >= whole.peak_bottom) {
                continue;
            }
            whole.peak_bottom = cell.peak_bottom;
            if (cell.peak_bottom == kStands) whole.peak = cell.peak;
        }
    }
}

int rounded(int64_t sum, int64_t count) {
    return static_cast<int>((2 * sum + count) / (2 * count));
}

void add_crowns(RealCell& whole, const RealTile& tile) {
    int64_t known = 0, covered = 0, bottom = 0, top = 0;
    std::vector<int64_t> votes(tile.palette.size() + 1);
    int most = 0;
    for (const RealCell& cell : tile.cells) {
        const int64_t weight = int64_t{cell.known} * cell.share;
        known += cell.known;
        covered += weight;
        bottom += weight * cell.crown_bottom;
        top += weight * cell.crown_top;
        votes[cell.leaves] += weight;
        if (votes[cell.leaves] > votes[most]) most = cell.leaves;
    }
    whole.known = rounded(known, kTileCells);
    whole.share = whole.known > 0 ? rounded(covered, known) : 0;
    if (whole.share == 0) return;
    whole.leaves = most;
    whole.crown_bottom = rounded(bottom, covered);
    whole.crown_top = rounded(top, covered);
}

void add_lamp(RealCell& whole, const RealTile& tile) {
    for (const RealCell& cell : tile.cells) {
        if (cell.lamp == 0 || (whole.lamp != 0 && cell.lamp_y <= whole.lamp_y)) continue;
        whole.lamp = cell.lamp;
        whole.lamp_y = cell.lamp_y;
    }
}

/// Numbers materials as they are first stored. Past a limit, the first stands in.
class StoredPalette {
public:
    explicit StoredPalette(const std::vector<std::string>& palette)
        : palette_(palette), numbers_(palette.size() + 1) {}

    int number_of(int material) {
        if (material == 0 || numbers_[material] != 0) return numbers_[material];
        const std::string& entry = palette_[material - 1];
        if (count_ == kMaxMaterials || bytes_.size() + entry.size() >= kMaxMaterialBytes) return 1;
        bytes_.append(entry).push_back('\0');
        return numbers_[material] = static_cast<int>(++count_);
    }
    const std::string& bytes() const { return bytes_; }

private:
    const std::vector<std::string>& palette_;
    std::vector<int> numbers_;
    size_t count_ = 0;
    std::string bytes_;
};

}  // namespace

int RealTile::material(std::string_view entry) {
    const auto index = std::ranges::find(palette, entry) - palette.begin();
    if (index == std::ssize(palette)) palette.emplace_back(entry);
    return static_cast<int>(index) + 1;
}

void RealTile::set_cell(int index, const RealTile& finer, int level) {
    RealCell& whole = cells[index] = {.middle = finer.cells[kTileEdge / 2 * (kTileEdge + 1)].corner,
                                      .corner = finer.cells[0].corner};
    add_peak(whole, finer, 1 << level);
    add_crowns(whole, finer);
    add_lamp(whole, finer);
    each_field([&](Type type, const auto& field) {
        int& value = field(whole);
        if (type == Type::material && value != 0) value = material(finer.palette[value - 1]);
    });
}

std::string RealTile::encode() const {
    std::string bytes = states;
    StoredPalette stored(palette);
    each_field([&](Type type, const auto& field) {
        std::array<char, kTileCells> high{}, low{};
        for (int i = 0; i < kTileCells; ++i) {
            const int value =
                type == Type::material ? stored.number_of(field(cells[i])) : field(cells[i]);
            high[i] = static_cast<char>(value >> 8);
            low[i] = static_cast<char>(value);
        }
        if (type == Type::height) bytes.append(high.data(), high.size());
        bytes.append(low.data(), low.size());
    });
    return bytes + stored.bytes();
}

RealTile RealTile::decode(std::string_view bytes) {
    ByteReader reader(bytes, "a stored tile");
    RealTile tile{.states = std::string(reader.bytes(kStackBlocks))};
    int last_material = 0;
    each_field([&](Type type, const auto& field) {
        const std::string_view high = reader.bytes(type == Type::height ? kTileCells : 0);
        const std::string_view low = reader.bytes(kTileCells);
        for (int i = 0; i < kTileCells; ++i) {
            const int value = field(tile.cells[i]) =
                (high.empty() ? 0 : static_cast<int8_t>(high[i]) * 256) +
                static_cast<uint8_t>(low[i]);
            if (type == Type::material) last_material = std::max(last_material, value);
        }
    });
    for (std::string_view rest = reader.rest(); !rest.empty();) {
        const size_t end = rest.find('\0', 1);
        if (end == std::string_view::npos) throw DecodeError("a stored material has no end");
        tile.palette.emplace_back(rest.substr(0, end));
        rest.remove_prefix(end + 1);
    }
    if (last_material > std::ssize(tile.palette))
        throw DecodeError("a stored tile lacks its material {}", last_material);
    return tile;
}

}  // namespace goanna::scan
