#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "world/block.h"
#include "world/node_defs.h"

namespace goanna::world {

/// 16 kB each. A server that sends more, however near, has them dropped again.
constexpr size_t kMaxLiveBlocks = 32768;

struct Node {
    ContentId content = kIgnore;
    uint8_t param1 = 0, param2 = 0;
};

/// The blocks that the server keeps up to date.
class Map {
public:
    size_t size() const { return blocks_.size(); }
    bool contains(Vec3i position) const { return blocks_.contains(position); }
    void put(Vec3i position, BlockPtr block) { blocks_[position] = std::move(block); }

    /// `ignore` where there is no block.
    Node node(Vec3i position) const;
    /// Replaces the node's block with a changed copy and returns that, or null if it is not here.
    /// The node is lit from its neighbours; light does not spread from it.
    BlockPtr set_node(Vec3i position, Node node, const NodeDefs& defs);

    /// Looks at the next `count` blocks or so in turn, and drops and returns those more than
    /// `radius` blocks from `centre`.
    std::vector<Vec3i> sweep(Vec3i centre, int radius, size_t count);

private:
    uint8_t light_from_neighbours(Vec3i position, const NodeDefs& defs) const;

    std::unordered_map<Vec3i, BlockPtr, Vec3iHash> blocks_;
    size_t next_bucket_ = 0;
};

}  // namespace goanna::world
