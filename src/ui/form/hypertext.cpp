#include <imgui.h>

#include <glm/common.hpp>

#include "ui/form/flow.h"
#include "ui/form/scrolling.h"

namespace goanna::ui::form {
namespace {

using Type = Markup::Span::Type;

class Hypertext : public Scrolled {
public:
    Hypertext(const Element& text, const Site& at) : Scrolled(text, at) { reflow(); }

    bool covers(glm::vec2 point) const override {
        return !is_tip() && area.contains(point) && (scrolls() || action_at(point) >= 0);
    }

    void draw(Frame& frame) override {
        while (!flow_.awaited.empty() && site.resources.image(flow_.awaited.back())) {
            flow_.awaited.pop_back();
            if (flow_.awaited.empty()) reflow();
        }
        if (is_tip()) return draw_tip(frame);
        if (markup_.background) frame.canvas.fill(area, *markup_.background);
        const int hovered = frame.hovered == this ? action_at(frame.events.pointer) : -1;
        if (hovered >= 0) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
        draw_flow(frame, origin(), overlap(view(), clip), hovered);
        draw_bar(frame);
    }

    void drag(Frame& frame) override {
        if (drag_bar(frame) || !frame.events.left.pressed) return;
        clicked_ = action_at(frame.events.pointer);
        if (clicked_ >= 0) signal(frame, Signal::Then::stay, markup_.actions[clicked_].url);
    }

    std::optional<std::string> value(const Widget* source) const override {
        if (source != this) return {};
        return "action:" + markup_.actions[clicked_].name;
    }

    void inherit(const Widget& old, bool /*same*/) override {
        if (element.raw("value") == old.element.raw("value"))
            slider.set(static_cast<const Hypertext&>(old).slider.value);
    }

private:
    bool is_tip() const { return element.kind == Kind::hypertip; }
    float tip_width() const {
        return std::trunc(number(element.raw("width")) * site.plain_font().pixels);
    }

    void reflow() {
        const auto run = [&](float width) {
            flow_ = flow(markup_, width, site.metrics.scale, site.fonts, site.resources);
        };
        run(is_tip() ? tip_width() : rect.width());
        if (is_tip()) return;
        if (flow_.height > rect.height()) run(rect.width() - bar_width());
        slider.fit(flow_.height, rect.height(), std::max(rect.height() / 10, 16.F));
    }

    glm::vec2 origin() const {
        const float spare = std::max(rect.height() - flow_.height, 0.F);
        return area.min + glm::vec2(0, std::floor(spare * markup_.valign) - slider.value);
    }

    int action_at(glm::vec2 point) const {
        if (markup_.actions.empty() || !view().contains(point)) return -1;
        point -= origin();
        for (const Flow::Box& box : flow_.boxes) {
            if (box.span->look.action >= 0 && box.rect.contains(point))
                return box.span->look.action;
        }
        return -1;
    }

    void draw_flow(Frame& frame, glm::vec2 corner, Rect visible, int hovered) {
        Canvas& canvas = frame.canvas;
        canvas.push_clip(visible);
        for (Flow::Box& box : flow_.boxes) {
            if (box.rect.max.y + corner.y < visible.min.y ||
                box.rect.min.y + corner.y > visible.max.y)
                continue;
            const Markup::Span& span = *box.span;
            const Rect place = box.rect.moved(corner);
            if (span.type == Type::image) canvas.image(site.resources.image(span.text), place);
            if (span.type == Type::item)
                site.items.draw_turned_item(frame.screen, span.text, span.turn, place);
            if (span.type > Type::space) continue;
            const Rgba colour = hovered >= 0 && span.look.action == hovered ? span.look.hover_colour
                                                                            : span.look.colour;
            for (TextLayout::Letter& letter : box.text.letters) letter.colour = colour;
            canvas.text(box.text, place.min);
            const float thickness = std::ceil(place.height() / 20),
                        base = place.max.y - 2 * thickness;
            if (span.look.underline)
                canvas.fill({{place.min.x, base}, {place.max.x, base + thickness}}, colour);
        }
        canvas.pop_clip();
    }

    void draw_tip(Frame& frame) {
        Canvas& canvas = frame.canvas;
        const glm::vec2 size(tip_width(), flow_.height);
        glm::vec2 corner = frame.events.pointer + site.metrics.half_button;
        if (const std::optional<glm::vec2> fixed = number_pair(element.raw("place")))
            corner = area.min - rect.min +
                     to_pixels(*fixed + element.offset, element.real, site.metrics);
        const Rect pane =
            Rect::at(glm::max(glm::min(corner, canvas.frame().max - size), 0.F), size);
        const Style& style = element.style();
        canvas.fill(pane, markup_.background.value_or(
                              style.colour(Property::bgcolor).value_or(site.tree.tip_colour)));
        if (style.flag(Property::border, true)) canvas.outline(pane, kEdge);
        background_.draw(canvas, site.resources, pane);
        draw_flow(frame, pane.min, pane, -1);
    }

    Markup markup_ = parse_markup(site.resources.translate(element.text("value")),
                                  is_tip() ? site.tree.tip_ink : kWhite);
    Texture background_{element.style().text(Property::bgimg),
                        margins(element.style().text(Property::bgimg_middle))};
    Flow flow_;
    int clicked_ = -1;
};

}  // namespace

WidgetPtr make_hypertext(const Element& element, const Site& site) {
    return WidgetPtr(new Hypertext(element, site));
}

}  // namespace goanna::ui::form
