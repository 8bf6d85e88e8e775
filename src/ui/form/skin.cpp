#include "ui/form/skin.h"

#include <glm/common.hpp>

namespace goanna::ui::form {

Rgba lit(Rgba colour, float factor) {
    const auto channel = [&](uint8_t value) {
        return static_cast<uint8_t>(std::min(value * factor, 255.F));
    };
    return {channel(colour.r), channel(colour.g), channel(colour.b), colour.a};
}

void draw_raised(Canvas& canvas, Rect rect, Rgba face, bool pressed) {
    canvas.fill(rect, kEdge);
    const Rect inner = rect.grown(-1);
    const Rgba light = lit(face, 1.15F), dark = lit(face, 0.85F);
    canvas.gradient(inner, pressed ? dark : light, pressed ? light : dark);
    if (!pressed) canvas.fill({inner.min, {inner.max.x, inner.min.y + 1}}, {255, 255, 255, 50});
}

void draw_sunken(Canvas& canvas, Rect rect, Rgba inside) {
    canvas.fill(rect, inside);
    canvas.outline(rect, kEdge);
}

void draw_arrow(Canvas& canvas, Rect rect, glm::vec2 towards, Rgba colour) {
    const glm::vec2 along = towards * std::min(rect.width(), rect.height()) / 8.F;
    const glm::vec2 across(-2 * along.y, 2 * along.x), centre = rect.centre();
    canvas.triangle(centre + along, centre - along + across, centre - along - across, colour);
}

void draw_aligned(Canvas& canvas, const TextLayout& text, Rect rect, glm::vec2 anchor) {
    if (!text.letters.empty()) canvas.text(text, rect.min + (rect.size() - text.size) * anchor);
}

const ImagePtr& Texture::load(Resources& resources) {
    if (!image && !expression.empty()) image = resources.image(expression);
    return image || expression.empty() ? image : stand_in;
}

void Texture::draw(Canvas& canvas, Resources& resources, Rect rect, Rgba tint, int frame,
                   int frames) {
    const ImagePtr& shown = load(resources);
    if (!shown || shown->height < frames) return;
    const int rows = shown->height / frames;
    const float width = shown->width, height = rows;
    const float top = frame * height, whole = shown->height;
    if (middle.width() == 0 || middle.height() == 0)
        return canvas.image(shown, rect, tint, {{0, top / whole}, {1, (top + height) / whole}});

    const float right = middle.max.x < 0 ? -middle.max.x : width - middle.max.x;
    const float bottom = middle.max.y < 0 ? -middle.max.y : height - middle.max.y;
    const float xs[] = {rect.min.x, rect.min.x + middle.min.x, rect.max.x - right, rect.max.x};
    const float ys[] = {rect.min.y, rect.min.y + middle.min.y, rect.max.y - bottom, rect.max.y};
    const float us[] = {0, middle.min.x / width, 1 - right / width, 1};
    const float vs[] = {top / whole, (top + middle.min.y) / whole, (top + height - bottom) / whole,
                        (top + height) / whole};
    for (int y = 0; y < 3; ++y) {
        for (int x = 0; x < 3; ++x) {
            if (xs[x] >= xs[x + 1] || ys[y] >= ys[y + 1]) continue;
            canvas.image(shown, {{xs[x], ys[y]}, {xs[x + 1], ys[y + 1]}}, tint,
                         {{us[x], vs[y]}, {us[x + 1], vs[y + 1]}});
        }
    }
}

}  // namespace goanna::ui::form
