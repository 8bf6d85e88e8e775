#include "ui/menu/widgets.h"

#include <glm/common.hpp>

namespace goanna::ui {
namespace {

/// The sheet grows with the frame up to this, times the interface's scale.
constexpr float kLargestUnit = 1.5F;
constexpr float kWheelStep = 64, kBarWidth = 5, kBarGap = 8;

}  // namespace

void Widgets::begin(Screen& screen) {
    screen_ = &screen;
    const glm::vec2 size = screen.canvas().frame().size();
    // Not while a slider is held, which may be that of the scale.
    if (held_.empty()) {
        unit_ = std::min({size.x / kSheet.x, size.y / kSheet.y, kLargestUnit * screen.scale()});
        origin_ = (size - kSheet * unit_) / 2.F;
    }
    if (!events().keys.empty()) by_keyboard_ = true;
    if (events().left.pressed || events().wheel != 0) by_keyboard_ = false;
}

void Widgets::end() {
    focus_.navigate(events());
    if (!events().left.held) held_.clear();
}

bool Widgets::take(Key key) {
    return std::erase(events().keys, key) > 0;
}

Rect Widgets::pixels(Rect place) const {
    place = place.moved({0, -scrolled_});
    return {glm::round(origin_ + place.min * unit_), glm::round(origin_ + place.max * unit_)};
}

Font Widgets::font(const Text& style) const {
    return {std::max(1, static_cast<int>(std::lround(style.size * unit_))), style.bold};
}

bool Widgets::hovered(Rect place) {
    return pixels(place).contains(events().pointer) &&
           (!offset_ || pixels(window_.moved({0, scrolled_})).contains(events().pointer));
}

void Widgets::fill(Rect place, Rgba colour, float rounding) {
    screen_->canvas().fill(pixels(place), colour, rounding * unit_);
}

void Widgets::outline(Rect place, Rgba colour) {
    screen_->canvas().outline(pixels(place), colour, std::max(1.F, std::round(1.6F * unit_)),
                              7 * unit_);
}

void Widgets::veil(Rgba colour) {
    screen_->canvas().fill(screen_->canvas().frame(), colour);
}

float Widgets::width(std::string_view text, const Text& style) {
    return lay_out(screen_->fonts(), text, {font(style)}).size.x / unit_;
}

void Widgets::text(std::string_view text, Rect place, const Text& style) {
    const Rect box = pixels(place);
    TextLayout layout =
        lay_out(screen_->fonts(), text,
                {font(style), style.colour, style.wraps ? box.width() : 0, style.anchor.x, false});
    if (!style.wraps && layout.size.x > box.width()) {
        constexpr char32_t kEllipsis = U'\u2026';
        const float room = box.width() - screen_->fonts().glyph(font(style), kEllipsis).advance;
        std::erase_if(layout.letters, [&](const auto& letter) { return letter.at.x > room; });
        if (!layout.letters.empty()) layout.letters.back().code = kEllipsis;
        layout.size.x = box.width();
    }
    screen_->canvas().text(layout, box.min + (box.size() - layout.size) * style.anchor);
}

void Widgets::picture(const ImagePtr& image, Rect place) {
    if (!image) return;
    const glm::vec2 cover = place.size() / glm::vec2(image->width, image->height);
    screen_->canvas().picture({image, 0, true}, pixels(place), kWhite,
                              Rect::around({0.5F, 0.5F}, cover / std::max(cover.x, cover.y)));
}

Widgets::Touch Widgets::touch(std::string_view id, Rect place, bool ringed) {
    Touch touch{.hovered = hovered(place)};
    if (touch.hovered && events().left.pressed) {
        held_ = id;
        focus_.move_to(id);
    }
    // A list is shrunk into its window's corner, so that the arrows pass through all of it.
    constexpr float kShrink = 1.F / 64;
    const Rect stop = offset_ ? Rect::at(window_.min + (place.min - window_.min) * kShrink,
                                         place.size() * kShrink)
                              : place;
    touch.focused = focus_.add_stop(id, stop);
    touch.held = held_ == id && events().left.held;
    touch.activated = held_ == id && events().left.released && touch.hovered;
    if (!touch.focused) return touch;

    touch.activated |= take(Key::enter) || take(Key::keypad_enter) || events().has(Key::space);
    if (by_keyboard_ && ringed) outline(place.grown(3), theme::kAccent);
    if (offset_ && by_keyboard_ && focus_.has_moved()) {
        *offset_ = std::min(std::max(*offset_, place.max.y + kBarGap - window_.max.y),
                            place.min.y - kBarGap - window_.min.y);
    }
    return touch;
}

void Widgets::begin_scroll(float& offset, Rect window, float height) {
    const float most = std::max(height - window.height(), 0.F);
    const Rect track{{window.max.x + kBarGap, window.min.y},
                     {window.max.x + kBarGap + kBarWidth, window.max.y}};
    const float length =
        std::max(24.F, track.height() * window.height() / (window.height() + most));
    if (hovered(window.grown({2 * kBarGap, 0}))) offset -= events().wheel * kWheelStep;
    offset += (take(Key::page_down) - take(Key::page_up)) * window.height();
    if (most > 0) {
        if (events().left.pressed && hovered(track.grown(kBarWidth))) held_ = "scroll bar";
        const float pointer = (events().pointer.y - origin_.y) / unit_ - track.min.y;
        if (held_ == "scroll bar")
            offset = most * (pointer - length / 2) / (track.height() - length);
    }
    offset = std::clamp(offset, 0.F, most);
    if (most > 0) {
        fill(track, kWell);
        fill(Rect::at(track.min + glm::vec2(0, (track.height() - length) * offset / most),
                      {kBarWidth, length}),
             kMuted);
    }
    screen_->canvas().push_clip(pixels(window.grown({kBarWidth, 0})));
    offset_ = &offset;
    window_ = window;
    scrolled_ = offset;
}

void Widgets::end_scroll() {
    screen_->canvas().pop_clip();
    offset_ = nullptr;
    scrolled_ = 0;
}

}  // namespace goanna::ui
