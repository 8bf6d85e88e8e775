#pragma once

#include "ui/form/thrifty_resources.h"
#include "ui/form/widget.h"

namespace goanna::ui::form {

class Pane;

/// The widgets of one form at one size: where they are, and their drawing.
class Page {
public:
    Page(Tree tree, const Viewport& viewport, Fonts& fonts, Resources& resources, Items& items);
    Page(const Page&) = delete;

    const Tree& tree() const { return tree_; }
    /// From back to front.
    const std::vector<Widget*>& widgets() const { return widgets_; }
    /// With the tabs that stand above it.
    Rect outline() const;
    /// The foremost one that takes the pointer there, or null.
    Widget* widget_at(glm::vec2 point) const;
    /// The bar of the innermost scroll container there, or null.
    Widget* bar_at(glm::vec2 point) const;

    /// Has each widget inherit from its like. Returns the heirs by their forerunners.
    std::map<const Widget*, Widget*> succeed(const Page& old, bool same);
    /// After scrolling.
    void arrange();
    /// Scrolls the containers around it.
    void reveal(const Widget& widget);

    void draw(Frame& frame);
    /// `lingering` is whether the pointer has been on its widget for a while.
    void draw_tip(Frame& frame, bool lingering);

private:
    struct Entry {
        WidgetPtr widget;
        /// An index of its scroll container, which comes before it; or -1.
        int parent;
    };

    /// Returns the far corner of what it added.
    glm::vec2 add(const std::vector<Element>& elements, int parent);
    Pane& pane(int index) const;

    Tree tree_;
    ThriftyResources resources_;
    Site site_;
    Rect screen_;
    std::vector<Entry> entries_;
    std::vector<Widget*> widgets_, tips_;
    std::vector<std::pair<Pane*, glm::vec2>> panes_;
};

}  // namespace goanna::ui::form
