#include "far/block_lod.h"

#include <algorithm>
#include <bit>

namespace goanna::far {
namespace {

/// Light falls by one for each node of water or shade, and a cave's mouth is dimmer than this.
constexpr int kSkyLight = 10;
constexpr size_t kMaxPalette = 256;

constexpr int cells_across(int level) {
    return kBlockSize >> level;
}

/// Where a level starts in a chain that begins at `finest`.
constexpr int level_offset(int finest, int level) {
    const auto cells = [](int at) { return cells_across(at) * cells_across(at); };
    return (cells(finest) - cells(level)) * 4 / 3;
}

int highest_layer(uint16_t mask) {
    return std::bit_width(mask) - 1;
}

/// The cell of `span` x `span` finer cells that starts at `first`, in rows of `stride`.
LodColumn merge_cells(const LodColumn* first, int span, int stride) {
    LodColumn merged = first[span / 2 * stride + span / 2];
    for (int z = 0; z < span; ++z) {
        for (int x = 0; x < span; ++x) {
            const LodColumn& cell = first[z * stride + x];
            if (std::bit_width(cell.any) > std::bit_width(merged.any)) merged.peak = cell.peak;
            merged.any |= cell.any;
            merged.full &= cell.full;
        }
    }
    return merged;
}

class Reducer {
public:
    Reducer(const world::Block& block, const mesh::Appearances& appearances)
        : block_(block), appearances_(appearances) {}

    BlockLod run() {
        std::array<LodColumn, kBlockSize * kBlockSize> cells;
        for (int z = 0; z < kBlockSize; ++z) {
            LodColumn* row = &cells[z * kBlockSize];
            scan_layers(z, row);
            for (int x = 0; x < kBlockSize; ++x) describe(x, z, row[x]);
        }
        if (palette_.empty()) palette_.emplace_back();
        return BlockLod::from_cells(0, cells, std::move(palette_));
    }

private:
    void scan_layers(int z, LodColumn* row) {
        uint16_t by_bulk[4][kBlockSize] = {}, lit[kBlockSize] = {};
        world::ContentId last = world::kAir;
        mesh::Bulk bulk = mesh::Bulk::none;
        for (int y = 0, i = world::Block::index(0, 0, z); y < kBlockSize; ++y) {
            for (int x = 0; x < kBlockSize; ++x, ++i) {
                if (block_.content[i] != last) bulk = appearances_.bulk(last = block_.content[i]);
                by_bulk[static_cast<int>(bulk)][x] |= 1 << y;
                lit[x] |= ((block_.param1[i] & 15) != 0) << y;
            }
        }
        for (int x = 0; x < kBlockSize; ++x) {
            LodColumn& cell = row[x];
            cell.solid = cell.any = cell.full = by_bulk[static_cast<int>(mesh::Bulk::opaque)][x];
            cell.foliage = by_bulk[static_cast<int>(mesh::Bulk::foliage)][x];
            cell.liquid = by_bulk[static_cast<int>(mesh::Bulk::liquid)][x];
            cell.lit = lit[x] & ~cell.solid;
        }
    }

    void describe(int x, int z, LodColumn& cell) {
        const auto node = [&](int y) { return world::Block::index(x, y, z); };
        int open_layer = 0;
        if (cell.solid != 0) {
            const int top = highest_layer(cell.solid);
            const int bottom = std::countr_zero(cell.solid);
            const int under = top >= 2 && (cell.solid >> (top - 2) & 1) ? top - 2 : top;
            open_layer = bottom + std::countr_one<uint16_t>(cell.solid >> bottom);
            cell.top = cell.peak = material(node(top));
            cell.under = material(node(under));
            cell.floor = material(node(open_layer - 1));
        }
        if (cell.foliage != 0) cell.leaves = material(node(highest_layer(cell.foliage)));
        if (cell.liquid != 0) cell.fluid = material(node(highest_layer(cell.liquid)));
        if (open_layer < kBlockSize) cell.light = block_.param1[node(open_layer)];
        cell.under_sky = (cell.lit >> 15) && (block_.param1[node(15)] & 15) >= kSkyLight;
    }

    uint8_t material(int node) {
        const uint32_t key = block_.content[node] << 8 | block_.param2[node];
        const auto found = std::ranges::find(keys_, key);
        if (found != keys_.end()) return found - keys_.begin();
        if (keys_.size() == kMaxPalette) return 0;
        keys_.push_back(key);
        palette_.push_back(appearances_.mean_colours(block_.content[node], block_.param2[node]));
        return keys_.size() - 1;
    }

    const world::Block& block_;
    const mesh::Appearances& appearances_;
    std::vector<uint32_t> keys_;
    std::vector<Material> palette_;
};

/// Plain rock, deep water and open air.
bool is_featureless(std::span<const LodColumn> cells) {
    const LodColumn& first = cells.front();
    return std::ranges::all_of(cells, [&](const LodColumn& cell) { return cell == first; });
}

}  // namespace

BlockLod BlockLod::from_cells(int level, std::span<const LodColumn> cells,
                              std::vector<Material> palette) {
    BlockLod lod{.finest = std::max(level, kFinestVoxelLevel), .palette = std::move(palette)};
    lod.palette.shrink_to_fit();
    if (is_featureless(cells)) {
        lod.columns = {cells.front()};
        return lod;
    }
    lod.columns.reserve(level_offset(lod.finest, kBlockLevel) + 1);
    const int stride = cells_across(level);
    for (int coarse = lod.finest; coarse <= kBlockLevel; ++coarse) {
        const int span = 1 << (coarse - level);
        for (int z = 0; z < stride; z += span) {
            for (int x = 0; x < stride; x += span) {
                lod.columns.push_back(merge_cells(&cells[z * stride + x], span, stride));
            }
        }
    }
    return lod;
}

const LodColumn& BlockLod::at(int level, int node_x, int node_z) const {
    if (columns.size() == 1) return columns.front();
    level = std::max(level, finest);
    return columns[level_offset(finest, level) + ((node_z & 15) >> level) * cells_across(level) +
                   ((node_x & 15) >> level)];
}

bool BlockLod::empty() const {
    return std::ranges::none_of(
        columns, [](const LodColumn& cell) { return cell.any | cell.foliage | cell.liquid; });
}

BlockLod BlockLod::coarsened(int level) const {
    if (level <= finest || columns.size() == 1) return *this;
    return {level, {columns.begin() + level_offset(finest, level), columns.end()}, palette};
}

size_t BlockLod::bytes() const {
    constexpr size_t kAllocatorOverhead = 48;
    return sizeof(*this) + kAllocatorOverhead + columns.size() * sizeof(LodColumn) +
           palette.size() * sizeof(Material);
}

BlockLod reduce_block(const world::Block& block, const mesh::Appearances& appearances) {
    return Reducer(block, appearances).run();
}

}  // namespace goanna::far
