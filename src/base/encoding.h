#pragma once

#include <string>
#include <string_view>

namespace goanna {

/// Without padding, as Luanti writes it.
std::string base64_encode(std::string_view data);
/// Padding is optional. Throws DecodeError on any other departure from RFC 4648.
std::string base64_decode(std::string_view text);

/// Lower case.
std::string hex_encode(std::string_view data);

/// The 20 raw bytes.
std::string sha1(std::string_view data);

/// From the system's cryptographic generator.
std::string random_bytes(size_t count);

}  // namespace goanna
