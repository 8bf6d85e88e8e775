#include "media/image_codec.h"

#include "base/error.h"
#include "media/image_formats.h"

namespace goanna::media {

bool is_image_name(std::string_view name) {
    return name.ends_with(".png") || name.ends_with(".jpg") || name.ends_with(".jpeg") ||
           name.ends_with(".tga") || name.ends_with(".bmp");
}

Image decode_image(std::string_view file) {
    if (file.starts_with("\x89PNG")) return decode_png(file);
    if (file.starts_with("\xff\xd8")) return decode_jpeg(file);
    if (file.starts_with("BM")) return decode_bmp(file);
    if (looks_like_tga(file)) return decode_tga(file);
    throw DecodeError("not a PNG, JPEG, TGA or BMP image");
}

}  // namespace goanna::media
