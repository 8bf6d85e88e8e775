#include "scan/column_walk.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace goanna::scan {
namespace {

/// Anything thicker is ground, whatever lies beneath.
constexpr int kThickestRoof = 96;
constexpr int kLeastGap = 2, kWideLitGap = 8, kLeastDarkGap = 12;
/// Over land that is not generated, something this thin may be a platform.
constexpr int kThickestPlatform = 8;
constexpr int kThickestBough = 2, kTallestStorey = 8, kLowestCrown = 3, kBodyDepth = 3;

int index_of(int x, int y, int z) {
    return x + (y & (kEdge - 1)) * kEdge + z * kEdge * kEdge;
}

/// A stack's nodes by place, and their materials in the tile that is being made.
class Nodes {
public:
    Nodes(const Stack& stack, RealTile& tile) : tile_(tile) {
        for (const auto& [y, block] : stack) blocks_[y - kLowestBlock] = &block;
    }

    int material(int x, int y, int z) {
        const DiskBlock& block = *block_at(y);
        const int index = index_of(x, y, z);
        const DiskBlock::Node& node = block.palette[block.nodes[index]];
        entry_.assign(1, static_cast<char>(node.traits.is_tinted ? block.param2(index) : 0));
        return tile_.material(entry_.append(node.name));
    }

    /// A lamp's light is in both banks.
    bool is_daylit(int x, int y, int z) const {
        const DiskBlock* block = block_at(y);
        if (!block || x < 0 || x >= kEdge || z < 0 || z >= kEdge) return false;
        const uint8_t light = block->light(index_of(x, y, z));
        return block->is_air || (light & 15) > light >> 4;
    }

private:
    const DiskBlock* block_at(int y) const {
        const int slot = (y >> 4) - kLowestBlock;
        return slot >= 0 && slot < kStackBlocks ? blocks_[slot] : nullptr;
    }

    RealTile& tile_;
    std::array<const DiskBlock*, kStackBlocks> blocks_{};
    std::string entry_;
};

/// Nodes of one column. It is none without a material.
struct Run {
    int material = 0, top = 0, bottom = 0;

    explicit operator bool() const { return material != 0; }
};

/// Solid nodes with the small gaps between them. The last one is the ground.
struct Piece : Run {
    Run pool;
    int ceiling = 0, body = 0;
};

class Walk {
public:
    Walk(Nodes& nodes, int x, int z) : nodes_(nodes), x_(x), z_(z) {}

    bool done() const { return done_; }

    void take_block(const DiskBlock& block, int bottom) {
        const uint16_t* column = &block.nodes[index_of(x_, 0, z_)];
        const auto at = [&](ptrdiff_t y) { return column[y * kEdge]; };
        int high = kEdge - 1;
        for (int y = block.is_air ? -1 : kEdge - 2; y >= -1 && !done_; --y) {
            if (y >= 0 && at(y) == at(high)) continue;
            take(block.palette[at(high)].traits, bottom + high, bottom + y + 1);
            high = y;
        }
    }

    /// The next nodes are not generated.
    void lose_sight() {
        const bool is_thin = piece_.top - piece_.bottom < kThickestPlatform && !piece_.pool;
        if (piece_ &&
            (floats() || (!pool_ && piece_.top < piece_.ceiling &&
                          (is_thin || (open_ >= kLeastGap && is_daylit(piece_.bottom - 1)))))) {
            lift();
        }
        done_ = piece_ || pool_;
        if (!done_) ceiling_.reset();
        dust_ = false;
    }

    RealCell cell() const {
        const Surface seen = surface();
        const bool has_floor = seen.top != 0 || seen.liquid != 0;
        RealCell cell{.middle = seen, .corner = seen, .known = has_floor || roof_ ? kWhole : 0};
        const Run peak = roof_ || !piece_ ? roof_
                                          : Run{piece_.body != 0 ? piece_.body : piece_.material,
                                                piece_.top, kStands};
        cell.peak = peak.material;
        cell.peak_bottom = peak.bottom;
        cell.peak_top = peak.top;
        const bool on_roof = roof_ && crown_.top > roof_.top;
        const int soil = on_roof ? roof_.top : seen.ground;
        if (crown_ && (on_roof || has_floor) && crown_.top - soil >= kLowestCrown) {
            cell.leaves = crown_.material;
            cell.share = kWhole;
            cell.crown_bottom = std::clamp(crown_.bottom - soil, 1, kWhole);
            cell.crown_top = std::min(crown_.top - soil, kWhole);
        }
        cell.lamp = lamp_.material;
        cell.lamp_y = lamp_.top;
        return cell;
    }

private:
    int material(int y) const { return nodes_.material(x_, y, z_); }
    bool is_daylit(int y) const { return nodes_.is_daylit(x_, y, z_); }

    bool shows(int y) const {
        return !(piece_ || roof_) || is_daylit(y) || is_daylit(y + 1) || is_daylit(y - 1) ||
               nodes_.is_daylit(x_ - 1, y, z_) || nodes_.is_daylit(x_ + 1, y, z_) ||
               nodes_.is_daylit(x_, y, z_ - 1) || nodes_.is_daylit(x_, y, z_ + 1);
    }

    /// Daylight tells an arch from a cave. Where even the sky is dark, the map is unlit.
    bool floats() const {
        if (open_ < kLeastGap) return false;
        const bool is_lit = is_daylit(piece_.bottom - 1);
        return (is_lit && open_ >= kWideLitGap) ||
               (2 * open_ > piece_.top - piece_.bottom &&
                (is_lit || open_ >= kLeastDarkGap || !is_daylit(piece_.top + 1)));
    }

    /// A column has one roof: the highest, with the storeys under it.
    void lift() {
        const Piece piece = std::exchange(piece_, {});
        if (roof_) {
            if (roof_.bottom - piece.top <= kTallestStorey) roof_.bottom = piece.bottom;
        } else if (piece.pool) {
            roof_ = {piece.pool.material, piece.pool.top, piece.bottom};
        } else if (!(crown_ && crown_.top > piece.top &&
                     piece.top - piece.bottom < kThickestBough)) {
            roof_ = {piece.material, piece.top, piece.bottom};
        }
    }

    void take_solid(int high, int low) {
        if (piece_ && floats()) lift();
        if (!piece_)
            piece_ = {{material(dust_ ? high + 1 : high), high}, pool_, ceiling_.value_or(high)};
        const int body = piece_.top - kBodyDepth;
        if (body <= high && body >= low) piece_.body = material(body);
        piece_.bottom = low;
        open_ = 0;
        pool_ = {};
        done_ = piece_.top - low >= kThickestRoof || low < 0;
    }

    void take(Traits node, int high, int low) {
        if (node.kind == Kind::unknown) return lose_sight();
        const int ceiling = ceiling_.emplace(ceiling_.value_or(high));
        if (node.is_lamp && !lamp_ && !pool_ && shows(high)) lamp_ = {material(high), high};
        // A lamp on a roof must not lend a wide cell its colour.
        const bool is_ornament = node.is_lamp && high == low && !piece_;
        if ((node.kind == Kind::solid && !is_ornament) ||
            (node.kind == Kind::trunk && !crown_ && high < ceiling)) {
            take_solid(high, low);
        } else if (node.kind == Kind::liquid) {
            if (!pool_) pool_ = {material(high), high};
            pool_.bottom = low;
        } else {
            open_ += high - low + 1;
            if (node.kind == Kind::leaves && !crown_) crown_ = {material(high), high, low};
            if (node.kind == Kind::leaves && !piece_ && !roof_) crown_.bottom = low;
        }
        dust_ = node.kind == Kind::dust;
    }

    Surface surface() const {
        const Run pool = piece_ ? piece_.pool : pool_;
        Surface seen{.top = piece_.material,
                     .ground = piece_.top,
                     .liquid = pool.material,
                     .water = pool.top,
                     .ceiling = piece_.ceiling,
                     .roof = roof_.material,
                     .roof_bottom = roof_.bottom,
                     .roof_top = roof_.top};
        if (pool && !piece_) {
            seen.ground = pool.bottom - 1;
            seen.ceiling = ceiling_.value_or(0);
        }
        return seen;
    }

    Nodes& nodes_;
    int x_, z_;
    bool done_ = false, dust_ = false;
    std::optional<int> ceiling_;
    Piece piece_;
    Run roof_, crown_, lamp_;
    // Of the gap since the last solid node.
    Run pool_;
    int open_ = 0;
};

}  // namespace

RealTile reduce_stack(const Stack& stack) {
    RealTile tile;
    Nodes nodes(stack, tile);
    int deepest = kHighestBlock;
    for (int cell = 0; cell < kTileCells; ++cell) {
        Walk walk(nodes, cell % kEdge, cell / kEdge);
        for (auto block = stack.rbegin(); block != stack.rend() && !walk.done();) {
            const int y = block->first;
            deepest = std::min(deepest, y);
            walk.take_block(block->second, y * kEdge);
            const bool at_gap = ++block == stack.rend() ? y > kLowestBlock : block->first < y - 1;
            if (at_gap && !walk.done()) walk.lose_sight();
        }
        tile.cells[cell] = walk.cell();
    }
    for (const auto& [y, block] : stack)
        tile.states[y - kLowestBlock] = y < deepest ? kBuried : block.is_air ? kAir : kFilled;
    return tile;
}

}  // namespace goanna::scan
