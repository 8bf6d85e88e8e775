#pragma once

#include "ui/items.h"
#include "ui/resources.h"
#include "world/inventory.h"

namespace goanna::ui::form {

/// Every image is 32 by 16 pixels, and "Yes" is the one word that has a translation.
struct FakeResources : Resources {
    ImagePtr image(std::string_view expression) override {
        return expression.empty() ? nullptr : picture;
    }
    std::string translate(std::string_view text) override {
        return std::string(text == "Yes" ? "Ja" : text);
    }
    void play_sound(std::string_view name) override { sounds.emplace_back(name); }

    ImagePtr picture = std::make_shared<media::Image>(media::Image::filled(32, 16));
    std::vector<std::string> sounds;
};

/// Every list has ten slots.
struct FakeItems : Items {
    const world::InventoryList* list(std::string_view, std::string_view) override { return &ten; }
    void draw_slot(Screen&, const net::SlotAddress& slot, Rect) override {
        drawn.push_back(slot.index);
    }
    void draw_item(Screen&, std::string_view, Rect) override {}
    std::string describe(const net::SlotAddress&) override { return "A stack"; }
    std::string describe(std::string_view item) override { return std::string(item); }
    void draw_model(Screen&, int, const ModelView& view, Rect) override { model = view; }
    void handle_pointer(Screen&, const Hover& hover) override {
        hovered = hover.slot ? hover.slot->index : -1;
        outside = hover.outside_form;
    }
    bool holds_stack() const override { return holding; }
    void let_go() override { holding = false; }

    world::InventoryList ten{0, std::vector<world::ItemStack>(10)};
    std::vector<int> drawn;
    ModelView model;
    int hovered = -1;
    bool outside = false, holding = false;
};

}  // namespace goanna::ui::form
