#include <glm/common.hpp>

#include "ui/form/widget.h"

namespace goanna::ui::form {
namespace {

bool clicked(const Frame& frame, const Widget& widget) {
    return frame.events.left.released && frame.hovered == &widget;
}

class Button : public Widget {
public:
    using Widget::Widget;

    bool takes_focus() const override { return true; }

    void draw(Frame& frame) override {
        const bool hovered = frame.hovered == this, pressed = frame.held == this;
        Look& look =
            look_in(kFocused * (frame.focused == this) + kHovered * hovered + kPressed * pressed);
        Canvas& canvas = frame.canvas;
        if (look.border) draw_raised(canvas, area, look.face, pressed);
        look.background.draw(canvas, site.resources, area, look.tint);
        const Rect content{area.min + look.padding.min, area.max + look.padding.max};
        look.picture.draw(canvas, site.resources, content);
        if (!item_.empty()) site.items.draw_item(frame.screen, item_, content);
        if (look.label.letters.empty()) return;
        canvas.push_clip(area);
        draw_aligned(canvas, look.label, content, {0.5F, 0.5F});
        canvas.pop_clip();
    }

    void drag(Frame& frame) override {
        if (clicked(frame, *this)) act(frame);
    }

    bool press(Frame& frame, Key key) override {
        if (key != Key::enter && key != Key::space) return false;
        act(frame);
        return true;
    }

    std::optional<std::string> value(const Widget* source) const override {
        if (source != this || element.row) return {};
        const std::string label = element.text("label");
        return element.kind == Kind::button ? site.resources.translate(label) : label;
    }

    std::string tip(glm::vec2 /*point*/) const override {
        return item_.empty() ? "" : site.items.describe(item_);
    }

private:
    struct Look {
        bool border;
        Rgba face, tint;
        Texture background, picture;
        /// To add to the button's corners.
        Rect padding;
        TextLayout label;
    };

    void act(Frame& frame) const {
        using enum Signal::Then;
        signal(frame,
               element.row                       ? close_if_allowed
               : element.type.ends_with("_exit") ? close
                                                 : stay,
               element.text("url"));
    }

    Look& look_in(int state) {
        std::unique_ptr<Look>& look = looks_[state];
        if (look) return *look;
        const Style style = style_in_state(element.styles, state);
        const std::optional<Rgba> colour = style.colour(Property::bgcolor);
        const bool state_has_colour = !element.styles[state].raw(Property::bgcolor).empty();
        const float light = state_has_colour   ? 1
                            : state & kPressed ? kPressLight
                            : state & kHovered ? kHoverLight
                                               : 1;
        const Rect middle = margins(style.text(Property::bgimg_middle)),
                   padding = margins(style.text(Property::padding));
        const std::string offset = style.text(Property::content_offset);
        const glm::vec2 shift = number_pair(offset).value_or(
            glm::vec2(offset.empty() ? (state & kPressed) != 0 : number(offset)));
        std::string background = style.text(Property::bgimg);
        if (!background.empty() && !style.flag(Property::alpha, true)) background += "^[noalpha";
        look.reset(new Look{
            .border = style.flag(Property::border, true),
            .face = lit(
                colour ? mix(kFace, {colour->r, colour->g, colour->b}, 2 * colour->a / 5) : kFace,
                light),
            .tint = colour ? lit(*colour, light) : kWhite,
            .background = {background, middle},
            .picture = {element.kind == Kind::image_button ? style.text(Property::fgimg) : "",
                        margins(style.text(Property::fgimg_middle))},
            .padding = Rect{padding.min + middle.min, padding.max + middle.max}.moved(shift),
            .label = site.lay_out(element.text("label"), style, 0, 0.5F)});
        if (looks_[0] && state != 0) {
            look->background.stand_in = looks_[0]->background.image;
            look->picture.stand_in = looks_[0]->picture.image;
        }
        return *look;
    }

    std::array<std::unique_ptr<Look>, kStates> looks_;
    std::string item_ = element.text("item");
};

class Checkbox : public Widget {
public:
    Checkbox(const Element& checkbox, const Site& at) : Widget(checkbox, at) {
        const float half = std::ceil(std::max(label_.size.y, side_) / 2);
        rect = Rect::at(rect.min - glm::vec2(0, half), {label_.size.x + side_ + 7, 2 * half});
    }

    bool takes_focus() const override { return true; }

    void draw(Frame& frame) override {
        const Rect box =
            Rect::at({area.min.x, std::floor(area.centre().y - side_ / 2)}, {side_, side_});
        draw_sunken(frame.canvas, box, lit(kEditable, frame.hovered == this ? kHoverLight : 1));
        draw_aligned(frame.canvas, label_, area.moved({side_ + 5, 0}), {0, 0.5F});
        if (!checked_) return;
        const auto point = [&](float x, float y) { return box.min + glm::vec2(x, y) * side_; };
        frame.canvas.line(point(0.18F, 0.48F), point(0.42F, 0.72F), kWhite, side_ / 7);
        frame.canvas.line(point(0.36F, 0.72F), point(0.78F, 0.22F), kWhite, side_ / 7);
    }

    void drag(Frame& frame) override {
        if (clicked(frame, *this)) press(frame, Key::space);
    }

    bool press(Frame& frame, Key key) override {
        if (key != Key::space) return false;
        checked_ = !checked_;
        signal(frame);
        return true;
    }

    std::optional<std::string> value(const Widget* source) const override {
        if (source != this) return {};
        return checked_ ? "true" : "false";
    }

    void inherit(const Widget& old, bool same) override {
        if (same) checked_ = static_cast<const Checkbox&>(old).checked_;
    }

private:
    float side_ = std::trunc(17 * site.metrics.scale);
    TextLayout label_ = site.lay_out(element.text("label"), {});
    bool checked_ = element.raw("selected") == "true";
};

class Tabs : public Widget {
public:
    Tabs(const Element& header, const Site& at) : Widget(header, at) {
        constexpr float kTabPadding = 20;
        Style style;
        style.set(Property::textcolor, header.style().raw(Property::textcolor));
        for (const std::string& caption : header.texts("items")) {
            captions_.push_back(site.lay_out(caption, style));
            edges_.push_back(edges_.back() + captions_.back().size.x +
                             kTabPadding * site.metrics.scale);
        }
        const int wanted = integer(header.raw("selected")) - 1;
        active_ = wanted >= 0 && wanted < count() ? wanted : 0;
        reveal();
    }

    bool takes_focus() const override { return true; }
    bool covers(glm::vec2 point) const override {
        return area.contains(point) && (crowded() || point.x < area.min.x + edges_.back());
    }

    void draw(Frame& frame) override {
        Canvas& canvas = frame.canvas;
        if (bordered_) canvas.fill({{area.min.x, area.max.y - 1}, area.max}, kEdge);
        canvas.push_clip(Rect::at(area.min, {room(), area.height()}));
        for (int i = first_; i < count() && edges_[i] - edges_[first_] < room(); ++i) {
            const Rect tab = tab_rect(i);
            const bool hovered = frame.hovered == this && tab.contains(frame.events.pointer);
            Rgba face = lit(face_, i == active_ ? 1.5F : hovered ? 1.15F : 0.85F);
            if (transparent_) face.a = 215;
            canvas.gradient(tab, lit(face, 1.15F), lit(face, 0.85F));
            canvas.outline({tab.min, tab.max + glm::vec2(1, i == active_)}, kEdge);
            draw_aligned(canvas, captions_[i], tab, {0.5F, 0.5F});
        }
        canvas.pop_clip();
        if (!crowded()) return;
        for (const int way : {-1, 1}) {
            draw_raised(canvas, arrow_rect(way), kFace);
            draw_arrow(canvas, arrow_rect(way), {way, 0});
        }
    }

    void drag(Frame& frame) override {
        const glm::vec2 pointer = frame.events.pointer;
        if (!clicked(frame, *this)) return;
        if (crowded() && pointer.x >= area.min.x + room()) {
            const bool more = edges_.back() - edges_[first_] > room() && first_ + 1 < count();
            first_ = arrow_rect(1).contains(pointer) ? first_ + more : std::max(first_ - 1, 0);
            return;
        }
        for (int i = first_; i < count(); ++i) {
            if (tab_rect(i).contains(pointer)) return choose(frame, i);
        }
    }

    bool press(Frame& frame, Key key) override {
        const bool cycles = key == Key::tab && frame.events.ctrl;
        if (!cycles && key != Key::left && key != Key::right) return false;
        const bool back = cycles ? frame.events.shift : key == Key::left;
        choose(frame, (active_ + count() + (back ? -1 : 1)) % count());
        return true;
    }

    std::optional<std::string> value(const Widget* source) const override {
        if (source != this) return {};
        return std::to_string(active_ + 1);
    }

    void inherit(const Widget& old, bool same) override {
        const auto& before = static_cast<const Tabs&>(old);
        if (same) active_ = before.active_;
        first_ = crowded() ? std::min(before.first_, active_) : 0;
        reveal();
    }

private:
    int count() const { return captions_.size(); }
    bool crowded() const { return edges_.back() > rect.width(); }
    float arrow_side() const { return std::trunc(18 * site.metrics.scale); }
    float room() const { return rect.width() - (crowded() ? 2 * arrow_side() + 2 : 0); }

    Rect arrow_rect(int way) const {
        const float left = area.max.x - arrow_side() * (way < 0 ? 2 : 1);
        return {{left, area.min.y + 2}, {left + arrow_side(), area.max.y}};
    }

    Rect tab_rect(int index) const {
        const float left = area.min.x + edges_[0] - edges_[first_];
        return {{left + edges_[index], area.min.y + (index == active_ ? 0 : 2)},
                {left + edges_[index + 1], area.max.y}};
    }

    void reveal() {
        first_ = std::min(first_, active_);
        while (first_ < active_ && edges_[active_ + 1] - edges_[first_] > room()) ++first_;
    }

    void choose(Frame& frame, int index) {
        if (std::exchange(active_, index) != index) signal(frame);
        reveal();
    }

    std::vector<TextLayout> captions_;
    std::vector<float> edges_{2};
    int active_ = 0, first_ = 0;
    Rgba face_ = element.style().colour(Property::bgcolor).value_or(kFace);
    bool transparent_ = element.raw("transparent") == "true",
         bordered_ = element.raw("border") != "false";
};

}  // namespace

WidgetPtr make_button(const Element& element, const Site& site) {
    if (element.kind == Kind::checkbox) return WidgetPtr(new Checkbox(element, site));
    if (element.kind == Kind::tabheader) return WidgetPtr(new Tabs(element, site));
    return WidgetPtr(new Button(element, site));
}

}  // namespace goanna::ui::form
