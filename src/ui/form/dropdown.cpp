#include "ui/form/scrolling.h"

namespace goanna::ui::form {
namespace {

constexpr int kMostRows = 10;
constexpr float kInset = 4;

class Dropdown : public Widget {
public:
    Dropdown(const Element& dropdown, const Site& at) : Widget(dropdown, at) {
        // Only 0 leaves nothing chosen.
        const std::string_view wanted = dropdown.raw("selected");
        const int index = integer(wanted) - 1;
        selected_ = !wanted.empty() && index >= -1 && index < count() ? index : 0;
        slider_.fit(count() * row_, std::min(count(), kMostRows) * row_, row_);
    }

    bool takes_focus() const override { return true; }
    bool has_popup() const override { return open_; }
    void lose_focus() override { open_ = false; }

    void draw(Frame& frame) override {
        const float side = std::min(std::trunc(21 * site.metrics.scale), area.width() / 2);
        const Rect button{{area.max.x - side, area.min.y}, area.max};
        draw_sunken(frame.canvas, area, kWell);
        draw_raised(frame.canvas, button, lit(kFace, frame.hovered == this ? kHoverLight : 1),
                    open_);
        draw_arrow(frame.canvas, button, {0, 1});
        if (selected_ >= 0)
            draw_item(frame.canvas, selected_, {area.min, {button.min.x, area.max.y}});
        if (open_) draw_list(frame);
    }

    void drag(Frame& frame) override {
        const Events& events = frame.events;
        const Rect list = list_rect(frame);
        if (events.left.pressed) {
            on_bar_ = open_ && bar_rect(list).contains(events.pointer);
            if (!open_ || !list.contains(events.pointer)) toggle();
        }
        if (on_bar_) {
            slider_.drag(frame, bar_rect(list));
        } else if (open_ && events.left.released && list.contains(events.pointer)) {
            confirm(frame, row_at(list, events.pointer));
        }
    }

    bool turn_wheel(Frame& frame) override {
        if (open_) slider_.turn_wheel(frame.events.wheel);
        return open_;
    }

    bool press(Frame& frame, Key key) override {
        int wanted = open_ ? marked_ : selected_;
        switch (key) {
            case Key::escape:
                return std::exchange(open_, false);
            case Key::enter:
            case Key::space:
                open_ ? confirm(frame, marked_) : toggle();
                return true;
            case Key::up:
                --wanted;
                break;
            case Key::down:
                ++wanted;
                break;
            case Key::home:
            case Key::page_up:
                wanted = 0;
                break;
            case Key::end:
            case Key::page_down:
                wanted = count();
                break;
            default:
                return false;
        }
        mark(std::clamp(wanted, 0, count() - 1));
        if (!open_ && marked_ != selected_) confirm(frame, marked_);
        return true;
    }

    std::optional<std::string> value(const Widget* source) const override {
        if (selected_ < 0) return {};
        if (source && source != this && source->element.kind == Kind::dropdown) return {};
        return is_yes(element.raw("by_index")) ? std::to_string(selected_ + 1) : items_[selected_];
    }

    void inherit(const Widget& old, bool same) override {
        const auto& before = static_cast<const Dropdown&>(old);
        if (same) selected_ = before.selected_;
        if (items_ != before.items_) return;
        open_ = before.open_;
        marked_ = before.marked_;
        slider_.set(before.slider_.value);
    }

private:
    int count() const { return items_.size(); }

    void toggle() {
        open_ = !open_;
        mark(std::max(selected_, 0));
    }

    void mark(int index) {
        marked_ = index;
        slider_.set(std::clamp<float>(slider_.value, (index + 1 - kMostRows) * row_, index * row_));
    }

    void confirm(Frame& frame, int index) {
        selected_ = index;
        open_ = false;
        signal(frame);
    }

    /// Above if there is no room below.
    Rect list_rect(const Frame& frame) const {
        const float height = std::min(count(), kMostRows) * row_;
        const bool fits = area.max.y + height <= frame.canvas.frame().max.y;
        return Rect::at({area.min.x, fits ? area.max.y : std::max(area.min.y - height, 0.F)},
                        {area.width(), height});
    }

    Rect bar_rect(Rect list) const {
        return {{list.max.x - (count() > kMostRows ? row_ : 0), list.min.y}, list.max};
    }

    int row_at(Rect list, glm::vec2 point) const {
        return std::clamp<int>((point.y - list.min.y + slider_.value) / row_, 0, count() - 1);
    }

    void draw_item(Canvas& canvas, int index, Rect row) {
        const auto [entry, is_new] = texts_.try_emplace(index);
        if (is_new) entry->second = site.lay_out(items_[index], {});
        canvas.push_clip(row);
        draw_aligned(canvas, entry->second, row.moved({kInset, 0}), {0, 0.5F});
        canvas.pop_clip();
    }

    void draw_list(const Frame& frame) {
        Frame top{frame.screen, frame.canvas.on_top(), frame.events};
        const Rect list = list_rect(frame), bar = bar_rect(list);
        const glm::vec2 pointer = frame.events.pointer;
        if (std::exchange(pointer_, pointer) != pointer && list.contains(pointer) &&
            !bar.contains(pointer))
            marked_ = row_at(list, pointer);
        top.canvas.fill(list, kWell);
        top.canvas.push_clip(list);
        for (int i = row_at(list, list.min); i <= row_at(list, list.max); ++i) {
            const Rect row = Rect::at(list.min + glm::vec2(0, i * row_ - slider_.value),
                                      {bar.min.x - list.min.x, row_});
            if (i == marked_) top.canvas.fill(row, kHighlight);
            draw_item(top.canvas, i, row);
        }
        top.canvas.pop_clip();
        if (bar.width() > 0) slider_.draw(top, bar);
        top.canvas.outline(list, kEdge);
    }

    std::vector<std::string> items_ = element.texts("items");
    std::map<int, TextLayout> texts_;
    float row_ = site.fonts.line_height(site.plain_font()) + kInset;
    int selected_ = 0, marked_ = 0;
    bool open_ = false, on_bar_ = false;
    Slider slider_;
    glm::vec2 pointer_{0};
};

}  // namespace

WidgetPtr make_dropdown(const Element& element, const Site& site) {
    return WidgetPtr(new Dropdown(element, site));
}

}  // namespace goanna::ui::form
