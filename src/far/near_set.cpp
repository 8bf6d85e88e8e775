#include "far/near_set.h"

#include <algorithm>

namespace goanna::far {
namespace {

/// A block enters at this share of the distance at which it leaves.
constexpr float kInwardHysteresis = 0.9F;

const world::BlockPtr kNoBlock;

Box block_box(Vec3i position) {
    const glm::vec3 min = glm::vec3(position.x, position.y, position.z) * float{kBlockSize};
    return {min, min + float{kBlockSize}};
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
    std::vector<std::pair<float, Vec3i>> entering;
    for (auto& [position, live] : live_) {
        const Box box = block_box(position);
        const float distance = view.distance(box);
        const float share = live.near ? 1 : kInwardHysteresis;
        const bool wanted = distance <= detail.near_distance * share &&
                            view.pixels_per_node(box) * share >= detail.near_pixels;
        if (live.near && !wanted) set_near(position, live, false);
        if (!live.near && wanted) entering.emplace_back(distance, position);
    }
    std::ranges::sort(entering);
    const size_t admitted = std::min(entering.size(), kMaxNewNearBlocks);
    for (size_t i = 0; i < admitted; ++i)
        set_near(entering[i].second, live_[entering[i].second], true);
    return admitted < entering.size();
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
