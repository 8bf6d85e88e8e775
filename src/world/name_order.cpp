#include "world/name_order.h"

#include <algorithm>

namespace goanna::world {

NameOrder::NameOrder(const NodeDefs& defs) {
    for (size_t id = 0; id < defs.size(); ++id) {
        if (id == kUnknown || &defs[id] != &defs[kUnknown]) ids_.push_back(id);
    }
    std::ranges::stable_sort(ids_, {},
                             [&](ContentId id) -> const std::string& { return defs[id].name; });
    ranks_.assign(defs.size(), std::ranges::find(ids_, kUnknown) - ids_.begin());
    for (size_t rank = 0; rank < ids_.size(); ++rank) ranks_[ids_[rank]] = rank;
}

Block NameOrder::translate(Block block, const std::vector<ContentId>& table, ContentId fallback) {
    for (ContentId& content : block.content)
        content = content < table.size() ? table[content] : fallback;
    return block;
}

}  // namespace goanna::world
