#pragma once

// How the parts of a form look where the game has not styled them.

#include "ui/resources.h"

namespace goanna::ui::form {

constexpr Rgba kFace{66, 66, 66}, kEdge{12, 12, 12}, kWell{30, 30, 30}, kEditable{120, 120, 120};
constexpr Rgba kHighlight{70, 120, 50};
/// How much lighter or darker a button is in these states.
constexpr float kHoverLight = 1.25F, kPressLight = 0.85F;

Rgba lit(Rgba colour, float factor);
void draw_raised(Canvas& canvas, Rect rect, Rgba face, bool pressed = false);
void draw_sunken(Canvas& canvas, Rect rect, Rgba inside);
/// `towards` is one step along an axis.
void draw_arrow(Canvas& canvas, Rect rect, glm::vec2 towards, Rgba colour = kWhite);
/// `anchor` is the point of both that coincides.
void draw_aligned(Canvas& canvas, const TextLayout& text, Rect rect, glm::vec2 anchor);

/// A texture, which is asked for until it has been made.
struct Texture {
    std::string expression;
    /// See margins(). With an area, it divides the image in nine, and the rim keeps its size.
    Rect middle;
    ImagePtr image;
    /// Shown until then.
    ImagePtr stand_in;

    const ImagePtr& load(Resources& resources);
    /// Of `frames` that are stacked in the image.
    void draw(Canvas& canvas, Resources& resources, Rect rect, Rgba tint = kWhite, int frame = 0,
              int frames = 1);
};

}  // namespace goanna::ui::form
