#pragma once

// Summaries, protocol 7 (doc/protocol.md).

#include <string>
#include <string_view>
#include <vector>

#include "far/tile.h"

namespace goanna::far {

/// An area is a cube of this many blocks. Its position counts areas.
constexpr int kAreaEdge = 8;
constexpr int kAreaNodes = kAreaEdge * kBlockSize;
constexpr int kAreaBlocks = kAreaEdge * kAreaEdge * kAreaEdge;
/// The level of the squares that areas stand on.
constexpr int kAreaLevel = 3;
/// Areas from -this to this - 1 make the world.
constexpr int kAreaLimit = 256;

/// A record has this many cells along each edge, each as many nodes wide.
constexpr int kSummaryCell = 4;
constexpr int kSummaryLevel = 2;
constexpr size_t kRecordBytes = 92;
constexpr size_t kSummaryBytes = kAreaBlocks * kRecordBytes;

constexpr TileKey area_square(Vec3i area) {
    return {kAreaLevel, area.x, area.z};
}

inline Box area_box(Vec3i area) {
    return area_square(area).box(area.y * kAreaNodes, (area.y + 1) * kAreaNodes);
}

/// A block's place in its area.
constexpr int record_index(Vec3i block) {
    return (block.x & 7) + (block.y & 7) * kAreaEdge + (block.z & 7) * kAreaEdge * kAreaEdge;
}

/// A view of one block's bytes.
class Record {
public:
    static constexpr int kCellsInBlock = 64;
    static constexpr uint8_t kUnknown = 255;
    static constexpr int cell(int x, int y, int z) { return x + 4 * y + 16 * z; }

    explicit Record(std::string_view bytes) : bytes_(bytes) {}

    /// Without data it is ungenerated, not air.
    bool has_data() const { return byte(0) & 16; }
    bool is_complete() const { return has_data() && (byte(0) & 8); }
    bool is_shell() const { return byte(0) & 32; }
    /// 0 for none, an index into the names, or kUnknown.
    uint8_t solid(int cell) const { return byte(1 + cell); }
    /// Nodes of liquid above the cell's floor, 0 to 4.
    int depth(int cell) const {
        if (!(byte(84 + cell / 8) >> cell % 8 & 1)) return 0;
        const int height = byte(65 + cell / 4) >> 2 * (cell % 4) & 3;
        return height == 0 ? kSummaryCell : height;
    }
    uint8_t day() const { return byte(81); }
    uint8_t night() const { return byte(82); }
    /// 0 for none, or an index into the names.
    uint8_t liquid() const { return byte(83); }
    std::string_view bytes() const { return bytes_; }

private:
    uint8_t byte(int offset) const { return bytes_[offset]; }

    std::string_view bytes_;
};

/// What a server says of one area. Its records have been checked.
class Summary {
public:
    /// `names` starts with index 1. Throws DecodeError.
    Summary(Vec3i area, std::vector<std::string> names, std::string payload);

    Vec3i area() const { return area_; }
    const std::vector<std::string>& names() const { return names_; }
    const std::string& payload() const { return payload_; }
    Record record(int index) const {
        return Record({payload_.data() + index * kRecordBytes, kRecordBytes});
    }
    /// The block that a record describes.
    Vec3i block(int index) const {
        return area_ * kAreaEdge + Vec3i{index & 7, index >> 3 & 7, index >> 6};
    }

    /// Small, for keeping in memory.
    std::string pack() const;
    static Summary unpack(Vec3i area, std::string_view packed);

private:
    Vec3i area_;
    std::vector<std::string> names_;
    std::string payload_;
};

struct SummaryReply {
    /// These point into the message.
    std::string_view player, body;
    Vec3i area;

    static bool is_one(std::string_view message) { return message.starts_with("farsum "); }
    /// Leaves the body undecoded. Both throw DecodeError.
    static SummaryReply parse(std::string_view message);
    Summary decode() const;
};

std::string summary_request(Vec3i area);

}  // namespace goanna::far
