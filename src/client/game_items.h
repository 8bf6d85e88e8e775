#pragma once

#include <memory>

#include "client/interface_parts.h"
#include "ui/items.h"
#include "ui/resources.h"

namespace goanna::client {

/// Wires inventories, icons and the moving of stacks together for the HUD and forms.
class GameItems : public ui::Items {
public:
    GameItems(const VisitParts& visit, ui::Resources& resources);
    ~GameItems() override;

    void receive(const net::DetachedInventory& message);
    /// Until then, no item is drawn.
    void enter(const WorldParts& world);

    const world::InventoryList* list(std::string_view inventory, std::string_view name) override;
    void draw_slot(ui::Screen& screen, const net::SlotAddress& slot, ui::Rect rect) override;
    void draw_slots(ui::Screen& screen, net::SlotAddress first,
                    std::span<const ui::Rect> rects) override;
    void draw_item(ui::Screen& screen, std::string_view item, ui::Rect rect) override;
    void draw_turned_item(ui::Screen& screen, std::string_view item, const ui::ItemTurn& turn,
                          ui::Rect rect) override;
    std::string describe(const net::SlotAddress& slot) override;
    std::string describe(std::string_view item) override;
    void draw_model(ui::Screen& screen, int key, const ui::ModelView& view, ui::Rect rect) override;
    void handle_pointer(ui::Screen& screen, const Hover& hover) override;
    bool holds_stack() const override;
    void let_go() override;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace goanna::client
