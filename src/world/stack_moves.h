#pragma once

// What a server does with the stacks that it is asked to move, where no mod objects.

#include "world/inventory.h"

namespace goanna::world {

/// Whether they differ in count alone.
bool alike(const ItemStack& a, const ItemStack& b);
/// How many of `stack` may join `target`. An empty slot takes any number.
int room_for(const ItemStack& stack, const ItemStack& target, int stack_max);
/// Empty for a count of 0 or less.
ItemStack with_count(const ItemStack& stack, int count);

/// Moves what fits of `count`, or swaps the stacks if nothing does.
void move_stack(ItemStack& from, ItemStack& to, int count, int stack_max);
/// Tops up the list's stacks, and then takes its first empty slot.
void move_into_list(ItemStack& from, InventoryList& to, int count, int stack_max);

}  // namespace goanna::world
