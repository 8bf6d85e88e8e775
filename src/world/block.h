#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "base/coords.h"

namespace goanna::world {

using ContentId = uint16_t;
constexpr ContentId kUnknown = 125;
constexpr ContentId kAir = 126;
constexpr ContentId kIgnore = 127;

constexpr int kBlockVolume = kBlockSize * kBlockSize * kBlockSize;

/// 16 x 16 x 16 nodes. Once shared it is never changed: an edit replaces it with a copy.
struct Block {
    std::array<ContentId, kBlockVolume> content;
    /// Light, where the node stores it: by day in the low four bits, by night in the high four.
    std::array<uint8_t, kBlockVolume> param1;
    std::array<uint8_t, kBlockVolume> param2;

    static constexpr int index(int x, int y, int z) { return z * 256 + y * 16 + x; }
    friend bool operator==(const Block&, const Block&) = default;
};

using BlockPtr = std::shared_ptr<const Block>;

}  // namespace goanna::world
