#include "ui/form/form.h"

#include "base/log.h"
#include "ui/form/page.h"

namespace goanna::ui::form {
namespace {

constexpr double kTipDelaySeconds = 0.4;

bool edits_text(const Widget* widget) {
    return widget && widget->element.kind >= Kind::field && widget->element.kind <= Kind::textarea;
}

/// The first empty field, any field, a table, the last button, or anything else but tabs.
Widget* first_focus(const Page& page) {
    Widget* best = nullptr;
    int best_rank = 0;
    for (Widget* widget : page.widgets()) {
        if (!widget->takes_focus()) continue;
        const Kind kind = widget->element.kind;
        const bool button = kind >= Kind::button && kind <= Kind::item_button;
        int rank = kind == Kind::table || kind == Kind::textlist ? 3
                   : button                                      ? 2
                                                                 : kind != Kind::tabheader;
        if (edits_text(widget)) rank = widget->value(nullptr) == "" ? 5 : 4;
        if (rank < best_rank + !button) continue;
        best = widget;
        best_rank = rank;
    }
    return best;
}

}  // namespace

Form::Form(Resources& resources, Items& items) : resources_(resources), items_(items) {}

Form::~Form() = default;

void Form::set(Source source, bool continues) {
    if (continues && source.text == source_.text) return;
    continues_ = continues && (continues_ || !changed_);
    changed_ = true;
    source_ = std::move(source);
}

void Form::build(Screen& screen) {
    const bool resized = !std::exchange(changed_, false),
               continues = page_ && (resized || continues_);
    auto page =
        std::make_unique<Page>(parse(source_), viewport_, screen.fonts(), resources_, items_);
    std::map<const Widget*, Widget*> heirs;
    if (continues) heirs = page->succeed(*page_, resized);
    const bool had_focus = focused_ && (resized || focused_->element.kind != Kind::tabheader);
    focused_ = had_focus ? heirs[focused_] : nullptr;
    hovered_ = heirs[hovered_];
    held_ = heirs[held_];
    page_ = std::move(page);

    const Tree& tree = page_->tree();
    if (tree.focus && !resized && (tree.forces_focus || !continues)) {
        for (Widget* widget : page_->widgets()) {
            if (widget->takes_focus() && widget->element.name == *tree.focus) focus(widget);
        }
    }
    if (!focused_ && !held_) focused_ = first_focus(*page_);
    if (std::exchange(logged_, tree.problems) == tree.problems) return;
    for (const std::string& problem : tree.problems) log::warning("skipped in a form: {}", problem);
}

Form::Outcome Form::show(Screen& screen, float gui_scaling, bool close_key) {
    Frame frame{screen, screen.canvas(), screen.events()};
    Events& events = frame.events;
    const Viewport viewport{frame.canvas.frame().size(), screen.scale(), gui_scaling};
    if (std::exchange(viewport_, viewport) != viewport || changed_) build(screen);

    const bool had_popup = focused_ && focused_->has_popup();
    const bool outside = !had_popup && !page_->outline().contains(events.pointer);
    cancelled_ = false;
    follow_pointer(frame);
    if (events.left.pressed) pressed_outside_ = outside && !hovered_ && !items_.holds_stack();
    if (events.left.released && std::exchange(pressed_outside_, false) && outside && !hovered_)
        cancel(frame);
    if (close_key && !edits_text(focused_)) {
        cancel(frame);
    } else if (focused_ && !events.typed.empty()) {
        focused_->type(frame);
    }
    for (const Key key : std::exchange(events.keys, {}))
        press(frame, key == Key::keypad_enter ? Key::enter : key);
    events.typed.clear();
    if (frame.signal) page_->arrange();

    frame.held = held_;
    frame.focused = focused_;
    page_->draw(frame);
    if (shows_focus_ && focused_)
        frame.canvas.outline(overlap(focused_->area, focused_->clip), kWhite, 2);
    if (!had_popup) page_->draw_tip(frame, screen.now() - hovered_since_ >= kTipDelaySeconds);

    const std::optional<net::SlotAddress> slot =
        hovered_ ? hovered_->slot_at(events.pointer) : std::nullopt;
    items_.handle_pointer(screen,
                          {slot ? &*slot : nullptr, outside && !hovered_, page_->tree().ring,
                           hovered_ ? hovered_->slot_size() : glm::vec2(0)});
    if (cancelled_) return {net::FormFields{{"quit", "true"}}, true};
    return frame.signal ? submit(std::move(*frame.signal)) : Outcome{};
}

void Form::focus(Widget* widget) {
    if (focused_ && focused_ != widget) focused_->lose_focus();
    focused_ = widget;
}

void Form::move_focus(bool backwards) {
    const std::vector<Widget*>& all = page_->widgets();
    const int count = all.size();
    int at = focused_    ? std::find(all.begin(), all.end(), focused_) - all.begin()
             : backwards ? 0
                         : -1;
    for (int tried = 0; tried < count; ++tried) {
        at = (at + count + (backwards ? -1 : 1)) % count;
        if (!all[at]->takes_focus()) continue;
        focus(all[at]);
        shows_focus_ = true;
        return page_->reveal(*focused_);
    }
}

void Form::follow_pointer(Frame& frame) {
    Events& events = frame.events;
    Widget* under = focused_ && focused_->has_popup() ? focused_ : page_->widget_at(events.pointer);
    if (std::exchange(hovered_, under) != under || events.left.pressed)
        hovered_since_ = frame.screen.now();
    frame.hovered = hovered_;
    if (events.left.pressed) {
        held_ = hovered_;
        shows_focus_ = false;
        focus(held_ && held_->takes_focus() ? held_ : nullptr);
    }
    if (held_) held_->drag(frame);
    if (!events.left.held) held_ = nullptr;
    if (events.wheel == 0) return;
    Widget* bar = page_->bar_at(events.pointer);
    if ((hovered_ && hovered_->turn_wheel(frame)) || (bar && bar->turn_wheel(frame)))
        events.wheel = 0;
}

void Form::press(Frame& frame, Key key) {
    if (key == Key::tab && !frame.events.ctrl) return move_focus(frame.events.shift);
    if (key == Key::tab) {
        for (Widget* widget : page_->widgets()) {
            if (widget->element.kind == Kind::tabheader && widget->press(frame, key)) break;
        }
    } else if (focused_ && focused_->press(frame, key)) {
        return;
    } else if (key == Key::escape) {
        cancel(frame);
    } else if (key == Key::enter) {
        frame.signal = {nullptr, Signal::Then::close_if_allowed, {{"key_enter", "true"}}};
    } else if (key == Key::up || key == Key::down) {
        frame.signal = {.fields = {{key == Key::up ? "key_up" : "key_down", "true"}}};
    }
}

void Form::cancel(Frame& frame) {
    cancelled_ = page_->tree().may_close;
    frame.signal = {.then = Signal::Then::close_if_allowed};
}

Form::Outcome Form::submit(Signal signal) const {
    using enum Signal::Then;
    const bool closes =
        signal.then == close || (signal.then == close_if_allowed && page_->tree().may_close);
    std::map<std::string, std::string> fields(signal.fields.begin(), signal.fields.end());
    if (signal.then != stay) fields[closes ? "quit" : "try_quit"] = "true";
    for (const Widget* widget : page_->widgets()) {
        if (std::optional<std::string> value = widget->value(signal.source))
            fields[std::string(widget->element.name)] = std::move(*value);
    }
    return {net::FormFields(fields.begin(), fields.end()), closes, std::move(signal.link)};
}

}  // namespace goanna::ui::form
