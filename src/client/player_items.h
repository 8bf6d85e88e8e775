#pragma once

#include <memory>

#include "client/controls.h"
#include "net/session.h"
#include "world/inventory.h"

namespace goanna::client {

/// The local player's inventory, and which of its stacks is wielded.
class PlayerItems {
public:
    PlayerItems() { refresh(); }

    void set_defs(std::shared_ptr<const world::ItemDefs> defs);
    void receive(const net::PlayerInventory& message);
    void receive(const net::HotbarStyle& message);
    /// Shows what the server will make of a request within this inventory, until it answers.
    void predict(const net::MoveItem& move);
    void predict(const net::DropItem& drop);

    /// Selects and drops.
    void update(const Controls& controls, net::Session& session);

    const world::ItemDefs& defs() const { return *defs_; }
    const world::Inventory& inventory() const { return inventory_; }
    int hotbar_length() const { return hotbar_length_; }
    int wield_index() const { return wield_index_; }
    /// The hotbar's stack, which may be empty.
    const world::ItemStack& selected() const { return inventory_.stack("main", wield_index_); }
    /// What shows in the hand and acts: the selected stack, or else that of the list "hand".
    const world::ItemStack& wielded() const;
    /// Of wielded(), with its metadata applied.
    const world::ItemDef& wielded_def() const { return wielded_def_; }

    /// Always has tool capabilities.
    const world::ItemDef& hand_def() const { return hand_def_; }

    /// In nodes.
    float range() const;
    /// With the wielded item, or failing that with the hand.
    std::optional<world::DigTime> dig_time(const world::NodeDef& node) const;

private:
    /// Null if there is no such slot.
    world::ItemStack* find(const net::SlotAddress& slot);
    void refresh();

    std::shared_ptr<const world::ItemDefs> defs_ = std::make_shared<world::ItemDefs>();
    /// As the server last told it, and with the predictions since.
    world::Inventory confirmed_, inventory_;
    int wield_index_ = 0, hotbar_length_ = 8;
    world::ItemDef wielded_def_, hand_def_;
    bool warned_ = false;
};

}  // namespace goanna::client
