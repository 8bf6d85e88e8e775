#pragma once

// The field types that messages share, beyond ByteReader's and ByteWriter's.

#include <string>
#include <vector>

#include "base/bytes.h"
#include "base/error.h"
#include "net/messages.h"
#include "net/protocol.h"

namespace goanna::net {

/// A few such numbers can be multiplied without reaching infinity.
constexpr float kLargestNumber = 1e6;

/// Refuses NaN and infinity, and clamps the rest to kLargestNumber.
float read_finite(ByteReader& reader);
/// Converts to nodes.
Vec3f read_position(ByteReader& reader);
Rgba read_argb(ByteReader& reader);
/// A 16-bit count and that many strings.
std::vector<std::string> read_strings(ByteReader& reader);
/// UTF-16 on the wire, UTF-8 here.
std::string read_wide(ByteReader& reader);

/// One byte, at most `last`.
template <typename Enum>
Enum read_enum(ByteReader& body, Enum last) {
    const uint8_t value = body.u8();
    if (value > static_cast<uint8_t>(last)) throw DecodeError("its type, {}, is unknown", value);
    return static_cast<Enum>(value);
}

/// A writer that holds the opcode.
ByteWriter start_message(ToServer opcode);
/// Throws Error if the count does not fit 16 bits.
void write_count(ByteWriter& writer, size_t count, const char* what);
void write_wide(ByteWriter& writer, std::string_view utf8);

}  // namespace goanna::net
