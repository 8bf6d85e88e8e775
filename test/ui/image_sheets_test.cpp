#include "ui/image_sheets.h"

#include "support/property.h"

namespace goanna::ui {
namespace {

TEST(ImageSheets, EveryImageIsFoundWholeAtItsPlace) {
    test::check_property(
        [](const std::vector<std::pair<uint8_t, uint8_t>>& sizes) {
            ImageSheets sheets;
            std::vector<ImagePtr> images;
            for (const auto& [width, height] : sizes) {
                const Rgba colour{static_cast<uint8_t>(images.size()), 1, 2};
                sheets.place(images.emplace_back(std::make_shared<media::Image>(
                    media::Image::filled(width % 140 + 1, height % 140 + 1, colour))));
            }
            sheets.copy_new_images();
            for (const ImagePtr& image : images) {
                const auto [picture, uv] = sheets.place(image);
                RC_ASSERT((picture.image == image) ==
                          (std::max(image->width, image->height) > 128));
                const glm::vec2 side(picture.image->width, picture.image->height);
                const glm::ivec2 low = uv.min * side, high = uv.max * side - 1.F;
                RC_ASSERT(high - low + 1 == glm::ivec2(image->width, image->height));
                RC_ASSERT(picture.image->at(low.x, low.y) == image->pixels[0]);
                RC_ASSERT(picture.image->at(high.x, high.y) == image->pixels[0]);
            }
        },
        20);
}

}  // namespace
}  // namespace goanna::ui
