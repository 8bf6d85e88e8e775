#include "ui/hud/map_mask.h"

#include <algorithm>
#include <glm/common.hpp>

namespace goanna::ui {

MapMask::MapMask(ImagePtr image) : image_(std::move(image)) {
    const glm::ivec2 cells = glm::min(glm::ivec2(image_->width, image_->height), kMaxMaskSide);
    const auto place = [&](float x, float y) { return glm::vec2(x, y) / glm::vec2(cells) - 0.5F; };
    for (int y = 0; y < cells.y; ++y) {
        for (int x = 0; x < cells.x && pieces_.size() < kMaxMaskPieces; ++x) {
            const int first = x;
            while (x < cells.x && shows(place(x + 0.5F, y + 0.5F))) ++x;
            if (x == first) continue;
            const Rect run{place(first, y), place(x, y + 1)};
            const bool continues = !pieces_.empty() && pieces_.back().min.x == run.min.x &&
                                   pieces_.back().max == place(x, y);
            if (!continues) pieces_.push_back(run);
            pieces_.back().max = run.max;
        }
    }
}

bool MapMask::shows(glm::vec2 place) const {
    if (!Rect::around({0, 0}, {1, 1}).contains(place)) return false;
    const glm::ivec2 size(image_->width, image_->height);
    const glm::ivec2 pixel = glm::min(glm::ivec2((place + 0.5F) * glm::vec2(size)), size - 1);
    return image_->at(pixel.x, pixel.y).a != 0;
}

}  // namespace goanna::ui
