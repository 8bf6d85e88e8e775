#include "world/map.h"

#include <algorithm>

namespace goanna::world {
namespace {

constexpr int kSunlight = 15;

int index_in_block(Vec3i node) {
    return Block::index(node.x & 15, node.y & 15, node.z & 15);
}

}  // namespace

Node Map::node(Vec3i position) const {
    const auto found = blocks_.find(block_of(position));
    if (found == blocks_.end()) return {};
    const Block& block = *found->second;
    const int i = index_in_block(position);
    return {block.content[i], block.param1[i], block.param2[i]};
}

BlockPtr Map::set_node(Vec3i position, Node node, const NodeDefs& defs) {
    const auto found = blocks_.find(block_of(position));
    if (found == blocks_.end()) return nullptr;
    const auto copy = std::make_shared<Block>(*found->second);
    const int i = index_in_block(position);
    copy->content[i] = node.content;
    copy->param1[i] =
        defs[node.content].stores_light ? light_from_neighbours(position, defs) : node.param1;
    copy->param2[i] = node.param2;
    return found->second = copy;
}

uint8_t Map::light_from_neighbours(Vec3i position, const NodeDefs& defs) const {
    int day = 0, night = 0;
    for (int face = 0; face < kFaceCount; ++face) {
        const Node neighbour = node(position + kFaceNormals[face]);
        if (!defs[neighbour.content].stores_light) continue;
        const int its_day = neighbour.param1 & 15;
        day = std::max(day, face == kUp && its_day == kSunlight ? kSunlight : its_day - 1);
        night = std::max(night, (neighbour.param1 >> 4) - 1);
    }
    return day | night << 4;
}

std::vector<Vec3i> Map::sweep(Vec3i centre, int radius, size_t count) {
    std::vector<Vec3i> dropped;
    for (size_t seen = 0; seen < std::min(count, blocks_.bucket_count()); ++seen) {
        next_bucket_ = (next_bucket_ + 1) % blocks_.bucket_count();
        for (auto entry = blocks_.begin(next_bucket_); entry != blocks_.end(next_bucket_);
             ++entry) {
            const Vec3i offset = entry->first - centre;
            const int64_t x = offset.x, y = offset.y, z = offset.z;
            if (x * x + y * y + z * z > radius * radius) dropped.push_back(entry->first);
        }
    }
    for (const Vec3i position : dropped) blocks_.erase(position);
    return dropped;
}

}  // namespace goanna::world
