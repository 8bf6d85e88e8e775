#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scan/node_kinds.h"

namespace goanna::scan {

constexpr int kEdge = 16;
constexpr int kBlockNodes = kEdge * kEdge * kEdge;
constexpr int kOldestFormat = 25, kNewestFormat = 29;
constexpr size_t kMaxDiskBlockBytes = 64 << 20;

/// A mapblock as a server saves it. Nodes are numbered x + 16 y + 256 z.
struct DiskBlock {
    struct Node {
        std::string name;
        Traits traits;
    };

    /// Those that it holds, or may.
    std::vector<Node> palette;
    /// Into the palette.
    std::vector<uint16_t> nodes;
    /// Each node's param1, and then each one's param2.
    std::string params;
    /// False for the fringe of a mapchunk, which holds at most what has spilt into it.
    bool is_generated = true;
    bool is_air = false;

    uint8_t light(int index) const { return params[index]; }
    uint8_t param2(int index) const { return params[kBlockNodes + index]; }
};

/// Safe on any bytes. Throws DecodeError.
DiskBlock decode_disk_block(std::string_view blob, const NodeKinds& kinds);

}  // namespace goanna::scan
