#pragma once

#include <memory>

#include "media/image.h"

namespace goanna::media {

/// An image as the interface hands it to the renderer, which keeps a copy while the image lives.
struct Picture {
    std::shared_ptr<const Image> image;
    /// For an image that is changed in place: a new number has it copied again.
    unsigned revision = 0;
    /// Blends neighbouring pixels when enlarged. Game art is left crisp.
    bool smooth = false;
};

}  // namespace goanna::media
