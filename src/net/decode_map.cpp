// Blocks and nodes.

#include "net/decode.h"

namespace goanna::net {
namespace {

ServerMessage read_block(ByteReader& body, int /*protocol*/) {
    return BlockData{body.v3s16(), std::string(body.rest())};
}

ServerMessage read_added_node(ByteReader& body, int /*protocol*/) {
    return NodeChange{body.v3s16(), body.u16(), body.u8(), body.u8(), body.flag()};
}

ServerMessage read_removed_node(ByteReader& body, int /*protocol*/) {
    return NodeChange{body.v3s16()};
}

constexpr Decoder kDecoders[] = {
    {ToClient::block_data, "BLOCKDATA", read_block},
    {ToClient::add_node, "ADDNODE", read_added_node},
    {ToClient::remove_node, "REMOVENODE", read_removed_node},
};

}  // namespace

std::span<const Decoder> map_decoders() {
    return kDecoders;
}

}  // namespace goanna::net
