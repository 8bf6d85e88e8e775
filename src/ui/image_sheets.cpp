#include "ui/image_sheets.h"

#include <algorithm>
#include <utility>

namespace goanna::ui {
namespace {

constexpr int kSheetSide = 512, kLargestImageSide = 128;

}  // namespace

ImageSheets::Place ImageSheets::place(const ImagePtr& image) {
    const auto found = copies_.find(image.get());
    if (found != copies_.end() && !found->second.image.expired()) {
        const Sheet& sheet = sheets_[found->second.sheet];
        return {{sheet.image, sheet.revision}, found->second.uv};
    }
    if (std::max(image->width, image->height) <= kLargestImageSide) new_images_.push_back(image);
    return {{image}};
}

void ImageSheets::copy_new_images() {
    for (const ImagePtr& image : std::exchange(new_images_, {})) {
        if (copies_.contains(image.get()) && !copies_[image.get()].image.expired()) continue;
        const glm::ivec2 size(image->width, image->height);
        if (pen_.x + size.x > kSheetSide) pen_ = {0, row_end_};
        if (sheets_.empty() || pen_.y + size.y > kSheetSide) {
            if (sheets_.size() == kMaxImageSheets) *this = {};
            sheets_.push_back(
                {std::make_shared<media::Image>(media::Image::filled(kSheetSide, kSheetSide))});
            pen_ = {0, 0};
            row_end_ = 0;
        }
        Sheet& sheet = sheets_.back();
        for (int y = 0; y < size.y; ++y)
            std::copy_n(&image->at(0, y), size.x, &sheet.image->at(pen_.x, pen_.y + y));
        ++sheet.revision;
        constexpr float kSide = kSheetSide;
        copies_[image.get()] = {image, sheets_.size() - 1,
                                Rect::at(glm::vec2(pen_) / kSide, glm::vec2(size) / kSide)};
        row_end_ = std::max(row_end_, pen_.y + size.y);
        pen_.x += size.x;
    }
}

}  // namespace goanna::ui
