#pragma once

#include "ui/form/widget.h"

namespace goanna::ui::form {

/// The state and the look of a scrollbar. What changes `value` returns whether it did.
struct Slider {
    ScrollOptions options{.max = 0};
    bool horizontal = false;
    int value = 0;
    /// Of the track.
    float thumb_share = 1;
    /// While the thumb is held: how far along it the pointer is.
    std::optional<float> grip;
    /// While an arrow is held: its direction, and when it acts again.
    int arrow = 0;
    double repeat_at = 0;

    bool set(int64_t wanted);
    /// To scroll by pixels.
    void fit(float content, float visible, float step);
    bool drag(const Frame& frame, Rect rect);
    bool turn_wheel(float notches);
    void draw(Frame& frame, Rect rect) const;
};

class Scrollbar : public Widget {
public:
    Scrollbar(const Element& bar, const Site& at);

    bool takes_focus() const override { return true; }
    void draw(Frame& frame) override { slider.draw(frame, area); }
    void drag(Frame& frame) override;
    bool turn_wheel(Frame& frame) override;
    bool press(Frame& frame, Key key) override;
    std::optional<std::string> value(const Widget* source) const override;
    void inherit(const Widget& old, bool same) override;

    Slider slider;
};

/// A scroll container. The page moves and clips what it holds.
class Pane : public Widget {
public:
    Pane(const Element& container, const Site& at);

    void draw(Frame& /*frame*/) override {}
    /// `extent` is the far corner of its contents.
    void attach(Scrollbar& scrollbar, glm::vec2 extent);
    glm::vec2 shift() const;
    /// Scrolls until that part of the frame is in view.
    void reveal(Rect wanted);

    Scrollbar* bar = nullptr;

private:
    int axis_;
    float pixels_per_step_;
};

/// A widget whose content scrolls up and down, with a bar at its right when that is needed.
class Scrolled : public Widget {
public:
    using Widget::Widget;

    bool turn_wheel(Frame& frame) override;

protected:
    float bar_width() const;
    bool scrolls() const { return slider.options.max > 0; }
    /// The area without the bar.
    Rect view() const;
    /// Returns whether the press was on the bar.
    bool drag_bar(const Frame& frame);
    void draw_bar(Frame& frame) const;
    /// Of the content, in pixels.
    void reveal(float top, float height);

    Slider slider;

private:
    bool on_bar_ = false;
};

}  // namespace goanna::ui::form
