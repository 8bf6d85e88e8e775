#pragma once

#include <optional>

#include "ui/menu/focus.h"
#include "ui/text_field.h"
#include "ui/theme.h"

namespace goanna::ui {

/// The controls of Goanna's own menus. Places are in units of a sheet of kSheet, which is fitted
/// into the middle of the frame. A control is known from frame to frame by its id.
class Widgets {
public:
    static constexpr glm::vec2 kSheet{960, 540};
    static constexpr Rgba kMuted{158, 170, 188}, kWarning{255, 142, 128}, kWell{255, 255, 255, 16};

    enum class Look : uint8_t { plain, primary, danger, quiet, glass };

    struct Text {
        float size = 15;
        Rgba colour = theme::kInk;
        /// Within its place: 0, 0 is the top left and 1, 1 the bottom right.
        glm::vec2 anchor{0, 0.5F};
        bool bold = false;
        /// Otherwise, text that is too wide is cut short.
        bool wraps = false;
    };

    struct Touch {
        bool hovered = false, focused = false;
        /// The button went down on it, and is still down.
        bool held = false;
        /// By a click, Enter or Space.
        bool activated = false;
    };

    /// Within a frame of the screen, around all other calls.
    void begin(Screen& screen);
    void end();

    Events& events() { return screen_->events(); }
    double now() const { return screen_->now(); }
    /// Whether the key went down. Nothing else then sees it.
    bool take(Key key);
    void focus(std::string_view id) { focus_.move_to(id); }
    const std::string& focused() const { return focus_.id(); }
    /// Whether the keyboard, and not the pointer, was used last.
    bool by_keyboard() const { return by_keyboard_; }
    bool hovered(Rect place);

    void fill(Rect place, Rgba colour, float rounding = 6);
    void outline(Rect place, Rgba colour);
    void text(std::string_view text, Rect place, const Text& style);
    float width(std::string_view text, const Text& style);
    /// Cropped to fill the place.
    void picture(const ImagePtr& image, Rect place);
    /// Over the whole frame.
    void veil(Rgba colour);

    /// Makes a place clickable and a stop for the keyboard. Draws only the ring of the focus.
    Touch touch(std::string_view id, Rect place, bool ringed = true);
    /// Its id is its label, unless one is given.
    bool button(std::string_view label, Rect place, Look look = Look::plain,
                std::string_view id = {});
    /// Returns whether it was flipped.
    bool toggle(std::string_view id, Rect place, bool on);
    /// Side by side if they fit, or else one at a time. Returns a new choice.
    std::optional<size_t> chooser(std::string_view id, Rect place,
                                  const std::vector<std::string>& choices,
                                  std::optional<size_t> chosen);
    /// From 0 to 1. Returns a new share.
    std::optional<float> slider(std::string_view id, Rect place, float share);
    TextField::Outcome field(std::string_view id, Rect place, TextField& field,
                             std::string_view hint = {});

    /// Until end_scroll(), places are moved up by `offset`, and show only within `window`.
    /// `height` is that of all the content.
    void begin_scroll(float& offset, Rect window, float height);
    void end_scroll();

private:
    Rect pixels(Rect place) const;
    Font font(const Text& style) const;
    /// -1, 0 or 1, from the left and right keys.
    int take_sideways(const Touch& touch);
    void arrow(glm::vec2 centre, float direction);

    Screen* screen_ = nullptr;
    Focus focus_;
    /// Pixels.
    float unit_ = 1;
    glm::vec2 origin_{0};
    std::string held_;
    bool by_keyboard_ = false;
    /// While scrolling.
    float* offset_ = nullptr;
    Rect window_;
    float scrolled_ = 0;
};

}  // namespace goanna::ui
