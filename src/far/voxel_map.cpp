#include "far/voxel_map.h"

#include <algorithm>
#include <numeric>

namespace goanna::far {
namespace {

/// A block column is the square of level 0 with the block's own X and Z.
TileKey column_key(int block_x, int block_z) {
    return {0, block_x, block_z};
}

/// A square's place among those of its level in its region.
int local_index(TileKey key) {
    const int across = kCells >> key.level;
    return (key.z & (across - 1)) * across + (key.x & (across - 1));
}

int extent_index(TileKey key) {
    constexpr int kLevelStarts[] = {0, 256, 320, 336, 340};
    return kLevelStarts[key.level] + local_index(key);
}

void widen(VoxelMap::Extent& extent, const VoxelMap::Extent& part) {
    if (part.stamp == 0) return;
    extent = extent.stamp == 0 ? part
                               : VoxelMap::Extent{1, std::min(extent.finest, part.finest),
                                                  std::min(extent.bottom, part.bottom),
                                                  std::max(extent.top, part.top)};
}

/// Air counts only in a stack that has nothing else, so that detail follows the land.
VoxelMap::Extent extent_of(const Stack& stack) {
    VoxelMap::Extent extent;
    for (const VoxelEntry& entry : stack) {
        if (entry.lod->empty()) continue;
        widen(extent, {1, entry.lod->finest, entry.y * kBlockSize, (entry.y + 1) * kBlockSize});
    }
    if (extent.stamp == 0 && !stack.empty()) {
        const int bottom = stack.front().y * kBlockSize;
        extent = {1, kBlockLevel, bottom, bottom};
    }
    return extent;
}

}  // namespace

void VoxelMap::put(Vec3i block, Origin origin, BlockLodPtr lod) {
    const VoxelEntry* known = find(block);
    if (known && known->origin > origin) return;
    edit(block, [&](Stack& stack, Stack::iterator at) {
        if (!known) at = stack.insert(at, {.y = block.y});
        at->origin = origin;
        at->lod = std::move(lod);
    });
}

void VoxelMap::demote(Vec3i block, Origin origin) {
    if (!find(block)) return;
    edit(block, [&](Stack&, Stack::iterator at) {
        at->origin = origin;
        at->near = false;
    });
}

void VoxelMap::set_near(Vec3i block, bool near) {
    if (find(block)) edit(block, [&](Stack&, Stack::iterator at) { at->near = near; });
}

void VoxelMap::erase(Vec3i block) {
    if (find(block)) edit(block, [](Stack& stack, Stack::iterator at) { stack.erase(at); });
}

void VoxelMap::erase_if(TileKey region,
                        const std::function<bool(Vec3i, const VoxelEntry&)>& doomed) {
    const std::vector<StackPtr> stacks = capture(region);
    for (int i = 0; i < static_cast<int>(stacks.size()); ++i) {
        if (!stacks[i]) continue;
        const int x = region.x * kCells + i % kCells, z = region.z * kCells + i / kCells;
        Stack kept = *stacks[i];
        const auto is_doomed = [&](const VoxelEntry& entry) {
            return doomed({x, entry.y, z}, entry);
        };
        if (std::erase_if(kept, is_doomed) > 0) replace_stack(x, z, std::move(kept));
    }
}

const VoxelEntry* VoxelMap::find(Vec3i block) const {
    const StackPtr entries = stack(block.x, block.z);
    if (!entries) return nullptr;
    const auto at = std::ranges::lower_bound(*entries, block.y, {}, &VoxelEntry::y);
    return at != entries->end() && at->y == block.y ? &*at : nullptr;
}

StackPtr VoxelMap::stack(int block_x, int block_z) const {
    const TileKey column = column_key(block_x, block_z);
    const auto region = regions_.find(column.ancestor(kBlockLevel));
    return region == regions_.end() ? nullptr : region->second.stacks[local_index(column)];
}

bool VoxelMap::occupies(TileKey key) const {
    return key.level > kBlockLevel ? region_counts_.contains(key) : extent(key).stamp != 0;
}

VoxelMap::Extent VoxelMap::extent(TileKey key) const {
    const auto region = regions_.find(key.ancestor(kBlockLevel));
    return region == regions_.end() ? Extent{} : region->second.extents[extent_index(key)];
}

std::vector<StackPtr> VoxelMap::capture(TileKey key) const {
    const auto region = regions_.find(key.ancestor(kBlockLevel));
    if (region == regions_.end()) return {};
    const int across = key.step();
    std::vector<StackPtr> stacks;
    stacks.reserve(across * across);
    for (int z = 0; z < across; ++z) {
        const auto row = region->second.stacks.begin() +
                         local_index(column_key(key.x * across, key.z * across + z));
        stacks.insert(stacks.end(), row, row + across);
    }
    return stacks;
}

std::vector<TileKey> VoxelMap::regions() const {
    std::vector<TileKey> keys;
    keys.reserve(regions_.size());
    for (const auto& [key, region] : regions_) keys.push_back(key);
    return keys;
}

size_t VoxelMap::bytes() const {
    return std::accumulate(bytes_.begin(), bytes_.end(), regions_.size() * sizeof(Region));
}

void VoxelMap::edit(Vec3i block, const std::function<void(Stack&, Stack::iterator)>& change) {
    const StackPtr old = stack(block.x, block.z);
    Stack copy;
    copy.reserve(old ? old->size() + 1 : 1);
    if (old) copy.assign(old->begin(), old->end());
    change(copy, std::ranges::lower_bound(copy, block.y, {}, &VoxelEntry::y));
    replace_stack(block.x, block.z, std::move(copy));
}

void VoxelMap::replace_stack(int block_x, int block_z, Stack stack) {
    const TileKey column = column_key(block_x, block_z);
    const TileKey region_key = column.ancestor(kBlockLevel);
    const auto [found, is_new] = regions_.try_emplace(region_key);
    if (is_new) count_region(region_key, 1);
    Region& region = found->second;
    ++version_;

    Extent extent = extent_of(stack);
    for (TileKey key = column; key.level <= kBlockLevel; key = key.parent()) {
        if (key.level > 0) {
            extent = {};
            for (int i = 0; i < 4; ++i) widen(extent, region.extents[extent_index(key.child(i))]);
        }
        if (extent.stamp != 0) extent.stamp = version_;
        region.extents[extent_index(key)] = extent;
    }

    StackPtr& slot = region.stacks[local_index(column)];
    if (slot) account(*slot, -1);
    account(stack, 1);
    slot = stack.empty() ? nullptr : std::make_shared<const Stack>(std::move(stack));
    if (extent.stamp == 0) {
        regions_.erase(found);
        count_region(region_key, -1);
    }
}

void VoxelMap::account(const Stack& stack, int sign) {
    blocks_ += sign * stack.size();
    for (const VoxelEntry& entry : stack) {
        bytes_[static_cast<int>(entry.origin)] += sign * (sizeof entry + entry.lod->bytes());
    }
}

void VoxelMap::count_region(TileKey region, int sign) {
    for (int level = kBlockLevel + 1; level <= kRootLevel; ++level) {
        const TileKey key = region.ancestor(level);
        if ((region_counts_[key] += sign) == 0) region_counts_.erase(key);
    }
}

}  // namespace goanna::far
