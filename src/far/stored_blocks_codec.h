#pragma once

#include <string>
#include <string_view>

#include "far/block_lod.h"

namespace goanna::far {

/// Raise it when the encoding changes, or what reduce_block makes of a block.
constexpr int kLodFormat = 1;

std::string encode_lod(const BlockLod& lod);
/// From untrusted bytes. Throws DecodeError.
BlockLod decode_lod(std::string_view data);

/// Differs if the format does, or the colours or bulk of any node.
int64_t lod_recipe(const Materials& materials);

}  // namespace goanna::far
