#pragma once

#include "base/bytes.h"
#include "net/protocol.h"

namespace goanna::net {

inline ByteWriter message(ToClient opcode) {
    ByteWriter writer;
    writer.u16(static_cast<uint16_t>(opcode));
    return writer;
}

enum Mechanism : uint32_t { kLegacy = 1, kSrp = 2, kFirstSrp = 4 };

inline std::string hello(uint32_t mechanisms, int protocol = 53) {
    return message(ToClient::hello).u8(29).u16(0).u16(protocol).u32(mechanisms).str("").take();
}

inline std::string auth_accept() {
    return message(ToClient::auth_accept).f32(0).f32(0).f32(0).u64(77).f32(0.25F).u32(2).take();
}

/// The server's first datagram: reliable, on channel 0, assigning peer id 0x1234.
inline std::string peer_id_datagram() {
    return ByteWriter().u32(0x4f457403).u16(1).u8(0).u8(3).u16(65500).u16(1).u16(0x1234).take();
}

}  // namespace goanna::net
