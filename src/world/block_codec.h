#pragma once

#include <string>
#include <string_view>

#include "world/block.h"

namespace goanna::world {

/// Decompressed, with its node metadata.
constexpr size_t kMaxBlockBytes = size_t{16} << 20;

/// From what follows the position in BLOCKDATA (format 29), untrusted. `metadata` receives the list
/// of node metadata, unread. Throws DecodeError.
Block decode_block(std::string_view data, std::string* metadata = nullptr);

/// What decode_block reads, with no metadata.
std::string encode_block(const Block& block);

}  // namespace goanna::world
