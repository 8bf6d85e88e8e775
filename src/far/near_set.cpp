#include "far/near_set.h"

#include <algorithm>
#include <glm/common.hpp>

namespace goanna::far {
namespace {

/// A block enters at this share of the distance at which it leaves.
constexpr float kInwardHysteresis = 0.9F;

const world::BlockPtr kNoBlock;

Box block_box(Vec3i position) {
    const glm::vec3 min = glm::vec3(position.x, position.y, position.z) * float{kBlockSize};
    return {min, min + float{kBlockSize}};
}

bool has_dark_hollow(const BlockLod& lod) {
    return std::ranges::any_of(
        lod.columns, [](const LodColumn& cell) { return (cell.solid | cell.lit) != UINT16_MAX; });
}

}  // namespace

void NearSet::put(Vec3i position, world::BlockPtr block) {
    Live& live = live_[position];
    live.block = std::move(block);
    if (live.near) outdate_around(position);
}

void NearSet::erase(Vec3i position) {
    const auto found = live_.find(position);
    if (found == live_.end()) return;
    if (found->second.near) set_near(position, found->second, false);
    live_.erase(found);
}

bool NearSet::select(const View& view, const Detail& detail) {
    const bool in_cave = is_sunless(view.eye);
    std::vector<std::pair<float, Vec3i>> entering;
    for (auto& [position, live] : live_) {
        const Box box = block_box(position);
        const float distance = view.distance(box);
        const float share = live.near ? 1 : kInwardHysteresis;
        const bool wanted = distance <= detail.near_distance * share &&
                            (view.pixels_per_node(box) * share >= detail.near_pixels ||
                             (in_cave && has_dark_hollow(*voxels_.find(position)->lod)));
        if (live.near && !wanted) set_near(position, live, false);
        if (!live.near && wanted) entering.emplace_back(distance, position);
    }
    std::ranges::sort(entering);
    const size_t admitted = std::min(entering.size(), kMaxNewNearBlocks);
    for (size_t i = 0; i < admitted; ++i)
        set_near(entering[i].second, live_[entering[i].second], true);
    return admitted < entering.size();
}

bool NearSet::is_sunless(glm::vec3 eye) const {
    const glm::ivec3 node = glm::floor(eye);
    const world::BlockPtr& block = live_block(block_of({node.x, node.y, node.z}));
    if (!block) return false;
    const uint8_t light = block->param1[world::Block::index(node.x & 15, node.y & 15, node.z & 15)];
    return (light & 15) <= light >> 4;
}

const world::BlockPtr& NearSet::near_block(Vec3i position) const {
    const auto found = live_.find(position);
    return found != live_.end() && found->second.near ? found->second.block : kNoBlock;
}

const world::BlockPtr& NearSet::live_block(Vec3i position) const {
    const auto found = live_.find(position);
    return found != live_.end() ? found->second.block : kNoBlock;
}

void NearSet::set_near(Vec3i position, Live& live, bool near) {
    live.near = near;
    voxels_.set_near(position, near);
    outdate_around(position);
}

/// A block's faces, light and shading depend on all 26 neighbours.
void NearSet::outdate_around(Vec3i position) {
    outdated_.insert(position);
    for (int i = 0; i < 27; ++i) {
        const Vec3i neighbour = position + Vec3i{i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
        if (near_block(neighbour)) outdated_.insert(neighbour);
    }
}

}  // namespace goanna::far
