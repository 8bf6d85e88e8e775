// A message's payload is base64, and often deflated. So an input is the text before the payload,
// a line feed, and the payload's plain bytes. With no line feed it is the whole message.

#include "base/compress.h"
#include "base/encoding.h"
#include "base/text.h"
#include "far/fixtures.h"
#include "far/pack_wire.h"
#include "far/summary_cells.h"
#include "far/surface_wire.h"
#include "fuzz/target.h"

namespace goanna::fuzz {
namespace {

using namespace std::string_literals;
using namespace far;

template <typename Pack>
std::string message_of(std::string_view input, Pack pack) {
    const auto halves = split(input, '\n', 2);
    return std::string(halves[0]) + (halves.size() == 2 ? base64_encode(pack(halves[1])) : "");
}

void check(const Tile& tile) {
    uint8_t last = 0;
    for (const Sample& at : tile.samples) last = std::max({last, at.top, at.side, at.liquid});
    for (const Cover& cover : tile.cover) last = std::max(last, cover.material);
    for (const Lamp& lamp : tile.lamps) last = std::max(last, lamp.material);
    require(last < tile.palette.size(), "a tile's materials are in its palette");
}

/// The payload is a pattern of samples, and then for version 2 a forest.
void run_tile(std::string_view input) {
    const std::string message = message_of(input, [](std::string_view payload) {
        ByteReader in(payload);
        const std::string ground = repeated(in.str(), size_t{7} * kCellCount);
        return in.at_end() ? ground : zlib_compress(ground + std::string(in.rest()));
    });
    const SurfaceReply reply = SurfaceReply::parse(message);
    check(decode_surface_tile(reply.key, reply.body, fixtures::materials(), reply.version));
}

Seeds tile_seeds() {
    const std::string body = "t:grass,t:water,t:leaves|\n\0\7\0\5\0\x09\1\0\2"s;
    return {"surface ann 1 r 4 -1 2 " + body,
            "surface_part ann 2 r 16 0 0 0 1 " + body + "\0\4\0\x08\0\6\0\x0c\3\0\4\xff"s};
}

void read_summary(const Summary& summary) {
    const SummaryCells cells(summary, fixtures::materials());
    cells.outline();
    for (const int index : {0, 73, kAreaBlocks - 1}) {
        if (const auto lod = cells.lod(index)) cells.contradicts(index, *lod);
    }
}

/// The payload is a pattern of records. Unless it is of version 1, it is a pack's.
void run_summary(std::string_view input) {
    const bool packed = !SummaryReply::is_one(input);
    const std::string message = message_of(input, [&](std::string_view payload) {
        const std::string records = repeated(payload, kSummaryBytes);
        return packed ? zlib_compress(records) : records;
    });
    if (!packed) return read_summary(SummaryReply::parse(message).decode());
    if (const auto summary = decode_pack_summary(message)) read_summary(*summary);
}

Seeds summary_seeds() {
    const std::string land = "\x18" + repeated("\1\1\1\1\3\0\0\0"s, 64) + std::string(16, '\x12') +
                             "\x0f\1\2" + std::string(8, '\xf0');
    const std::string body = "t:stone,t:water,t:leaves|\n" + land;
    return {"farsum ann 7 16 8 0 -8 8 " + body, "0 -8 16 " + body + std::string(kRecordBytes, '\0'),
            "0 0 0 outside", "0 0 0 |"};
}

/// Also the answer to a hello, which has several lines and no payload.
void run_pack(std::string_view input) {
    if (Grant::is_options(input)) {
        const int reach = Grant::parse(input).reach();
        return require(reach >= 0 && reach <= kMaxReach, "a grant's reach is bounded");
    }
    const std::string message = message_of(input, zlib_compress);
    const PackReply reply = PackReply::parse(message);
    if (reply.verb != "tiles") {
        PackChange::parse(reply.fields).touches({kRootLevel, 0, 0});
        return;
    }
    for (const std::string_view text : split(reply.fields, ' ')) {
        const PackItem item = PackItem::parse(text);
        if (item.kind != PackItem::Kind::tile) continue;
        const std::string deflated = base64_decode(item.base64);
        check(decode_pack_tile(item.key, item.stamp, deflated, fixtures::materials()));
    }
}

Seeds pack_seeds() {
    const std::string zeros(kCellCount - 1, '\0');
    ByteWriter tile;
    tile.u8(1).u16(3).u8(1).str("\0t:grass\0\0t:water\0"s);
    tile.u8(2).str("\1\1\0\0\1\1\2\1"s + zeros + "\x90\1" + zeros + "\4");
    tile.u8(3).str("\1" + zeros + "\x80\2\6").u8(4).str("\7\1\2");
    return {"tiles 1 9,3,3,outside 3,0,0,same 2,0,-1,5,\n" + tile.take(), "changed 2 0,1,1 0,5,6",
            "far_rendering=true\nfar_rendering_distance=8192\nfar_provider_distance=9000\n"
            "far_summaries=1\nsurface_tiles=2\nsurface_pack=1\nsurface_revision=" +
                std::string(fixtures::kRevision)};
}

}  // namespace

Targets far_targets() {
    constexpr std::string_view kWords = "t:stone t:leaves air | , summary_pack=1 explored_pack=";
    return {{"tiles", run_tile, tile_seeds(), kWords},
            {"summaries", run_summary, summary_seeds(), kWords},
            {"packs", run_pack, pack_seeds(), kWords}};
}

}  // namespace goanna::fuzz
