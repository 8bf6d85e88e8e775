#include "world/block_codec.h"

#include <cstring>

#include "base/bytes.h"
#include "base/compress.h"
#include "base/error.h"

namespace goanna::world {
namespace {

constexpr uint8_t kContentWidth = 2;
constexpr uint8_t kParamsWidth = 2;
constexpr uint16_t kLightingComplete = 0xffff;
constexpr uint8_t kNoMetadata = 0;
constexpr char kNetworkTailVersion = 2;

void read_plane(ByteReader& in, std::array<uint8_t, kBlockVolume>& plane) {
    std::memcpy(plane.data(), in.bytes(plane.size()).data(), plane.size());
}

}  // namespace

Block decode_block(std::string_view data, std::string* metadata) {
    const std::string body = zstd_decompress(data, kMaxBlockBytes);
    ByteReader in(body, "map block");
    in.u8();   // flags
    in.u16();  // which sides' lighting is complete
    const int content_width = in.u8();
    const int params_width = in.u8();
    if (content_width != kContentWidth || params_width != kParamsWidth) {
        throw DecodeError("map block has field widths {} and {}, not {} and {}", content_width,
                          params_width, kContentWidth, kParamsWidth);
    }

    Block block;
    const std::string_view ids = in.bytes(size_t{kContentWidth} * kBlockVolume);
    for (size_t i = 0; i < kBlockVolume; ++i) {
        block.content[i] =
            static_cast<uint8_t>(ids[2 * i]) << 8 | static_cast<uint8_t>(ids[2 * i + 1]);
    }
    read_plane(in, block.param1);
    read_plane(in, block.param2);
    if (metadata) *metadata = in.rest();
    return block;
}

std::string encode_block(const Block& block) {
    ByteWriter out;
    out.u8(0).u16(kLightingComplete).u8(kContentWidth).u8(kParamsWidth);
    for (const ContentId id : block.content) out.u16(id);
    for (const auto* plane : {&block.param1, &block.param2}) {
        out.bytes({reinterpret_cast<const char*>(plane->data()), plane->size()});
    }
    out.u8(kNoMetadata);
    return zstd_compress(out.data()) + kNetworkTailVersion;
}

}  // namespace goanna::world
