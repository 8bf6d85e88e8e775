#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "net/interface_messages.h"
#include "ui/item_turn.h"
#include "ui/screen.h"

namespace goanna::world {
struct InventoryList;
}

namespace goanna::ui {

/// A form's model[].
struct ModelView {
    std::string mesh;
    std::vector<std::string> textures;
    /// Degrees about X and Y.
    glm::vec2 rotation{0};
    float frame = 0;
};

/// The game's items and inventories, as the HUD and forms show and use them. An inventory is named
/// as in net::SlotAddress.
class Items {
public:
    virtual ~Items() = default;

    /// Null if there is no such list.
    virtual const world::InventoryList* list(std::string_view inventory, std::string_view name) = 0;
    /// Icon, count and wear of what is in the slot, less what the pointer holds of it.
    virtual void draw_slot(Screen& screen, const net::SlotAddress& slot, Rect rect) = 0;
    /// Slots that follow each other in a list, and do not overlap. It takes fewer draw calls.
    virtual void draw_slots(Screen& screen, net::SlotAddress first, std::span<const Rect> rects) {
        for (const Rect rect : rects) {
            draw_slot(screen, first, rect);
            ++first.index;
        }
    }
    /// Of an item string such as "default:torch 5".
    virtual void draw_item(Screen& screen, std::string_view item, Rect rect) = 0;
    virtual void draw_turned_item(Screen& screen, std::string_view item, const ItemTurn& /*turn*/,
                                  Rect rect) {
        draw_item(screen, item, rect);
    }
    /// Translated descriptions, for tooltips.
    virtual std::string describe(const net::SlotAddress& slot) = 0;
    virtual std::string describe(std::string_view item) = 0;
    /// `key` tells the models of one form apart.
    virtual void draw_model(Screen& screen, int key, const ModelView& view, Rect rect) = 0;

    /// What an open form knows of the pointer and of its lists.
    struct Hover {
        /// Null unless the pointer is over a slot.
        const net::SlotAddress* slot = nullptr;
        bool outside_form = false;
        /// The form's listring, whose indices mean nothing.
        std::span<const net::SlotAddress> ring;
        glm::vec2 slot_size{0};
    };
    /// Each frame while a form is open, after it is drawn: moves stacks as the events say, and
    /// draws the held one at the pointer.
    virtual void handle_pointer(Screen& screen, const Hover& hover) = 0;
    virtual bool holds_stack() const = 0;
    /// When the form closes.
    virtual void let_go() = 0;
};

}  // namespace goanna::ui
