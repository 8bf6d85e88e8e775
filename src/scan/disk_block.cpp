#include "scan/disk_block.h"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <memory>

#include "base/bytes.h"
#include "base/compress.h"
#include "base/error.h"

namespace goanna::scan {
namespace {

constexpr int kFirstLightingFormat = 27, kZstdFormat = 29;
constexpr uint8_t kNotGeneratedFlag = 8;
constexpr size_t kNodeBytes = size_t{4} * kBlockNodes;
constexpr uint16_t kUnnamed = UINT16_MAX;

/// Takes one zlib stream off the front of `bytes`, and returns no more than its start.
std::string take_zlib(std::string_view& bytes) {
    z_stream stream{};
    if (inflateInit(&stream) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = bytes.size();
    std::string out(kNodeBytes + 1, '\0');
    for (int status = Z_OK; status != Z_STREAM_END;) {
        stream.next_out = reinterpret_cast<Bytef*>(out.data());
        stream.avail_out = out.size();
        status = inflate(&stream, Z_FINISH);
        const bool is_full = status == Z_BUF_ERROR && stream.avail_out == 0;
        if ((status != Z_STREAM_END && !is_full) || stream.total_out > kMaxDiskBlockBytes)
            throw DecodeError("bad zlib data: {}", stream.msg ? stream.msg : "wrong length");
    }
    bytes.remove_prefix(stream.total_in);
    out.resize(std::min<size_t>(stream.total_out, out.size()));
    return out;
}

/// Fills the palette, and returns the place in it of each of the block's own numbers.
std::vector<uint16_t> read_names(ByteReader& reader, const NodeKinds& kinds, DiskBlock& block) {
    reader.skip(sizeof(uint32_t) + 1);  // when it was saved, and the list's version
    std::vector<uint16_t> places;
    const int count = reader.u16();
    if (count > kBlockNodes) throw DecodeError("a block names {} kinds of node", count);
    for (int i = 0; i < count; ++i) {
        const uint16_t number = reader.u16();
        const std::string_view name = reader.str();
        if (name.empty() || name.find('\0') != std::string_view::npos)
            throw DecodeError("a block has a node without a proper name");
        if (number >= places.size()) places.resize(number + 1, kUnnamed);
        places[number] = block.palette.size();
        block.palette.push_back({std::string(name), kinds.of(name)});
    }
    return places;
}

void read_widths(ByteReader& reader) {
    if (reader.bytes(2) != "\2\2") throw DecodeError("a block's nodes have the wrong width");
}

void read_nodes(std::string_view bytes, const std::vector<uint16_t>& places, DiskBlock& block) {
    if (bytes.size() != kNodeBytes) throw DecodeError("a block has the wrong number of nodes");
    block.nodes.resize(kBlockNodes);
    for (size_t i = 0; i < kBlockNodes; ++i) {
        const size_t number =
            static_cast<uint8_t>(bytes[2 * i]) << 8 | static_cast<uint8_t>(bytes[2 * i + 1]);
        if (number >= places.size() || places[number] == kUnnamed)
            throw DecodeError("a block does not name its node {}", number);
        block.nodes[i] = places[number];
    }
    block.params = bytes.substr(kNodeBytes / 2);
}

void skip_objects(ByteReader& reader) {
    reader.skip(1);
    for (int count = reader.u16(); count > 0; --count) {
        reader.skip(1 + 3 * sizeof(int32_t));  // its type and place
        reader.str();
    }
}

}  // namespace

DiskBlock decode_disk_block(std::string_view blob, const NodeKinds& kinds) {
    ByteReader reader(blob, "a block");
    const int format = reader.u8();
    if (format < kOldestFormat || format > kNewestFormat) {
        throw DecodeError("a block has format {}, not {} to {}", format, kOldestFormat,
                          kNewestFormat);
    }
    std::string inflated;
    if (format >= kZstdFormat) {
        inflated = zstd_decompress(reader.rest(), kMaxDiskBlockBytes);
        reader = ByteReader(inflated, "a block");
    }
    const uint8_t flags = reader.u8();
    if (format >= kFirstLightingFormat) reader.skip(2);

    DiskBlock block;
    if (format >= kZstdFormat) {
        const std::vector<uint16_t> places = read_names(reader, kinds, block);
        read_widths(reader);
        read_nodes(reader.bytes(kNodeBytes), places, block);
    } else {
        read_widths(reader);
        std::string_view rest = reader.rest();
        inflated = take_zlib(rest);
        take_zlib(rest);  // the nodes' metadata
        reader = ByteReader(rest, "a block");
        skip_objects(reader);
        read_nodes(inflated, read_names(reader, kinds, block), block);
    }
    const auto is_ignore = [](const DiskBlock::Node& node) { return node.name == "ignore"; };
    const bool is_even =
        std::equal(block.nodes.begin() + 1, block.nodes.end(), block.nodes.begin());
    const DiskBlock::Node& first = block.palette[block.nodes[0]];
    // Converters leave whole blocks flagged as not generated.
    block.is_generated =
        !(is_even && is_ignore(first)) &&
        !(flags & kNotGeneratedFlag && std::ranges::any_of(block.palette, is_ignore));
    block.is_air = is_even && first.name == "air";
    return block;
}

}  // namespace goanna::scan
