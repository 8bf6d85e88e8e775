#pragma once

#include "ui/form/layout.h"
#include "ui/form/skin.h"
#include "ui/items.h"

namespace goanna::ui::form {

/// In one frame. Further ones stay empty.
constexpr int kMaxShownSlots = 4096;

class Widget;

/// What widgets are built from. It outlives them.
struct Site {
    Fonts& fonts;
    Resources& resources;
    Items& items;
    const Tree& tree;
    Metrics metrics;

    Font plain_font() const { return Style().font(metrics.scale); }
    /// Translated, in the style's font and colour.
    TextLayout lay_out(std::string_view text, const Style& style, float wrap_width = 0,
                       float justify = 0) const;
};

/// What the player has done, for the server to hear.
struct Signal {
    enum class Then : uint8_t { stay, close_if_allowed, close };

    /// Null for a key that the form took itself.
    const Widget* source = nullptr;
    Then then = Then::stay;
    /// Beside the widgets' values.
    net::FormFields fields;
    /// To offer to the player.
    std::string link;
};

struct Frame {
    Screen& screen;
    Canvas canvas;
    Events& events;
    /// `held` is where the left button went down.
    const Widget *hovered = nullptr, *held = nullptr, *focused = nullptr;
    std::optional<Signal> signal;
    int slots_left = kMaxShownSlots;
};

/// An element that has been laid out, with what the player has done to it.
class Widget {
public:
    Widget(const Element& its_element, const Site& its_site)
        : element(its_element), site(its_site), rect(place(element, site.metrics)) {}
    virtual ~Widget() = default;

    virtual void draw(Frame& frame) = 0;

    /// Whether it takes the pointer there.
    virtual bool covers(glm::vec2 point) const { return takes_focus() && area.contains(point); }
    virtual bool takes_focus() const { return false; }
    /// Whether it has opened something that takes the pointer everywhere, while it has the focus.
    virtual bool has_popup() const { return false; }
    virtual void lose_focus() {}
    /// In each frame from a press of the left button on it to the release.
    virtual void drag(Frame& /*frame*/) {}
    /// These return whether they had a use for it.
    virtual bool turn_wheel(Frame& /*frame*/) { return false; }
    virtual bool press(Frame& /*frame*/, Key /*key*/) { return false; }
    virtual void type(Frame& /*frame*/) {}

    /// For the server, if it is to be sent. `source` caused the sending.
    virtual std::optional<std::string> value(const Widget* /*source*/) const { return {}; }
    /// Translated.
    virtual std::string tip(glm::vec2 /*point*/) const { return {}; }
    virtual glm::vec2 slot_size() const { return {}; }
    virtual std::optional<net::SlotAddress> slot_at(glm::vec2 /*point*/) const { return {}; }
    /// Carries on from its like in the form that this one replaces. If the text is the `same`, only
    /// the window has changed.
    virtual void inherit(const Widget& /*old*/, bool /*same*/) {}

    const Element& element;
    const Site& site;
    /// As from place().
    Rect rect;
    /// In the frame, as it is scrolled now.
    Rect area, clip;

protected:
    /// Plays its sound and has the form submitted.
    void signal(Frame& frame, Signal::Then then = Signal::Then::stay, std::string link = {}) const;
};

using WidgetPtr = std::unique_ptr<Widget>;

/// Boxes, images, labels and models.
WidgetPtr make_display(const Element& element, const Site& site);
/// Buttons, checkboxes and tabs.
WidgetPtr make_button(const Element& element, const Site& site);
WidgetPtr make_list(const Element& element, const Site& site);
WidgetPtr make_field(const Element& element, const Site& site);
WidgetPtr make_dropdown(const Element& element, const Site& site);
WidgetPtr make_table(const Element& element, const Site& site);
/// Also for a hypertip, which draws itself as a tooltip.
WidgetPtr make_hypertext(const Element& element, const Site& site);

}  // namespace goanna::ui::form
