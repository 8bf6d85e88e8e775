#include "mesh/neighbourhood.h"

#include <algorithm>

namespace goanna::mesh {

template <int count>
void Neighbourhood::copy(const world::Block* block, int from, int to) {
    if (block == nullptr) {
        std::fill_n(&content_[to], count, world::kIgnore);
        std::fill_n(&param1_[to], count, 0);
        std::fill_n(&param2_[to], count, 0);
        return;
    }
    std::memcpy(&content_[to], &block->content[from], count * sizeof(world::ContentId));
    std::memcpy(&param1_[to], &block->param1[from], count);
    std::memcpy(&param2_[to], &block->param2[from], count);
}

Neighbourhood::Neighbourhood(const Around& around, const Appearances& appearances)
    : appearances_(appearances) {
    constexpr int kLast = kBlockSize - 1;
    for (int z = -1; z <= kBlockSize; ++z) {
        for (int y = -1; y <= kBlockSize; ++y) {
            const int middle = around_index(0, floor_div(y, kBlockSize), floor_div(z, kBlockSize));
            const int from = world::Block::index(0, y & kLast, z & kLast);
            const int to = cell({0, y, z});
            copy<1>(around[middle - 1], from + kLast, to - 1);
            copy<kBlockSize>(around[middle], from, to);
            copy<1>(around[middle + 1], from, to + kBlockSize);
        }
    }

    const Traits* traits = appearances.traits.data();
    uint8_t present = 0;
    for (int i = 0; i < kCells; ++i) {
        const uint8_t flags = traits[content_[i]].flags;
        flags_[i] = flags;
        present |= flags;
    }
    flags_present_ = present;
}

}  // namespace goanna::mesh
