#include "far/summary_cells.h"

#include <algorithm>
#include <bit>

namespace goanna::far {
namespace {

constexpr int kSkyLight = 10;
constexpr int kTopCell = kSummaryCell - 1;
/// One node makes a cell solid, so the ground's top cell is taken to be half full.
constexpr int kExposedLayers = kSummaryCell / 2;
/// The two ends class a few nodes differently, so a block may differ in fewer cells than this.
constexpr int kContradictingCells = 3;

/// The lowest `count` layers of the cell at height `y`.
uint16_t layers(int y, int count) {
    return ((1 << count) - 1) << y * kSummaryCell;
}

bool is_one_run(uint16_t mask) {
    return std::has_single_bit((mask >> std::countr_zero(mask)) + 1U);
}

int cell_at(int x, int y, int z) {
    return Record::cell(x % kSummaryCell, y % kSummaryCell, z % kSummaryCell);
}

}  // namespace

/// Turns one record into columns.
class SummaryCells::BlockReader {
public:
    BlockReader(const SummaryCells& cells, int index)
        : cells_(cells),
          record_(cells.summary_.record(index)),
          corner_((cells.summary_.block(index) - cells.summary_.block(0)) * kSummaryCell) {
        for (int cell = 0; cell < Record::kCellsInBlock; ++cell) {
            int& shore = shores_[cell / kSummaryCell % kSummaryCell];
            shore = std::max(shore, depth(cell));
        }
    }

    BlockLod read() {
        std::array<LodColumn, kSummaryCell * kSummaryCell> columns;
        for (size_t i = 0; i < columns.size(); ++i) {
            columns[i] = column(i % kSummaryCell, i / kSummaryCell);
        }
        if (palette_.empty()) palette_.emplace_back();
        return BlockLod::from_cells(kSummaryLevel, columns, std::move(palette_));
    }

private:
    int depth(int cell) const {
        const Fill liquid = cells_.fills_[record_.liquid()];
        return liquid == Fill::none || liquid == Fill::unknown ? 0 : record_.depth(cell);
    }

    LodColumn column(int x, int z) {
        LodColumn column;
        uint16_t unknown = 0;
        for (int y = 0; y < kSummaryCell; ++y) {
            const int cell = Record::cell(x, y, z);
            const Fill fill = cells_.fill(record_, cell);
            if (fill == Fill::opaque) add_ground(column, x, y, z);
            if (fill == Fill::unknown) unknown |= layers(y, kSummaryCell);
            column.liquid |= layers(y, depth(cell));
            if (fill == Fill::foliage) {
                column.foliage |= layers(y, kSummaryCell) & ~column.liquid;
                column.leaves = material(record_.solid(cell));
            }
        }
        column.liquid &= ~column.solid;
        if (column.liquid != 0) column.fluid = material(record_.liquid());
        column.any = column.full = column.solid;
        // Ground that is lowered within the top cell may really fill a block that has no light.
        const bool lowered =
            (column.solid >> (kTopCell * kSummaryCell) & 1) && !(column.solid >> 15);
        const Record lamp = lowered && record_.day() == 0
                                ? cells_.record_at(corner_.x, corner_.y + kSummaryCell, corner_.z)
                                : record_;
        if (lamp.day() > 0) column.lit = ~(column.solid | unknown);
        if (column.solid != UINT16_MAX) column.light = lamp.day() | lamp.night() << 4;
        const int roof = cells_.roofs_[(corner_.z + z) * kEdge + corner_.x + x];
        column.under_sky = !record_.is_shell() && (column.lit >> 15) &&
                           record_.day() >= kSkyLight && roof <= corner_.y + kTopCell;
        return column;
    }

    /// Cells come from the bottom up.
    void add_ground(LodColumn& column, int x, int y, int z) {
        const bool rests = y > 0 && (column.solid >> (y * kSummaryCell - 1) & 1);
        const bool is_lowest_run = column.solid == 0 || (rests && is_one_run(column.solid));
        const uint8_t top = material(record_.solid(Record::cell(x, y, z)));
        const int height = ground_layers(x, y, z);
        column.under = rests && height <= kExposedLayers ? column.top : top;
        column.top = column.peak = top;
        if (is_lowest_run) column.floor = top;
        column.solid |= layers(y, height);
    }

    int ground_layers(int x, int y, int z) const {
        const Vec3i up = corner_ + Vec3i{x, y + 1, z};
        const int wet = depth(Record::cell(x, y, z));
        if (up.y == kEdge) return kSummaryCell;
        const Record above = cells_.record_at(up.x, up.y, up.z);
        const int cell_above = cell_at(up.x, up.y, up.z);
        const Fill fill = cells_.fill(above, cell_above);
        if (fill == Fill::opaque || fill == Fill::unknown) return kSummaryCell;
        if (wet > 0) return std::clamp(wet - 1, 1, kExposedLayers);
        if (above.depth(cell_above) > 0) return kSummaryCell;
        // Dry land is no lower than the water beside it.
        return std::max(kExposedLayers, shores_[y]);
    }

    uint8_t material(uint8_t name) {
        if (slots_[name] == 0) {
            palette_.push_back(cells_.materials_[name]);
            slots_[name] = palette_.size();
        }
        return slots_[name] - 1;
    }

    const SummaryCells& cells_;
    Record record_;
    /// In cells from the area's corner.
    Vec3i corner_;
    /// The deepest liquid in each layer of cells.
    std::array<int, kSummaryCell> shores_{};
    std::array<uint8_t, 256> slots_{};
    std::vector<Material> palette_;
};

SummaryCells::SummaryCells(const Summary& summary, const Materials& materials) : summary_(summary) {
    fills_.fill(Fill::unknown);
    fills_[0] = Fill::none;
    for (size_t i = 0; i < summary.names().size(); ++i) {
        const std::optional<world::ContentId> id = materials.defs->find(summary.names()[i]);
        if (!id || *id == world::kIgnore) continue;
        const bool is_foliage = materials.appearances->bulk(*id) == mesh::Bulk::foliage;
        fills_[i + 1] = *id == world::kAir ? Fill::none : is_foliage ? Fill::foliage : Fill::opaque;
        materials_[i + 1] = materials.appearances->mean_colours(*id, 0);
    }
    for (int i = 0; i < kEdge * kEdge; ++i) {
        const int x = i % kEdge, z = i / kEdge;
        int y = kEdge - 1;
        while (y >= 0 && fill(record_at(x, y, z), cell_at(x, y, z)) != Fill::opaque) --y;
        roofs_[i] = static_cast<int16_t>(y);
    }
}

SummaryCells::Fill SummaryCells::fill(Record record, int cell) const {
    if (!record.has_data()) return Fill::unknown;
    const Fill found = fills_[record.solid(cell)];
    // Whatever a shell is made of is the ground.
    return found == Fill::foliage && record.is_shell() ? Fill::opaque : found;
}

Record SummaryCells::record_at(int x, int y, int z) const {
    return summary_.record(record_index({x / kSummaryCell, y / kSummaryCell, z / kSummaryCell}));
}

Outline SummaryCells::outline() const {
    Outline outline;
    for (int index = 0; index < kAreaBlocks; ++index) {
        const Record record = summary_.record(index);
        outline.generated += record.has_data();
        outline.complete += record.is_complete();
        outline.has_real |= record.has_data() && !record.is_shell();
    }
    if (outline.generated == 0) return outline;
    for (int i = 0; i < kEdge * kEdge; ++i) trace_column(i % kEdge, i / kEdge, outline);
    return outline;
}

void SummaryCells::trace_column(int x, int z, Outline& outline) const {
    const auto is_filled = [&](int y) {
        const Record record = record_at(x, y, z);
        const Fill found = fill(record, cell_at(x, y, z));
        return found == Fill::opaque || found == Fill::foliage ||
               record.depth(cell_at(x, y, z)) > 0;
    };
    const Record lowest = record_at(x, 0, z);
    outline.continues[kUp] |= is_filled(kEdge - 1);
    // A shell is hollow, so its land goes on only where it touches the floor.
    outline.continues[kDown] |=
        lowest.is_shell() ? is_filled(0) : lowest.has_data() && roofs_[z * kEdge + x] < 0;

    int y = kEdge - 1;
    while (y >= 0 && !is_filled(y)) --y;
    if (y < 0) return;
    const Record highest = record_at(x, y, z);
    const bool is_open = y < kEdge - 1 && record_at(x, y + 1, z).day() > 0;
    if (!is_open && !highest.is_shell()) return;
    outline.has_surface = true;
    outline.continues[kWest] |= x == 0;
    outline.continues[kEast] |= x == kEdge - 1;
    outline.continues[kSouth] |= z == 0;
    outline.continues[kNorth] |= z == kEdge - 1;
}

std::optional<BlockLod> SummaryCells::lod(int index) const {
    const Record record = summary_.record(index);
    bool says_something = false;
    for (int cell = 0; cell < Record::kCellsInBlock && !says_something; ++cell) {
        const Fill found = fill(record, cell);
        says_something = record.is_shell() ? found == Fill::opaque || record.depth(cell) > 0
                                           : found != Fill::unknown;
    }
    if (!says_something) return std::nullopt;
    return BlockReader(*this, index).read();
}

bool SummaryCells::contradicts(int index, const BlockLod& stored) const {
    const Record record = summary_.record(index);
    if (!record.is_complete() || record.is_shell()) return false;
    const int level = std::max(stored.finest, kSummaryLevel);
    const int span = 1 << (level - kSummaryLevel);

    // Cells of the record are gathered into the stored block's, where those are wider.
    uint64_t opaque = 0, filled = 0, wet = 0, compared = 0;
    for (int cell = 0; cell < Record::kCellsInBlock; ++cell) {
        const int x = cell % 4, y = cell / 4 % 4, z = cell / 16;
        const uint64_t bit = uint64_t{1} << Record::cell(x / span * span, y, z / span * span);
        compared |= bit;
        if (fill(record, cell) == Fill::opaque) opaque |= bit;
        if (fill(record, cell) != Fill::none) filled |= bit;
        if (record.depth(cell) > 0) wet |= bit;
    }
    int differences = 0;
    for (; compared != 0; compared &= compared - 1) {
        const int cell = std::countr_zero(compared);
        const LodColumn& column =
            stored.at(level, cell % 4 * kSummaryCell, cell / 16 * kSummaryCell);
        const uint16_t height = layers(cell / 4 % 4, kSummaryCell);
        const bool was_filled = (column.any | column.foliage) & height;
        const bool drained = (column.liquid & height) == height && !(wet >> cell & 1);
        differences += was_filled ? !(filled >> cell & 1) : drained || (opaque >> cell & 1);
    }
    return differences >= (filled == 0 ? 1 : kContradictingCells);
}

}  // namespace goanna::far
