#pragma once

#include <unordered_map>
#include <utility>
#include <vector>

#include "world/block.h"
#include "world/node_defs.h"

namespace goanna::world {

/// 16 kB each. A server that sends more, however near, has them dropped again.
constexpr size_t kMaxLiveBlocks = 32768;
/// An edit whose light would pass through more nodes than this leaves the light as it was.
constexpr size_t kMaxRelitNodes = 65536;

struct Node {
    ContentId content = kIgnore;
    uint8_t param1 = 0, param2 = 0;
};

using ChangedBlocks = std::vector<std::pair<Vec3i, BlockPtr>>;

/// The blocks that the server keeps up to date.
class Map {
public:
    size_t size() const { return blocks_.size(); }
    bool contains(Vec3i position) const { return blocks_.contains(position); }
    void put(Vec3i position, BlockPtr block) { blocks_[position] = std::move(block); }
    /// Null if it is not here.
    const Block* block(Vec3i position) const;

    /// `ignore` where there is no block.
    Node node(Vec3i position) const;
    /// Sets a node and mends the light around it, as the server does without saying. Replaces the
    /// blocks that change with copies, and returns those: none if the node's block is not here.
    ChangedBlocks set_node(Vec3i position, Node node, const NodeDefs& defs);

    /// Looks at the next `count` blocks or so in turn, and drops and returns those more than
    /// `radius` blocks from `centre`.
    std::vector<Vec3i> sweep(Vec3i centre, int radius, size_t count);

private:
    std::unordered_map<Vec3i, BlockPtr, Vec3iHash> blocks_;
    size_t next_bucket_ = 0;
};

}  // namespace goanna::world
