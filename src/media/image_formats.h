#pragma once

#include <string_view>

#include "media/image.h"

// What decode_image chooses between. Each throws DecodeError.
namespace goanna::media {

/// A progressive JPEG takes a pass over the whole image for every scan.
constexpr int kMaxJpegScans = 64;

Image decode_png(std::string_view file);
Image decode_bmp(std::string_view file);
Image decode_jpeg(std::string_view file);

/// TGA has no signature, so this goes by whether the header makes sense.
bool looks_like_tga(std::string_view file);
Image decode_tga(std::string_view file);

}  // namespace goanna::media
