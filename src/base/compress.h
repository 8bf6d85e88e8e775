#pragma once

#include <string>
#include <string_view>

namespace goanna {

std::string zlib_compress(std::string_view data);
std::string zstd_compress(std::string_view data);

// Both decode the one stream at the start of untrusted `data` and leave what follows it. They
// throw DecodeError if it is damaged or would yield more than `limit` bytes.
std::string zlib_decompress(std::string_view data, size_t limit);
std::string zstd_decompress(std::string_view data, size_t limit);

}  // namespace goanna
