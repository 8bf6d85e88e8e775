#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "far/view.h"

namespace goanna::far {

/// Added to X and Z, so that the whole world fits 16 bits.
constexpr int kQuadOrigin = 32768;

/// One axis-aligned rectangle in 16 bytes. The vertex shader makes its corners, and since it holds
/// its own place in the world, any number of patches draw in one call.
struct Quad {
    /// The lowest corner.
    uint16_t x = 0, z = 0;
    int16_t y = 0;
    /// Along Z if the quad is horizontal, else along Y.
    uint16_t depth = 0;
    /// Along X, or along Z if it faces east or west: the low four bits plus one, shifted left by
    /// the high four.
    uint8_t run = 0;
    /// A Face in the low three bits, then one bit if it comes from voxels, then the patch's level.
    uint8_t shape = 0;
    /// The true surface's normal, times 127. Water has instead its opacity, and whether it is
    /// too deep for its bed to show.
    int8_t normal_x = 0, normal_z = 0;
    uint8_t red = 0, green = 0, blue = 0;
    /// Day in the low four bits, night in the high four.
    uint8_t light = 0;

    int face() const { return shape & 7; }
    int length() const { return ((run & 15) + 1) << (run >> 4); }
    friend bool operator==(const Quad&, const Quad&) = default;
};
static_assert(sizeof(Quad) == 16);

/// Land has a group for each Face, so that those turned away from the eye are skipped whole.
constexpr int kWaterGroup = 6;
/// Its quads have this as their face, and are drawn as points of light.
constexpr int kLightGroup = 7;
constexpr int kGroupCount = 8;

/// The height below which each of a patch's squares is all rock. X runs fastest.
constexpr int kRockSquaresAcross = 8;
using RockTops = std::array<int16_t, size_t{kRockSquaresAcross} * kRockSquaresAcross>;

struct PatchMesh {
    std::vector<Quad> quads;
    /// Where each group ends in `quads`.
    std::array<uint32_t, kGroupCount> group_ends{};
    Box bounds{};
    RockTops rock_tops{};
};

}  // namespace goanna::far
