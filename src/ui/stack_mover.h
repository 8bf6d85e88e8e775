#pragma once

#include <optional>
#include <span>

#include "net/interface_messages.h"
#include "ui/events.h"
#include "world/inventory.h"

namespace goanna::ui {

/// Turns the mouse over a form's slots into requests to move, drop and craft, by Luanti's rules.
/// What the pointer holds stays in its slot until it is put down, so closing a form loses nothing.
class StackMover {
public:
    using Slot = net::SlotAddress;

    class Lists {
    public:
        virtual ~Lists() = default;
        /// Null if there is no such list.
        virtual const world::InventoryList* list(std::string_view inventory,
                                                 std::string_view name) const = 0;
        virtual int stack_max(const world::ItemStack& stack) const = 0;
        // Each may show in the lists at once, later or never.
        virtual void request(const net::MoveItem& move) = 0;
        virtual void request(const net::DropItem& drop) = 0;
        virtual void request(const net::CraftItem& craft) = 0;
    };

    /// An inventory must be spelt the same wherever it is named.
    struct Form {
        std::optional<Slot> hovered;
        bool pointer_outside = false;
        std::vector<Slot> ring;
        /// The inventory whose craftpreview the form shows, if any.
        std::string crafting;
    };

    explicit StackMover(Lists& lists) : lists_(lists) {}

    /// Each frame while a form is open.
    void update(const Events& events, Form form, double now);
    void let_go();

    /// What to draw at the pointer.
    world::ItemStack held() const;
    bool holding() const { return hand_.has_value(); }
    /// What to draw in a slot, if that is not what the list has there.
    std::optional<world::ItemStack> shown(const Slot& slot) const;

private:
    enum class Button : uint8_t { left, right, middle, wheel_up, wheel_down };

    struct Hand {
        Slot slot;
        int count = 0;
        /// While the button that picked it up is still down.
        bool dragged = false;
        /// What the slot will hold if the server does as it was asked, and until when to believe
        /// it.
        std::optional<world::ItemStack> awaited;
        double awaited_until = 0;
    };

    /// Null if there is no such slot.
    const world::ItemStack* find(const Slot& slot) const;
    const world::ItemStack& stack(const Slot& slot) const;
    /// In the hand's slot.
    const world::ItemStack& source() const;
    int room_in(const Slot& slot) const;
    bool over_own_slot() const;
    bool over_alike() const;
    bool over_free_or_alike() const;
    std::optional<Slot> next_in_ring(const Slot& slot) const;
    /// What each slot of the spread gets.
    std::vector<int> shares() const;

    void check_hand();
    void collect_craft();
    void press(Button button, bool shift);
    void press_holding(Button button, bool shift);
    void enter_slot(bool shift);
    void release();
    void finish_spread();
    void gather();

    void await(world::ItemStack stack);
    /// Into the hand and its slot, or out of them if negative.
    void gain(int count);
    void put_down(int count);
    void pick_up_more(const Slot& from, int count);
    void drop(int count);
    void send_round_ring(const Slot& from, int count);

    Lists& lists_;
    Form form_;
    std::optional<Hand> hand_;
    std::optional<Button> down_;
    /// The slots crossed since the left button went down with a stack in hand.
    std::vector<Slot> spread_;
    /// Shift-clicks on the craftpreview whose results have not come yet.
    int crafts_to_ring_ = 0;
    double now_ = 0;
    /// The part of a notch that a smooth wheel has turned.
    float wheel_ = 0;
};

}  // namespace goanna::ui
