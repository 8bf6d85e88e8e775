#include "ui/form/widget.h"
#include "world/inventory.h"

namespace goanna::ui::form {
namespace {

class List : public Widget {
public:
    using Widget::Widget;

    bool covers(glm::vec2 point) const override { return index_at(point) >= 0; }

    glm::vec2 slot_size() const override { return grid_.slot; }

    std::optional<net::SlotAddress> slot_at(glm::vec2 point) const override {
        const int index = index_at(point);
        if (index < 0) return {};
        return net::SlotAddress{address_.inventory, address_.list, first_ + index};
    }

    std::string tip(glm::vec2 point) const override {
        const std::optional<net::SlotAddress> slot = slot_at(point);
        return slot && !site.items.holds_stack() ? site.items.describe(*slot) : "";
    }

    void draw(Frame& frame) override {
        const int count = slot_count();
        if (count == 0) return;
        // Only the rows in view, as a scrolled list may be long.
        const auto row_start = [&](float y) {
            const double row = std::floor((y - area.min.y) / grid_.step.y);
            return static_cast<int>(std::clamp<double>(row * grid_.columns, 0, count));
        };
        const int from = row_start(clip.min.y);
        const int to = std::min(row_start(clip.max.y + grid_.step.y), from + frame.slots_left);
        frame.slots_left -= to - from;
        const int hovered = frame.hovered == this ? index_at(frame.events.pointer) : -1;
        const Tree& tree = site.tree;
        std::vector<Rect> slots;
        for (int i = from; i < to; ++i) {
            const Rect slot = slots.emplace_back(slot_rect(i));
            frame.canvas.fill(slot, i == hovered ? tree.slot_hover_colour : tree.slot_colour);
            if (tree.slot_border) frame.canvas.outline(slot.grown(1), *tree.slot_border);
        }
        site.items.draw_slots(frame.screen, {address_.inventory, address_.list, first_ + from},
                              slots);
    }

private:
    int slot_count() const {
        const world::InventoryList* list = site.items.list(address_.inventory, address_.list);
        return std::clamp<int64_t>(list ? std::ssize(list->stacks) - first_ : 0, 0,
                                   int64_t{grid_.columns} * grid_.rows);
    }

    Rect slot_rect(int index) const {
        const int column = index % grid_.columns, row = index / grid_.columns;
        const float x = area.min.x + std::trunc(column * grid_.step.x),
                    y = area.min.y + std::trunc(row * grid_.step.y);
        return {{x, y}, {x + grid_.slot.x, y + grid_.slot.y}};
    }

    /// Among those shown, or -1.
    int index_at(glm::vec2 point) const {
        if (!area.contains(point)) return -1;
        const glm::vec<2, int64_t> cell((point - area.min + 0.99F) / grid_.step);
        const int64_t index = cell.y * grid_.columns + cell.x;
        return index < slot_count() && slot_rect(index).contains(point) ? index : -1;
    }

    net::SlotAddress address_{std::string(element.raw("inventory")),
                              std::string(element.raw("list"))};
    SlotGrid grid_ = slot_grid(element, site.metrics);
    int first_ = integer(element.raw("first"));
};

}  // namespace

WidgetPtr make_list(const Element& element, const Site& site) {
    return WidgetPtr(new List(element, site));
}

}  // namespace goanna::ui::form
