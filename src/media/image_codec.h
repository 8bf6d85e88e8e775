#pragma once

#include <string>
#include <string_view>

#include "media/image.h"

namespace goanna::media {

/// Whether the name ends as a PNG, JPEG, TGA or BMP file's does.
bool is_image_name(std::string_view name);

/// PNG, JPEG, TGA or BMP, told apart by content, which is untrusted. Throws DecodeError.
Image decode_image(std::string_view file);

/// Favours speed over size. Has an alpha channel only if some pixel needs it.
std::string encode_png(const Image& image);

}  // namespace goanna::media
