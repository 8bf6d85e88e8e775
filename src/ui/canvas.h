#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "ui/text_layout.h"

struct ImDrawList;

namespace goanna::ui {

using ImagePtr = std::shared_ptr<const media::Image>;

/// Draws in pixels, back to front. It lasts for one frame, and is cheap to copy.
class Canvas {
public:
    static constexpr Rect kWhole{{0, 0}, {1, 1}};

    struct Corner {
        glm::vec2 at, uv;
    };

    /// A draw command's texture is an index into `pictures`, whose first is the fonts' sheet.
    Canvas(ImDrawList& list, Fonts& fonts, std::vector<media::Picture>& pictures)
        : list_(&list), fonts_(&fonts), pictures_(&pictures) {}

    Rect frame() const;
    Fonts& fonts() const { return *fonts_; }
    /// In front of everything, text fields included: for tooltips and the held stack.
    Canvas on_top() const;

    void fill(Rect rect, Rgba colour, float rounding = 0);
    void gradient(Rect rect, Rgba top, Rgba bottom);
    /// Clockwise from the top left corner.
    void gradient(Rect rect, const std::array<Rgba, 4>& corners);
    /// Inside the rectangle.
    void outline(Rect rect, Rgba colour, float thickness = 1, float rounding = 0);
    void line(glm::vec2 from, glm::vec2 to, Rgba colour, float thickness = 1);
    void triangle(glm::vec2 a, glm::vec2 b, glm::vec2 c, Rgba colour);

    // A null image draws nothing. Images repeat beyond 0 to 1.
    void image(const ImagePtr& image, Rect rect, Rgba tint = kWhite, Rect uv = kWhole);
    void picture(const media::Picture& picture, Rect rect, Rgba tint = kWhite, Rect uv = kWhole);
    /// A convex shape, such as a turned square or a disc.
    void polygon(const media::Picture& picture, const std::vector<Corner>& corners,
                 Rgba tint = kWhite);

    void text(const TextLayout& layout, glm::vec2 corner);
    /// `anchor` is the point of the text that lands on `at`: 0, 0 is its top left corner and 1, 1
    /// its bottom right. Returns where it stands.
    Rect text(std::string_view text, glm::vec2 at, const TextStyle& style = {},
              glm::vec2 anchor = {0, 0});

    /// Within the clip that is already set.
    void push_clip(Rect rect);
    void pop_clip();

private:
    void* texture(const media::Picture& picture);

    ImDrawList* list_;
    Fonts* fonts_;
    std::vector<media::Picture>* pictures_;
};

}  // namespace goanna::ui
