#pragma once

// To add a message: its struct goes in messages.h, its opcode in protocol.h, and its reader in the
// table of one decode_<topic>.cpp.

#include <span>

#include "base/bytes.h"
#include "net/messages.h"
#include "net/protocol.h"

namespace goanna::net {

/// What one message may hold once decompressed.
constexpr size_t kMaxExpandedBytes = 64 << 20;
constexpr size_t kMaxMediaFiles = 1 << 18;

struct Decoder {
    /// Whether the game can go on without a message that proves malformed.
    enum Need : uint8_t { kOptional, kEssential };

    ToClient opcode;
    const char* name;
    /// Reads an untrusted body and leaves surplus bytes, which newer servers append. Throws
    /// DecodeError.
    ServerMessage (*read)(ByteReader& body, int protocol);
    Need need = kOptional;
};

/// Null for an opcode that this client does not use.
const Decoder* find_decoder(ToClient opcode);

std::span<const Decoder> content_decoders();
std::span<const Decoder> effect_decoders();
std::span<const Decoder> interface_decoders();
std::span<const Decoder> map_decoders();
std::span<const Decoder> object_decoders();
std::span<const Decoder> player_decoders();
std::span<const Decoder> sky_decoders();
std::span<const Decoder> text_decoders();

}  // namespace goanna::net
