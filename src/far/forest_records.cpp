#include "far/forest_records.h"

#include <numeric>

#include "base/bytes.h"
#include "base/error.h"

namespace goanna::far {
namespace {

constexpr int kTallestRecord = 128;
/// Cover is measured on this many parts along a cell's edge, so that stacked records count once.
constexpr int kParts = 4;

struct Record {
    int x, z, bottom, top;
    uint8_t name, param2;
    int size, share;
};

struct Crown {
    std::optional<Record> highest;
    int bottom = INT16_MAX;
    std::array<int, size_t{kParts} * kParts> shares{};
};

Record read_record(ByteReader& reader, TileKey key, size_t names) {
    const Record r{reader.u16(), reader.u16(), reader.s16(), reader.s16(),
                   reader.u8(),  reader.u8(),  reader.u8(),  reader.u8()};
    if (r.name == 0 || r.name > names)
        throw DecodeError("a forest uses material {} of {}", r.name, names);
    if (r.top <= r.bottom || r.top - r.bottom > kTallestRecord)
        throw DecodeError("a forest's record is {} nodes tall", r.top - r.bottom);
    if (r.size == 0 || key.step() % r.size != 0 || r.x % r.size != 0 || r.z % r.size != 0 ||
        std::max(r.x, r.z) >= key.width()) {
        throw DecodeError("a forest's record of size {} cannot lie at {}, {}", r.size, r.x, r.z);
    }
    return r;
}

void add_share(Crown& crown, const Record& record, int step) {
    const int part = step / kParts, across = std::max(record.size / part, 1);
    const int side = std::min(record.size, part);
    const int first = record.z % step / part * kParts + record.x % step / part;
    for (int i = 0; i < across * across; ++i) {
        int& share = crown.shares[first + i / across * kParts + i % across];
        share = std::min(share + record.share * side * side / (part * part), Cover::kWholeShare);
    }
}

}  // namespace

void read_forest(std::string_view records, std::span<const std::string_view> names,
                 const Materials& materials, Tile& tile) {
    if (records.empty()) return;
    std::vector<Crown> crowns(kCellCount);
    const auto each_record = [&](const auto& visit) {
        for (ByteReader reader(records, "a forest"); !reader.at_end();) {
            const Record record = read_record(reader, tile.key, names.size());
            visit(record, crowns[tile.key.cell_at(record.x, record.z)]);
        }
    };
    each_record([&](const Record& record, Crown& crown) {
        if (!crown.highest || record.top > crown.highest->top) crown.highest = record;
        add_share(crown, record, tile.key.step());
    });
    // Trunks would pull a crown down to the ground.
    each_record([](const Record& record, Crown& crown) {
        if (record.name == crown.highest->name)
            crown.bottom = std::min(crown.bottom, record.bottom);
    });

    tile.cover.resize(kCellCount);
    std::map<std::pair<uint8_t, uint8_t>, uint8_t> resolved;
    for (int cell = 0; cell < kCellCount; ++cell) {
        const auto& [highest, bottom, shares] = crowns[cell];
        if (!highest) continue;
        const auto [entry, is_new] = resolved.try_emplace({highest->name, highest->param2});
        if (is_new)
            entry->second =
                tile.add_material(materials.find(names[highest->name - 1], highest->param2));
        const int share = std::reduce(shares.begin(), shares.end()) / (kParts * kParts);
        tile.cover[cell] = {static_cast<int16_t>(bottom), static_cast<int16_t>(highest->top - 1),
                            entry->second, static_cast<uint8_t>(std::max(share, 1))};
    }
}

}  // namespace goanna::far
