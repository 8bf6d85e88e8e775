#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace goanna::scan {

// The stored form is described in doc/real-map.md, and shared with mods/tdl_far/real/tile.lua.

constexpr int kTileEdge = 16;
constexpr int kTileCells = kTileEdge * kTileEdge;
/// The mapblocks' heights that the real map covers.
constexpr int kLowestBlock = -16, kHighestBlock = 255;
constexpr int kStackBlocks = kHighestBlock - kLowestBlock + 1;
/// The bottom of a peak that stands on the ground.
constexpr int kStands = -32768;
constexpr int kWhole = 255;
constexpr size_t kMaxRealTileBytes = 32 << 10;

enum BlockState : char { kAbsent = '-', kAir = 'a', kFilled = 'f', kBuried = 'b' };

/// One column of nodes. Materials count from 1 in the tile's palette; 0 is none.
struct Surface {
    int top = 0, ground = 0, liquid = 0, water = 0;
    /// The top of the generated land that the ground is in.
    int ceiling = 0;
    int roof = 0, roof_bottom = 0, roof_top = 0;
};

struct RealCell {
    /// The column that a tile's sample lies on, and the first, which is a larger cell's middle.
    Surface middle, corner;
    int peak = 0, peak_bottom = 0, peak_top = 0, peak_x = 0, peak_z = 0;
    /// 255ths of the cell that are generated, and of those that are under crowns.
    int known = 0, share = 0;
    /// Heights are over the ground.
    int leaves = 0, crown_bottom = 0, crown_top = 0;
    int lamp = 0, lamp_y = 0;
};

struct RealTile {
    /// A BlockState for each block from the lowest, at level 0.
    std::string states = std::string(kStackBlocks, kAbsent);
    /// X fastest.
    std::array<RealCell, kTileCells> cells;
    /// Each is a byte of param2 and a name.
    std::vector<std::string> palette;

    /// Its number, from 1.
    int material(std::string_view entry);
    /// Makes one of its cells from the whole of a tile four levels down, of `level`.
    void set_cell(int index, const RealTile& finer, int level);

    std::string encode() const;
    /// Safe on any bytes. Throws DecodeError.
    static RealTile decode(std::string_view bytes);
};

}  // namespace goanna::scan
