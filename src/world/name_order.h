#pragma once

#include <vector>

#include "world/block.h"
#include "world/node_defs.h"

namespace goanna::world {

/// Numbers a game's nodes by name. A server's own ids can change at every start, as many games
/// register nodes in the order of a hash table, so stored blocks use these ranks instead.
class NameOrder {
public:
    NameOrder() = default;
    explicit NameOrder(const NodeDefs& defs);

    /// By rank.
    const std::vector<ContentId>& ids() const { return ids_; }

    Block to_ranks(const Block& block) const { return translate(block, ranks_, ranks_[kUnknown]); }
    Block to_ids(const Block& block) const { return translate(block, ids_, kUnknown); }

private:
    static Block translate(Block block, const std::vector<ContentId>& table, ContentId fallback);

    std::vector<ContentId> ids_, ranks_;
};

}  // namespace goanna::world
