#pragma once

#include "ui/form/layout.h"
#include "ui/items.h"
#include "ui/resources.h"

namespace goanna::ui::form {

class Page;
class Widget;
struct Frame;
struct Signal;

/// An open form: who has the pointer and the keyboard, and what is submitted.
class Form {
public:
    struct Outcome {
        /// For the server, sorted by name.
        std::optional<net::FormFields> fields;
        bool closed = false;
        /// An untrusted address that the player asked for.
        std::string link;
    };

    Form(Resources& resources, Items& items);
    ~Form();

    /// Takes effect at the next show(). If it `continues` the form that is showing, the focus and
    /// the state of tables stay. The same text again changes nothing.
    void set(Source source, bool continues);
    /// Acts on the screen's events, takes out its keys, and draws. `close_key` is whether the key
    /// that opens the inventory went down; it closes the form unless it is being typed.
    Outcome show(Screen& screen, float gui_scaling = 1, bool close_key = false);

    /// Null before the first show().
    const Page* page() const { return page_.get(); }
    const Widget* focused() const { return focused_; }

private:
    void build(Screen& screen);
    void focus(Widget* widget);
    void move_focus(bool backwards);
    void follow_pointer(Frame& frame);
    void press(Frame& frame, Key key);
    void cancel(Frame& frame);
    Outcome submit(Signal signal) const;

    Resources& resources_;
    Items& items_;
    Source source_;
    Viewport viewport_;
    bool changed_ = true, continues_ = false;
    std::unique_ptr<Page> page_;
    std::vector<std::string> logged_;

    Widget *hovered_ = nullptr, *held_ = nullptr, *focused_ = nullptr;
    double hovered_since_ = 0;
    /// Once Tab has been used.
    bool shows_focus_ = false;
    bool pressed_outside_ = false, cancelled_ = false;
};

}  // namespace goanna::ui::form
