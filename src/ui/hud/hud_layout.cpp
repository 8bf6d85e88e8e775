#include "ui/hud/hud_layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <glm/common.hpp>

namespace goanna::ui {
namespace {

constexpr float kSlotUnits = 48, kTextUnits = 16;
enum Style : uint8_t { kBold = 1, kItalic = 2, kMono = 4 };

glm::vec2 to_vector(net::HudElement::Pair pair) {
    return {pair[0], pair[1]};
}

/// Rightwards, leftwards, downwards or upwards.
glm::vec2 heading(uint32_t direction) {
    constexpr glm::vec2 kHeadings[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    return kHeadings[direction < std::size(kHeadings) ? direction : 0];
}

int halves(uint32_t count) {
    return std::clamp(static_cast<int>(count), 0, 2 * kMaxStatbarIcons);
}

}  // namespace

HudLayout::HudLayout(const net::HudElement& element, glm::vec2 frame, float scale)
    : element_(element),
      frame_(frame),
      anchor_(glm::floor(to_vector(element.position) * frame + 0.5F)),
      scale_(scale) {}

Rect HudLayout::place(glm::vec2 size) const {
    size = glm::trunc(size);
    return Rect::at(glm::floor(anchor_) + glm::trunc(to_vector(element_.offset) * scale_) +
                        glm::trunc((to_vector(element_.alignment) - 1.F) * size / 2.F),
                    size);
}

glm::vec2 HudLayout::or_percentage(glm::vec2 stated, glm::vec2 pixels) const {
    const glm::vec2 share = frame_ * stated / -100.F;
    return {stated.x < 0 ? share.x : pixels.x, stated.y < 0 ? share.y : pixels.y};
}

Rect HudLayout::image(glm::vec2 image_size) const {
    const glm::vec2 factor = to_vector(element_.scale);
    return place(or_percentage(factor, image_size * factor * scale_));
}

Rect HudLayout::compass() const {
    const glm::vec2 size = to_vector(element_.size);
    return place(or_percentage(size, size * scale_));
}

Rect HudLayout::minimap() const {
    const glm::vec2 size = compass().size();
    return place(element_.size[0] < 0   ? glm::vec2(size.x)
                 : element_.size[1] < 0 ? glm::vec2(size.y)
                                        : size);
}

TextStyle HudLayout::text_style() const {
    const auto byte = [&](int index) { return static_cast<uint8_t>(element_.number >> 8 * index); };
    TextStyle style{.colour = {byte(2), byte(1), byte(0)},
                    .justify = (1 - element_.alignment[0]) / 2};
    float units = kTextUnits;
    if (element_.type == net::HudElement::Type::text) {
        if (element_.size[0] > 0) units = std::floor(units * element_.size[0]);
        if (byte(3) != 0) style.colour.a = byte(3);
        style.font = {0, (element_.style & kBold) != 0, (element_.style & kItalic) != 0,
                      (element_.style & kMono) != 0};
    }
    style.font.pixels = std::lround(std::clamp<float>(units * scale_, 1, kMaxFontPixels));
    return style;
}

std::vector<HudLayout::StatbarPiece> HudLayout::statbar(glm::vec2 image_size) const {
    const glm::vec2 stated = to_vector(element_.size), along = heading(element_.direction);
    const glm::vec2 size = glm::trunc((stated == glm::vec2(0) ? image_size : stated) * scale_);
    const glm::vec2 first = anchor_ + glm::trunc(to_vector(element_.offset) * scale_);
    const int full = halves(element_.number);
    const int all = std::max(full, element_.text2.empty() ? 0 : halves(element_.item));
    std::vector<StatbarPiece> pieces;
    for (int half = 0; half < all; ++half) {
        const int icon = half / 2;
        const bool spent = half >= full, early = half % 2 == 0;
        Rect uv{{0, 0}, {1, 1}};
        if (early && half + 1 < (spent ? all : full)) {
            ++half;
        } else {
            const glm::vec2 cut = along * (early ? -0.5F : 0.5F);
            uv = {glm::max(cut, 0.F), 1.F + glm::min(cut, 0.F)};
        }
        const glm::vec2 corner = first + along * size * static_cast<float>(icon);
        pieces.push_back({{corner + uv.min * size, corner + uv.max * size}, uv, spent});
    }
    return pieces;
}

float HudLayout::slot_padding() const {
    return std::floor(kSlotUnits * scale_ / 12);
}

HudLayout::SlotRow HudLayout::slots(int first_index, int count) const {
    count = std::clamp(count, 0, kMaxHudSlots);
    const float side = std::floor(kSlotUnits * scale_), padding = slot_padding();
    const glm::vec2 along = heading(element_.direction), pitch(side + 2 * padding);
    const glm::vec2 length = glm::abs(along) * pitch * (count - 1.F);
    const Rect whole = place(pitch + length);
    const glm::vec2 first = whole.min + padding - glm::min(along, 0.F) * length;
    SlotRow row{whole.grown(std::floor(padding / 2)), first_index};
    for (int i = 0; i < count; ++i)
        row.slots.push_back(Rect::at(first + along * pitch * static_cast<float>(i), {side, side}));
    return row;
}

std::vector<HudLayout::SlotRow> HudLayout::hotbar(int count) const {
    const SlotRow whole = slots(0, count);
    if (whole.background.width() - slot_padding() <= frame_.x) return {whole};
    HudLayout upper = *this;
    upper.anchor_.y -= whole.background.height();
    return {upper.slots(0, count / 2), slots(count / 2, count - count / 2)};
}

std::optional<std::string> waypoint_distance(const net::HudElement& element, double nodes) {
    // The field holds one more than the steps that a node is divided into.
    const double steps = element.item == 0 ? 10 : element.item - 1;
    if (steps == 0) return std::nullopt;
    return fmt::format("{:g}{}", std::floor(nodes * steps) / steps, element.text);
}

}  // namespace goanna::ui
