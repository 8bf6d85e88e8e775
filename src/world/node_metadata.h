#pragma once

#include <unordered_map>

#include "base/coords.h"
#include "world/inventory.h"

namespace goanna::world {

/// Of all nodes together. Past it, further nodes have none.
constexpr size_t kMaxNodeMetadataBytes = size_t{128} << 20;

/// The fields and inventories of the nodes in live blocks.
class NodeMetadata {
public:
    /// Replaces a block's with the untrusted list that ends its data. Throws DecodeError, and then
    /// keeps the nodes that came before the fault.
    void put_block(Vec3i block, std::string_view list);
    void drop_block(Vec3i block);
    /// From a list with absolute positions. Nodes in blocks that were not put are left out. Throws
    /// as put_block() does.
    void change(std::string_view list);
    void clear(Vec3i node);

    /// Empty if there is none. A value of `${key}` stands for that field's. Lasts until a change.
    std::string_view field(Vec3i node, std::string_view key) const;
    /// The value of that field if `text` is `${key}`, and else `text`.
    std::string_view resolve(Vec3i node, std::string_view text) const;
    /// Null if the node has no metadata. Empty if what the server sent is malformed, or too large.
    const Inventory* inventory(Vec3i node) const;

private:
    struct Entry {
        std::map<std::string, std::string, std::less<>> fields;
        /// Few are ever opened, so it is parsed when it is first asked for.
        std::string inventory_text;
        mutable std::optional<Inventory> inventory;
        mutable size_t bytes = 0;
    };

    void read(std::string_view list, std::optional<Vec3i> block);
    const Entry* find(Vec3i node) const;

    std::unordered_map<Vec3i, std::map<Vec3i, Entry>, Vec3iHash> blocks_;
    mutable size_t bytes_ = 0;
};

}  // namespace goanna::world
