#pragma once

#include <unordered_map>

#include "ui/canvas.h"

namespace goanna::ui {

/// Of 512 x 512 pixels. When all are full, they are filled anew.
constexpr size_t kMaxImageSheets = 16;

/// Copies small images onto shared sheets, so that a list of icons is one draw call, not one each.
class ImageSheets {
public:
    struct Place {
        media::Picture picture;
        Rect uv = Canvas::kWhole;
    };

    /// The image itself until it has been copied, and if it is too large to be.
    Place place(const ImagePtr& image);
    /// Between frames, as a sheet must not change while one is being drawn.
    void copy_new_images();

private:
    struct Sheet {
        std::shared_ptr<media::Image> image;
        unsigned revision = 0;
    };
    struct Copy {
        std::weak_ptr<const media::Image> image;
        size_t sheet;
        Rect uv;
    };

    std::vector<Sheet> sheets_;
    std::unordered_map<const media::Image*, Copy> copies_;
    std::vector<ImagePtr> new_images_;
    /// In the last sheet, which is filled row by row.
    glm::ivec2 pen_{0};
    int row_end_ = 0;
};

}  // namespace goanna::ui
