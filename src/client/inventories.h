#pragma once

#include "ui/stack_mover.h"
#include "world/inventory.h"

namespace goanna::net {
class Session;
}
namespace goanna::world {
class NodeMetadata;
}

namespace goanna::client {

class PlayerItems;

/// Further ones are ignored, as is what would take them past this much memory.
constexpr size_t kMaxDetachedInventories = 16384, kMaxDetachedBytes = size_t{128} << 20;

/// Finds the player's, nodes' and detached lists by the names that forms give them, and asks the
/// server to change them.
class Inventories : public ui::StackMover::Lists {
public:
    Inventories(net::Session& session, PlayerItems& player, std::string_view player_name);

    void receive(const net::DetachedInventory& message);
    void enter(const world::NodeMetadata& nodes) { nodes_ = &nodes; }

    /// One spelling for each inventory, as the server reads it.
    std::string canonical(std::string_view inventory) const;

    const world::InventoryList* list(std::string_view inventory,
                                     std::string_view name) const override;
    int stack_max(const world::ItemStack& stack) const override;
    void request(const net::MoveItem& move) override;
    void request(const net::DropItem& drop) override;
    void request(const net::CraftItem& craft) override;

private:
    struct Detached {
        world::Inventory inventory;
        size_t bytes = 0;
    };

    const world::Inventory* find(std::string_view inventory) const;

    net::Session& session_;
    PlayerItems& player_;
    std::string own_name_;
    const world::NodeMetadata* nodes_ = nullptr;
    std::map<std::string, Detached, std::less<>> detached_;
    size_t detached_bytes_ = 0;
    bool warned_ = false;
};

}  // namespace goanna::client
