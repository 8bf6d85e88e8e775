#pragma once

#include "world/item_defs.h"

namespace goanna::world {

constexpr size_t kMaxInventoryLists = 1024;
/// In all the lists of one inventory.
constexpr size_t kMaxInventorySlots = 65536;
/// In memory. A slot takes that even if the text leaves it out.
constexpr size_t kMaxInventoryBytes = size_t{64} << 20;
/// Further keys are left out.
constexpr size_t kMaxStackMetadataKeys = 1024;
/// A stack whose metadata says more of its tool capabilities has none.
constexpr size_t kMaxToolCapabilityBytes = 65536;

struct InventoryList {
    int width = 0;
    std::vector<ItemStack> stacks;
};

class Inventory {
public:
    /// Takes the server's untrusted text, which may keep lists and stacks as they are. Throws
    /// DecodeError, and then nothing has changed.
    void update(std::string_view text);

    /// Null if there is none of that name.
    const InventoryList* find(std::string_view name) const;
    InventoryList* find(std::string_view name);
    /// An empty list if there is none of that name.
    const InventoryList& list(std::string_view name) const;
    /// An empty stack if there is no such slot.
    const ItemStack& stack(std::string_view list_name, size_t index) const;
    /// About how much memory it took at its last update.
    size_t bytes() const { return bytes_; }

private:
    std::map<std::string, InventoryList, std::less<>> lists_;
    size_t bytes_ = 0;
};

}  // namespace goanna::world
