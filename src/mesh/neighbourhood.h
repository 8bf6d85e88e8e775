#pragma once

#include <array>
#include <bit>
#include <cstring>

#include "mesh/block_mesher.h"
#include "mesh/orientation.h"

namespace goanna::mesh {

/// A block's nodes with one more layer all round, laid out for meshing. A *cell* is an index into
/// it; coordinates run from -1 to 16. What is absent reads as `ignore`.
class Neighbourhood {
public:
    static constexpr int kSide = kBlockSize + 2;
    static constexpr int kCells = kSide * kSide * kSide;
    /// The step from a cell to the next along each axis.
    static constexpr int kStrides[3] = {1, kSide, kSide* kSide};

    Neighbourhood(const Around& around, const Appearances& appearances);

    static constexpr int cell(const Point& node) {
        return node[0] + 1 + (node[1] + 1) * kStrides[1] + (node[2] + 1) * kStrides[2];
    }
    static constexpr int step(Face face) {
        const int stride = kStrides[kAxes[face].normal];
        return is_positive(face) ? stride : -stride;
    }

    const Appearances& appearances() const { return appearances_; }
    world::ContentId content(int cell) const { return content_[cell]; }
    const NodeLook& look(int cell) const { return appearances_.look(content_[cell]); }
    uint8_t param2(int cell) const { return param2_[cell]; }
    /// Whether the node has any of these Traits flags.
    bool is(int cell, int flags) const { return (flags_[cell] & flags) != 0; }
    int light_source(int cell) const { return appearances_.traits[content_[cell]].light_source; }
    /// From 0 to 15, as stored, or 0 where the node stores none.
    int day_light(int cell) const {
        return is(cell, Traits::kStoresLight) ? param1_[cell] & 15 : 0;
    }
    int night_light(int cell) const {
        return is(cell, Traits::kStoresLight) ? param1_[cell] >> 4 : 0;
    }

    /// Bit x is set if the node x steps east of `first` has any of these flags, for x below 16.
    uint32_t row(int first, int flags) const {
        return eight(first, flags) | eight(first + 8, flags) << 8;
    }

    /// Whether any node here, in the block or around it, has one of these flags.
    bool holds(int flags) const { return (flags_present_ & flags) != 0; }

private:
    uint32_t eight(int first, int flags) const {
        static_assert(std::endian::native == std::endian::little);
        constexpr uint64_t kEachByte = 0x0101010101010101;
        constexpr uint64_t kGatherLowBits = 0x0102040810204080;
        uint64_t bytes = 0;
        std::memcpy(&bytes, &flags_[first], sizeof bytes);
        // No flag is the top bit, so adding 127 carries into it from any byte that is not zero.
        const uint64_t any = ((bytes & flags * kEachByte) + 127 * kEachByte) >> 7 & kEachByte;
        return any * kGatherLowBits >> 56;
    }

    template <int count>
    void copy(const world::Block* block, int from, int to);

    const Appearances& appearances_;
    std::array<world::ContentId, kCells> content_;
    std::array<uint8_t, kCells> param1_, param2_, flags_;
    uint8_t flags_present_ = 0;
};

/// Calls `visit(node)` for each node of the block whose bit is set in `rows(first cell of its
/// row)`.
template <typename Rows, typename Visit>
void for_each_node(Rows rows, Visit visit) {
    for (int z = 0; z < kBlockSize; ++z) {
        for (int y = 0; y < kBlockSize; ++y) {
            for (uint32_t bits = rows(Neighbourhood::cell({0, y, z})); bits; bits &= bits - 1) {
                visit(Point{std::countr_zero(bits), y, z});
            }
        }
    }
}

}  // namespace goanna::mesh
