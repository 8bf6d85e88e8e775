#include "ui/form/layout.h"

#include <glm/common.hpp>

namespace goanna::ui::form {
namespace {

/// In units of the interface: 0.5555 inches.
constexpr double kFixedSlot = 0.5555 * 96;
constexpr glm::vec2 kFixedScreen{800, 600};
/// In slots.
constexpr double kSpacingX = 5.0 / 4, kSpacingY = 15.0 / 13, kPadding = 3.0 / 8;
/// A form with no size is a column of rows, in units of the interface.
constexpr glm::vec2 kPlainForm{580, 270};
constexpr float kRow = 60, kRowsAbove = 2, kRowField = 300, kRowButton = 140;

double slot_side(const Tree& tree, Viewport viewport) {
    const double fixed = kFixedSlot * viewport.scale;
    if (!tree.size) return fixed;
    if (!tree.fixed_size) viewport.size *= 1.F - 2.F * tree.padding;
    const glm::dvec2 slots =
        tree.real ? glm::dvec2(*tree.size)
                  : glm::dvec2(kSpacingX * (tree.size->x + 0.5), kSpacingY * (tree.size->y + 0.85));
    const glm::dvec2 fit = glm::dvec2(viewport.size) / glm::max(slots, 1e-3);
    const double wish = tree.fixed_size ? fixed : preferred_slot(viewport);
    return std::clamp(std::min(wish, std::min(fit.x, fit.y)), 1.0, double{kMaxNumber});
}

Rect place_row(const Element& element, const Metrics& metrics) {
    const float width = (element.kind == Kind::button ? kRowButton : kRowField) * metrics.scale;
    return Rect::at(glm::trunc(glm::vec2((metrics.form.width() - width) / 2,
                                         (*element.row + kRowsAbove) * kRow * metrics.scale)),
                    {width, 2 * metrics.half_button});
}

Rect place_real(const Element& element, const Metrics& metrics) {
    const glm::vec2 corner = to_pixels(element.position, true, metrics);
    const float extent = number(element.raw("extent"));
    glm::vec2 size = glm::trunc(element.size.value_or(glm::vec2(0)) * metrics.slot);
    if (element.kind == Kind::dropdown && !element.size)
        size = {std::trunc(extent * metrics.slot), metrics.slot};
    if (element.kind != Kind::tabheader) return Rect::at(corner, size);
    if (!element.size) {
        size = {metrics.form.width(), element.has("extent") ? std::trunc(extent * metrics.slot)
                                                            : 2 * metrics.half_button};
    }
    return Rect::at(corner - glm::vec2(0, size.y), size);
}

/// Nearly every element has offsets of its own in the old coordinates.
Rect place_old(const Element& element, const Metrics& metrics) {
    const auto& [form, slot, spacing, padding, half_button, scale] = metrics;
    const glm::vec2 given = element.size.value_or(glm::vec2(0)), gap = spacing - slot;
    glm::vec2 corner = to_pixels(element.position, false, metrics), size = given * spacing;
    switch (element.kind) {
        case Kind::background:
            corner -= gap / 2.F;
            break;
        case Kind::image:
        case Kind::animated_image:
        case Kind::item_image:
        case Kind::model:
            size = given * slot;
            break;
        case Kind::image_button:
        case Kind::item_button:
            size -= gap;
            break;
        case Kind::field:
        case Kind::pwdfield:
            corner -= padding;
            [[fallthrough]];
        case Kind::button:
            corner.y += given.y * slot / 2 - half_button;
            size = {size.x - gap.x, 2 * half_button};
            break;
        case Kind::textarea:
        case Kind::hypertext:
            corner += glm::vec2(0, half_button) - padding;
            size = glm::vec2(size.x, given.y * slot) - gap;
            break;
        case Kind::label:
            corner.y += spacing.y * 7 / 30;
            break;
        case Kind::vertlabel:
            corner += glm::vec2(7 * scale, slot / 2 - half_button);
            break;
        case Kind::checkbox:
            corner.y += slot / 2;
            break;
        case Kind::dropdown:
            size = {number(element.raw("extent")) * spacing.y, 2 * half_button};
            break;
        case Kind::tabheader:
            size = {form.width(), 2 * half_button};
            corner = element.position * spacing - glm::vec2(0, size.y);
            break;
        default:
            break;
    }
    return Rect::at(glm::trunc(corner), glm::trunc(size));
}

}  // namespace

float preferred_slot(const Viewport& viewport) {
    constexpr float kSlotsAcross = 15;
    const float fitting = std::floor(std::min(viewport.size.x, viewport.size.y) / kSlotsAcross);
    return std::max<float>(fitting * viewport.gui_scaling, kFixedSlot * viewport.scale);
}

Metrics measure(const Tree& tree, const Viewport& viewport, float line_height) {
    const double side = slot_side(tree, viewport);
    Metrics metrics{
        .slot = std::trunc(static_cast<float>(side)),
        .spacing = {side * kSpacingX, side * kSpacingY},
        .padding = std::trunc(static_cast<float>(side * kPadding)),
        .half_button = std::trunc(tree.size ? static_cast<float>(side * kSpacingY * 0.35)
                                            : line_height * 0.875F),
        .scale = viewport.scale};
    glm::vec2 size = (kPlainForm + glm::vec2(0, kRow * tree.rows)) * viewport.scale;
    if (tree.size && tree.real) {
        size = *tree.size * metrics.slot;
    } else if (tree.size) {
        size = metrics.spacing * (*tree.size - 1.F) + 2 * metrics.padding + metrics.slot +
               glm::vec2(0, metrics.half_button * 2 / 3);
    }
    size = glm::trunc(size);
    const glm::vec2 screen =
        tree.fixed_size ? glm::min(viewport.size, kFixedScreen * viewport.scale) : viewport.size;
    const glm::vec2 anchor = glm::trunc(screen * tree.position + (viewport.size - screen) / 2.F);
    metrics.form = {anchor - glm::trunc(size * tree.anchor),
                    anchor + glm::trunc(size * (1.F - tree.anchor))};
    return metrics;
}

glm::vec2 to_pixels(glm::vec2 position, bool real, const Metrics& metrics) {
    return glm::trunc(real ? position * metrics.slot
                           : position * metrics.spacing + metrics.padding);
}

SlotGrid slot_grid(const Element& list, const Metrics& metrics) {
    const auto styled = [&](Property property) {
        const std::string text = list.style().text(property);
        return number_pair(text).value_or(glm::vec2(text.empty() ? -1 : number(text))) *
               metrics.slot;
    };
    const glm::vec2 size = styled(Property::size), gap = styled(Property::spacing);
    SlotGrid grid{.columns = static_cast<int>(list.size->x),
                  .rows = static_cast<int>(list.size->y)};
    for (const int axis : {0, 1}) {
        const float side = size[axis] > 0 ? std::max(size[axis], 1.F) : metrics.slot;
        const float plain_gap = list.real ? metrics.slot / 4 : metrics.spacing[axis] - metrics.slot;
        grid.slot[axis] = std::trunc(side);
        grid.step[axis] = side + (gap[axis] < 0 ? plain_gap : gap[axis]);
    }
    return grid;
}

Rect place(const Element& element, const Metrics& metrics) {
    if (element.row) return place_row(element, metrics);
    if (element.kind == Kind::background && is_yes(element.raw("clip"))) {
        // Its position is then a margin: inwards in real coordinates, outwards in old pixels.
        return Rect::at({0, 0}, metrics.form.size())
            .grown(element.real ? -to_pixels(element.position, true, metrics)
                                : glm::trunc(element.position - element.offset));
    }
    Rect rect = element.real || element.kind == Kind::scroll_container
                    ? place_real(element, metrics)
                    : place_old(element, metrics);
    if (element.kind == Kind::list) {
        const SlotGrid grid = slot_grid(element, metrics);
        rect.max = rect.min + glm::trunc(glm::vec2(grid.columns - 1, grid.rows - 1) * grid.step) +
                   grid.slot;
    }
    return rect;
}

Rect overlap(Rect a, Rect b) {
    const float left = std::max(a.min.x, b.min.x), top = std::max(a.min.y, b.min.y);
    return {
        {left, top},
        {std::max(left, std::min(a.max.x, b.max.x)), std::max(top, std::min(a.max.y, b.max.y))}};
}

}  // namespace goanna::ui::form
