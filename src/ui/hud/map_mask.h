#pragma once

#include "ui/canvas.h"

namespace goanna::ui {

/// A larger mask is read at this size.
constexpr int kMaxMaskSide = 256;
/// Those further down are left out.
constexpr size_t kMaxMaskPieces = 1024;

/// Where a game's image lets the minimap show: wherever it is not wholly clear. Places run from
/// -0.5 to 0.5, rightwards and downwards.
class MapMask {
public:
    explicit MapMask(ImagePtr image);

    const ImagePtr& image() const { return image_; }
    /// They do not overlap.
    const std::vector<Rect>& pieces() const { return pieces_; }
    bool shows(glm::vec2 place) const;

private:
    ImagePtr image_;
    std::vector<Rect> pieces_;
};

}  // namespace goanna::ui
