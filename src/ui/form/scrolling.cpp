#include "ui/form/scrolling.h"

namespace goanna::ui::form {
namespace {

constexpr double kRepeatDelay = 0.35, kRepeatInterval = 0.06;
/// In units of the interface.
constexpr float kBarWidth = 21;

/// Lengths along a bar, from its start.
struct Track {
    Track(const Slider& slider, Rect bar) : rect(bar), axis(slider.horizontal ? 0 : 1) {
        using enum ScrollOptions::Arrows;
        const float whole = rect.size()[axis], width = rect.size()[1 - axis];
        const auto arrows = slider.options.arrows;
        start = arrows == shown || (arrows == if_room && whole >= 4 * width)
                    ? std::min(width, whole / 2)
                    : 0;
        length = whole - 2 * start;
        thumb = std::min(std::max(length * slider.thumb_share, std::min(width, whole / 2)), length);
        range = static_cast<double>(slider.options.max) - slider.options.min;
        thumb_start =
            start +
            (range > 0 ? (slider.value - slider.options.min) / range * (length - thumb) : 0);
    }

    Rect part(float from, float size) const {
        Rect piece = rect;
        piece.min[axis] = std::round(rect.min[axis] + from);
        piece.max[axis] = piece.min[axis] + std::round(size);
        return piece;
    }

    Rect rect;
    int axis;
    float start, length, thumb, thumb_start;
    double range;
};

}  // namespace

bool Slider::set(int64_t wanted) {
    const int before = value;
    value = std::clamp<int64_t>(wanted, options.min, std::max(options.min, options.max));
    return value != before;
}

void Slider::fit(float content, float visible, float step) {
    options.max = std::clamp<float>(std::ceil(content - visible), 0, kMaxInteger);
    options.small_step = step;
    thumb_share = visible / std::max(content, 1.F);
    set(value);
}

bool Slider::drag(const Frame& frame, Rect rect) {
    const Track track(*this, rect);
    const float along = (frame.events.pointer - rect.min)[track.axis];
    const double now = frame.screen.now();
    if (frame.events.left.pressed) {
        arrow = (along >= track.start + track.length) - (along < track.start);
        const float into = along - track.thumb_start;
        grip.reset();
        if (arrow == 0) grip = into >= 0 && into < track.thumb ? into : track.thumb / 2;
        repeat_at = now;
    }
    int64_t wanted = value;
    if (grip && track.length > track.thumb) {
        const float share = (along - *grip - track.start) / (track.length - track.thumb);
        wanted = options.min + std::llround(std::clamp(share, 0.F, 1.F) * track.range);
    } else if (now >= repeat_at && frame.events.left.held) {
        wanted += arrow * options.small_step;
        repeat_at = now + (frame.events.left.pressed ? kRepeatDelay : kRepeatInterval);
    }
    if (!frame.events.left.held) {
        grip.reset();
        arrow = 0;
    }
    return set(wanted);
}

bool Slider::turn_wheel(float notches) {
    return set(value + std::llround((horizontal ? notches : -notches) * options.small_step));
}

void Slider::draw(Frame& frame, Rect rect) const {
    const Track track(*this, rect);
    frame.canvas.fill(rect, {20, 20, 20, 150});
    if (track.range > 0)
        draw_raised(frame.canvas, track.part(track.thumb_start, track.thumb),
                    lit(kFace, grip ? 2.1F : 1.7F));
    if (track.start <= 0) return;
    for (const int way : {-1, 1}) {
        const Rect button = track.part(way < 0 ? 0 : track.start + track.length, track.start);
        draw_raised(frame.canvas, button, kFace, arrow == way);
        draw_arrow(frame.canvas, button, horizontal ? glm::vec2(way, 0) : glm::vec2(0, way),
                   track.range > 0 ? kWhite : kEditable);
    }
}

Scrollbar::Scrollbar(const Element& bar, const Site& at)
    : Widget(bar, at), slider{bar.scroll, bar.raw("orientation") != "vertical"} {
    slider.thumb_share = bar.scroll.thumb / std::max(1.0 + bar.scroll.max - bar.scroll.min, 1.0);
    slider.set(integer(bar.raw("start")));
}

void Scrollbar::drag(Frame& frame) {
    if (slider.drag(frame, area)) signal(frame);
}

bool Scrollbar::turn_wheel(Frame& frame) {
    if (slider.turn_wheel(frame.events.wheel)) signal(frame);
    return true;
}

bool Scrollbar::press(Frame& frame, Key key) {
    const ScrollOptions& options = slider.options;
    int64_t wanted = slider.value;
    switch (key) {
        case Key::left:
        case Key::up:
            wanted -= options.small_step;
            break;
        case Key::right:
        case Key::down:
            wanted += options.small_step;
            break;
        case Key::page_up:
            wanted -= options.large_step;
            break;
        case Key::page_down:
            wanted += options.large_step;
            break;
        case Key::home:
            wanted = options.min;
            break;
        case Key::end:
            wanted = options.max;
            break;
        default:
            return false;
    }
    if (slider.set(wanted)) signal(frame);
    return true;
}

std::optional<std::string> Scrollbar::value(const Widget* source) const {
    return (source == this ? "CHG:" : "VAL:") + std::to_string(slider.value);
}

void Scrollbar::inherit(const Widget& old, bool same) {
    // Servers answer each move with a new form, which must not end the drag.
    const Slider& before = static_cast<const Scrollbar&>(old).slider;
    slider.grip = before.grip;
    slider.arrow = before.arrow;
    slider.repeat_at = before.repeat_at;
    if (same || before.grip) slider.set(before.value);
}

Pane::Pane(const Element& container, const Site& at)
    : Widget(container, at), axis_(container.raw("orientation") == "horizontal" ? 0 : 1) {
    const std::string_view factor = container.raw("factor");
    pixels_per_step_ = (factor.empty() ? 0.1F : number(factor)) * site.metrics.slot;
}

void Pane::attach(Scrollbar& scrollbar, glm::vec2 extent) {
    bar = &scrollbar;
    const std::string_view padding = element.raw("padding");
    if (padding.empty() || pixels_per_step_ == 0) return;
    const float content = extent[axis_] + std::trunc(number(padding) * site.metrics.slot);
    const float visible = rect.size()[axis_];
    Slider& slider = bar->slider;
    slider.options.min = 0;
    slider.options.max = std::clamp<float>(
        std::ceil((content - visible) / std::abs(pixels_per_step_)), 0, kMaxInteger);
    slider.thumb_share = visible / std::max(content, 1.F);
    slider.set(integer(bar->element.raw("start")));
}

glm::vec2 Pane::shift() const {
    glm::vec2 moved(0);
    if (bar) moved[axis_] = -std::trunc(bar->slider.value * pixels_per_step_);
    return moved;
}

void Pane::reveal(Rect wanted) {
    const bool in_view =
        wanted.min[axis_] >= area.min[axis_] && wanted.max[axis_] <= area.max[axis_];
    if (!bar || in_view || pixels_per_step_ == 0) return;
    const float steps = (wanted.centre() - area.centre())[axis_] / pixels_per_step_;
    bar->slider.set(bar->slider.value +
                    std::llround(std::clamp<float>(steps, -kMaxInteger, kMaxInteger)));
}

float Scrolled::bar_width() const {
    return std::trunc(kBarWidth * site.metrics.scale);
}

Rect Scrolled::view() const {
    return {area.min, {area.max.x - (scrolls() ? bar_width() : 0), area.max.y}};
}

bool Scrolled::turn_wheel(Frame& frame) {
    slider.turn_wheel(frame.events.wheel);
    return scrolls();
}

bool Scrolled::drag_bar(const Frame& frame) {
    const Rect bar{{view().max.x, area.min.y}, area.max};
    if (frame.events.left.pressed) on_bar_ = bar.contains(frame.events.pointer);
    if (on_bar_) slider.drag(frame, bar);
    return on_bar_;
}

void Scrolled::draw_bar(Frame& frame) const {
    if (scrolls()) slider.draw(frame, {{view().max.x, area.min.y}, area.max});
}

void Scrolled::reveal(float top, float height) {
    slider.set(std::min(std::max<float>(slider.value, top + height - rect.height()), top));
}

}  // namespace goanna::ui::form
