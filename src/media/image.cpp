#include "media/image.h"

#include "base/error.h"

namespace goanna::media {

Image Image::filled(int width, int height, Rgba colour) {
    const size_t area = static_cast<size_t>(width) * static_cast<size_t>(height);
    if (width < 1 || height < 1) throw DecodeError("an image of {}x{} is empty", width, height);
    if (width > kMaxImageSide || height > kMaxImageSide || area > kMaxImagePixels) {
        throw DecodeError("an image of {}x{} is past the limit of {} a side and {} pixels", width,
                          height, kMaxImageSide, kMaxImagePixels);
    }
    return {width, height, std::vector<Rgba>(area, colour)};
}

}  // namespace goanna::media
