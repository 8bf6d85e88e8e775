#include "world/stack_moves.h"

#include <algorithm>

namespace goanna::world {
namespace {

/// Returns how many it moved.
int move_what_fits(ItemStack& from, ItemStack& to, int count, int stack_max) {
    const int moved = std::min(count, room_for(from, to, stack_max));
    if (moved <= 0) return 0;
    to = with_count(to.empty() ? from : to, to.count + moved);
    from = with_count(from, from.count - moved);
    return moved;
}

}  // namespace

bool alike(const ItemStack& a, const ItemStack& b) {
    return a.name == b.name && a.wear == b.wear && a.metadata == b.metadata;
}

int room_for(const ItemStack& stack, const ItemStack& target, int stack_max) {
    if (target.empty()) return stack.count;
    if (stack.name != target.name || stack.metadata != target.metadata) return 0;
    return std::clamp<int>(stack_max - target.count, 0, stack.count);
}

ItemStack with_count(const ItemStack& stack, int count) {
    if (count <= 0) return {};
    ItemStack copy = stack;
    copy.count = count;
    return copy;
}

void move_stack(ItemStack& from, ItemStack& to, int count, int stack_max) {
    if (&from == &to || from.empty()) return;
    if (move_what_fits(from, to, count, stack_max) == 0) std::swap(from, to);
}

void move_into_list(ItemStack& from, InventoryList& to, int count, int stack_max) {
    for (const bool empty : {false, true}) {
        for (ItemStack& target : to.stacks) {
            if (&target != &from && target.empty() == empty)
                count -= move_what_fits(from, target, count, stack_max);
        }
    }
}

}  // namespace goanna::world
