#include "ui/form/page.h"

#include <glm/common.hpp>

#include "ui/form/scrolling.h"
#include "ui/form/tooltip.h"

namespace goanna::ui::form {
namespace {

WidgetPtr make_widget(const Element& element, const Site& site) {
    switch (element.kind) {
        case Kind::list:
            return make_list(element, site);
        case Kind::button:
        case Kind::image_button:
        case Kind::item_button:
        case Kind::checkbox:
        case Kind::tabheader:
            return make_button(element, site);
        case Kind::field:
        case Kind::pwdfield:
        case Kind::textarea:
            return make_field(element, site);
        case Kind::hypertext:
        case Kind::hypertip:
            return make_hypertext(element, site);
        case Kind::dropdown:
            return make_dropdown(element, site);
        case Kind::table:
        case Kind::textlist:
            return make_table(element, site);
        case Kind::scrollbar:
            return WidgetPtr(new Scrollbar(element, site));
        case Kind::scroll_container:
            return WidgetPtr(new Pane(element, site));
        case Kind::tooltip:
            return make_tooltip(element, site);
        default:
            return make_display(element, site);
    }
}

/// The same for a widget and its like in another version of the form.
std::string identity(const Widget& widget) {
    const Element& element = widget.element;
    return std::string{static_cast<char>(element.kind), element.name.empty()}.append(
        element.name.empty() ? element.raw("at") : element.name);
}

}  // namespace

Page::Page(Tree tree, const Viewport& viewport, Fonts& fonts, Resources& resources, Items& items)
    : tree_(std::move(tree)),
      resources_(resources),
      site_{fonts, resources_, items, tree_,
            measure(tree_, viewport, fonts.line_height(Style().font(viewport.scale)))},
      screen_{{0, 0}, viewport.size} {
    add(tree_.backgrounds, -1);
    add(tree_.elements, -1);
    std::map<std::string_view, Widget*> bars;
    for (Widget* widget : widgets_) {
        if (widget->element.kind == Kind::scrollbar) bars.emplace(widget->element.name, widget);
    }
    for (const auto& [container, extent] : panes_) {
        if (Widget* bar = bars[container->element.raw("bar")])
            container->attach(static_cast<Scrollbar&>(*bar), extent);
    }
    arrange();
}

glm::vec2 Page::add(const std::vector<Element>& elements, int parent) {
    glm::vec2 extent(0);
    for (const Element& element : elements) {
        entries_.push_back({make_widget(element, site_), parent});
        Widget* widget = entries_.back().widget.get();
        (element.kind >= Kind::tooltip ? tips_ : widgets_).push_back(widget);
        extent = glm::max(extent, widget->rect.max);
        if (element.kind == Kind::scroll_container)
            panes_.emplace_back(static_cast<Pane*>(widget),
                                add(element.children, entries_.size() - 1));
    }
    return extent;
}

Pane& Page::pane(int index) const {
    return static_cast<Pane&>(*entries_[index].widget);
}

void Page::arrange() {
    const Rect form = site_.metrics.form;
    for (const auto& [widget, parent] : entries_) {
        widget->area = widget->rect.moved(
            parent < 0 ? form.min : pane(parent).area.min + pane(parent).shift());
        widget->clip = widget->element.noclip ? screen_
                       : parent < 0           ? form
                                              : overlap(pane(parent).area, pane(parent).clip);
    }
}

void Page::reveal(const Widget& widget) {
    const auto entry = std::find_if(entries_.begin(), entries_.end(), [&](const Entry& each) {
        return each.widget.get() == &widget;
    });
    for (int parent = entry->parent; parent >= 0; parent = entries_[parent].parent) {
        pane(parent).reveal(widget.area);
        arrange();
    }
}

Rect Page::outline() const {
    Rect all = site_.metrics.form;
    for (const Widget* widget : widgets_) {
        if (widget->element.kind == Kind::tabheader)
            all.min.y = std::min(all.min.y, widget->area.min.y);
    }
    return all;
}

Widget* Page::widget_at(glm::vec2 point) const {
    for (size_t i = widgets_.size(); i-- > 0;) {
        if (widgets_[i]->covers(point) && widgets_[i]->clip.contains(point)) return widgets_[i];
    }
    return nullptr;
}

Widget* Page::bar_at(glm::vec2 point) const {
    for (const auto& [container, extent] : panes_) {
        if (container->bar && overlap(container->area, container->clip).contains(point))
            return container->bar;
    }
    return nullptr;
}

std::map<const Widget*, Widget*> Page::succeed(const Page& old, bool same) {
    std::multimap<std::string, const Widget*> waiting;
    for (const Widget* widget : old.widgets_) waiting.emplace(identity(*widget), widget);
    std::map<const Widget*, Widget*> heirs;
    for (Widget* widget : widgets_) {
        const std::string key = identity(*widget);
        const auto like = waiting.lower_bound(key);
        if (like == waiting.end() || like->first != key) continue;
        widget->inherit(*like->second, same);
        heirs[like->second] = widget;
        waiting.erase(like);
    }
    arrange();
    return heirs;
}

void Page::draw(Frame& frame) {
    resources_.begin_frame();
    Canvas& canvas = frame.canvas;
    if (tree_.fills_screen) canvas.fill(screen_, tree_.screen_colour);
    if (tree_.fills_form) canvas.fill(site_.metrics.form, tree_.colour);
    // The label of a field stands above it.
    const float reach = site_.fonts.line_height(site_.plain_font());
    Rect current = screen_;
    canvas.push_clip(current);
    for (Widget* widget : widgets_) {
        const Rect &area = widget->area, &clip = widget->clip;
        if (area.max.y < clip.min.y || area.min.y - reach > clip.max.y || area.max.x < clip.min.x ||
            area.min.x > clip.max.x)
            continue;
        if (clip != current) {
            canvas.pop_clip();
            canvas.push_clip(current = clip);
        }
        widget->draw(frame);
    }
    canvas.pop_clip();
}

void Page::draw_tip(Frame& frame, bool lingering) {
    const glm::vec2 pointer = frame.events.pointer;
    Widget *named = nullptr, *around = nullptr;
    for (Widget* tip : tips_) {
        const Element& element = tip->element;
        if (element.size) {
            if (!around && tip->area.contains(pointer) && tip->clip.contains(pointer)) around = tip;
        } else if (frame.hovered && !frame.hovered->element.name.empty() &&
                   element.raw("target") == frame.hovered->element.name) {
            if (!named || element.kind <= named->element.kind) named = tip;
        }
    }
    if (named && lingering) return named->draw(frame);
    const bool due =
        frame.hovered && !named && (lingering || frame.hovered->element.kind == Kind::list);
    if (const std::string own = due ? frame.hovered->tip(pointer) : ""; !own.empty())
        return draw_tooltip(frame, site_, own, tree_.tip_colour, tree_.tip_ink);
    if (around) around->draw(frame);
}

}  // namespace goanna::ui::form
