#include "client/player_items.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/log.h"
#include "world/stack_moves.h"

namespace goanna::client {
namespace {

constexpr float kDefaultRange = 4;
constexpr int kLongestHotbar = 32;

}  // namespace

void PlayerItems::set_defs(std::shared_ptr<const world::ItemDefs> defs) {
    defs_ = std::move(defs);
    refresh();
}

void PlayerItems::receive(const net::PlayerInventory& message) {
    try {
        confirmed_.update(message.text);
    } catch (const DecodeError& error) {
        if (!std::exchange(warned_, true)) log::warning("skipped an inventory: {}", error.what());
    }
    inventory_ = confirmed_;
    refresh();
}

world::ItemStack* PlayerItems::find(const net::SlotAddress& slot) {
    world::InventoryList* list = inventory_.find(slot.list);
    const size_t index = slot.index;
    return list && index < list->stacks.size() ? &list->stacks[index] : nullptr;
}

void PlayerItems::predict(const net::MoveItem& move) {
    world::ItemStack *from = find(move.from), *to = find(move.to);
    if (!from || !to) return;
    const int count = move.count > 0 ? move.count : from->count;
    const int stack_max = defs()[from->name].stack_max;
    if (move.anywhere) {
        world::move_into_list(*from, *inventory_.find(move.to.list), count, stack_max);
    } else {
        world::move_stack(*from, *to, count, stack_max);
    }
    refresh();
}

void PlayerItems::predict(const net::DropItem& drop) {
    if (world::ItemStack* from = find(drop.from))
        *from = world::with_count(*from, drop.count > 0 ? from->count - drop.count : 0);
    refresh();
}

void PlayerItems::receive(const net::HotbarStyle& message) {
    const int slots = message.slots.value_or(0);
    if (slots > 0 && slots <= kLongestHotbar) hotbar_length_ = slots;
}

void PlayerItems::update(const Controls& controls, net::Session& session) {
    const int slots = std::min<int>(hotbar_length_, inventory_.list("main").stacks.size());
    if (slots == 0) return;
    int index = floor_mod(std::min(wield_index_, slots - 1) + controls.slot_step, slots);
    if (controls.slot >= 0 && controls.slot < slots) index = controls.slot;
    if (std::exchange(wield_index_, index) != index) {
        session.send(net::WieldIndex{index});
        refresh();
    }
    if (controls.drop && !selected().empty())
        session.send(net::DropItem{controls.sneak ? 1 : 0, {"current_player", "main", index}});
}

const world::ItemStack& PlayerItems::wielded() const {
    return selected().empty() ? inventory_.stack("hand", 0) : selected();
}

float PlayerItems::range() const {
    if (wielded_def_.range >= 0) return wielded_def_.range;
    return hand_def_.range >= 0 ? hand_def_.range : kDefaultRange;
}

std::optional<world::DigTime> PlayerItems::dig_time(const world::NodeDef& node) const {
    if (wielded_def_.tool) {
        if (auto time = world::dig_time(node.groups, *wielded_def_.tool)) return time;
    }
    return hand_def_.tool ? world::dig_time(node.groups, *hand_def_.tool) : std::nullopt;
}

void PlayerItems::refresh() {
    wielded_def_ = wielded().definition(*defs_);
    hand_def_ = inventory_.stack("hand", 0).definition(*defs_);
    if (!hand_def_.tool) hand_def_.tool = defs()[""].tool.value_or(world::ToolCapabilities{});
}

}  // namespace goanna::client
