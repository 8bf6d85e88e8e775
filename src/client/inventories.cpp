#include "client/inventories.h"

#include <utility>

#include "base/error.h"
#include "base/log.h"
#include "base/text.h"
#include "client/player_items.h"
#include "world/node_metadata.h"

namespace goanna::client {
namespace {

constexpr std::string_view kOwn = "current_player", kNode = "nodemeta:", kDetached = "detached:";

/// Each number counts as far as it is a whole one, as on the server.
std::optional<Vec3i> node_of(std::string_view inventory) {
    if (!inventory.starts_with(kNode)) return std::nullopt;
    inventory.remove_prefix(kNode.size());
    Vec3i node;
    for (int* axis : {&node.x, &node.y, &node.z}) {
        const std::string_view number = trim(inventory.substr(0, inventory.find(',')));
        std::from_chars(number.data(), number.data() + number.size(), *axis);
        inventory.remove_prefix(std::min(inventory.find(','), inventory.size() - 1) + 1);
    }
    return node;
}

}  // namespace

Inventories::Inventories(net::Session& session, PlayerItems& player, std::string_view player_name)
    : session_(session), player_(player), own_name_("player:" + std::string(player_name)) {}

void Inventories::receive(const net::DetachedInventory& message) {
    Detached detached;
    if (auto old = detached_.extract(message.name)) detached = std::move(old.mapped());
    detached_bytes_ -= detached.bytes;
    if (!message.text) return;
    try {
        detached.inventory.update(*message.text);
        detached.bytes = message.name.size() + detached.inventory.bytes();
        if (detached_.size() >= kMaxDetachedInventories ||
            detached_bytes_ + detached.bytes > kMaxDetachedBytes) {
            throw DecodeError("there are more than {}, or {} MB of them", kMaxDetachedInventories,
                              kMaxDetachedBytes >> 20);
        }
        detached_bytes_ += detached.bytes;
        detached_.emplace(message.name, std::move(detached));
    } catch (const DecodeError& error) {
        if (!std::exchange(warned_, true))
            log::warning("skipped a detached inventory: {}", error.what());
    }
}

std::string Inventories::canonical(std::string_view inventory) const {
    if (const auto node = node_of(inventory))
        return fmt::format("{}{},{},{}", kNode, node->x, node->y, node->z);
    return std::string(inventory == own_name_ ? kOwn : inventory);
}

const world::Inventory* Inventories::find(std::string_view inventory) const {
    if (inventory == kOwn || inventory == own_name_) return &player_.inventory();
    if (const auto node = node_of(inventory)) return nodes_ ? nodes_->inventory(*node) : nullptr;
    if (!inventory.starts_with(kDetached)) return nullptr;
    const auto found = detached_.find(inventory.substr(kDetached.size()));
    return found == detached_.end() ? nullptr : &found->second.inventory;
}

const world::InventoryList* Inventories::list(std::string_view inventory,
                                              std::string_view name) const {
    const world::Inventory* found = find(inventory);
    return found ? found->find(name) : nullptr;
}

int Inventories::stack_max(const world::ItemStack& stack) const {
    return player_.defs()[stack.name].stack_max;
}

// Mods rule over other inventories in ways that a client cannot foresee: a creative list never runs
// out, and a bin stays empty. So only what stays within the player's own is predicted.

void Inventories::request(const net::MoveItem& move) {
    session_.send(move);
    if (move.from.inventory == kOwn && move.to.inventory == kOwn) player_.predict(move);
}

void Inventories::request(const net::DropItem& drop) {
    session_.send(drop);
    if (drop.from.inventory == kOwn) player_.predict(drop);
}

void Inventories::request(const net::CraftItem& craft) {
    session_.send(craft);
}

}  // namespace goanna::client
