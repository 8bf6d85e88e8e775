#include "far/stored_blocks.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "far/stored_blocks_disk.h"

namespace goanna::far {
namespace {

constexpr int kRegionNodes = world::kStoreRegionBlocks * kBlockSize;
static_assert(kRegionNodes == TileKey{kBlockLevel}.width());

/// What was loaded stays until it is this far beyond reach.
constexpr int kKeepMargin = 128;
constexpr double kInspectSeconds = 0.25;
/// Coarsening pauses for this update after so many blocks.
constexpr size_t kMaxCoarsenedAtOnce = 4096;

TileKey square_of(Vec3i region) {
    return {kBlockLevel, region.x, region.z};
}

Box box_of(Vec3i region) {
    return square_of(region).box(region.y * kRegionNodes, (region.y + 1) * kRegionNodes);
}

}  // namespace

StoredBlocks::StoredBlocks(FeedContext& context, VoxelMap& voxels, Executor& disk,
                           StoreOptions options)
    : context_(context),
      voxels_(voxels),
      executor_(disk),
      disk_(std::make_shared<StoreDisk>(std::move(options), context.materials)),
      budget_(context.detail, voxels) {
    executor_.submit([store = disk_] { store->open(); });
}

StoredBlocks::~StoredBlocks() = default;

void StoredBlocks::save(Vec3i position, world::BlockPtr block, BlockLodPtr lod) {
    if (buffered_blocks_ + disk_->queued_blocks >= kMaxQueuedBlocks) return forget(position);
    // A region that is new to the store has nothing that the map lacks.
    levels_.try_emplace(world::store_region_of(position), kFinestVoxelLevel);
    buffer({position, std::move(block), std::move(lod)});
}

void StoredBlocks::forget(Vec3i position) {
    buffer({position});
}

void StoredBlocks::buffer(StoreChange change) {
    const auto load = loading_.find(world::store_region_of(change.position));
    if (load != loading_.end()) load->second.insert(change.position);
    if (buffered_.size() + disk_->queued_changes >= kMaxQueuedChanges) return;
    buffered_blocks_ += change.block != nullptr;
    buffered_.push_back(std::move(change));
    if (buffered_.size() >= kStoreBatchBlocks) flush();
}

void StoredBlocks::flush() {
    disk_->queued_changes += buffered_.size();
    disk_->queued_blocks += std::exchange(buffered_blocks_, 0);
    executor_.submit(
        [store = disk_, batch = std::exchange(buffered_, {})] { store->write(batch); });
}

void StoredBlocks::update(const View& view, double now) {
    if (!buffered_.empty() && now >= flush_at_) flush();
    if (buffered_.empty()) flush_at_ = now + kStoreBatchSeconds;

    take_results(view);
    const bool limits_changed = budget_.update(view) || planned_reach_ != reach();
    const bool moved = !planned_for_ || !view.resembles(*planned_for_);
    const bool inspect = now >= inspect_at_;
    const bool ungranted = reach() == 0 && voxels_.bytes(Origin::stored) > 0;
    if (limits_changed || inspect || ungranted) drop_distant(view);
    if (inspect) {
        inspect_at_ = now + kInspectSeconds;
        coarsen_distant(view);
    }
    if (limits_changed || moved || inspect) plan(view);
    start_loads(view);
}

size_t StoredBlocks::pending() const {
    return wanted_.size() + loading_.size() + (!listed_ && reach() > 0);
}

int StoredBlocks::reach() const {
    return context_.grant.distance > 0 ? context_.reach : 0;
}

bool StoredBlocks::keeps(TileKey square, const View& view) const {
    return reach() > 0 && view.horizontal_distance(square.box()) <= reach() + kKeepMargin &&
           budget_.allows(square, view);
}

void StoredBlocks::take_results(const View& view) {
    for (const std::vector<Vec3i>& regions : disk_->listings.take()) {
        for (const Vec3i region : regions) levels_[region] = kNotLoaded;
        listed_ = true;
        planned_for_.reset();
    }
    for (const LoadedRegion& loaded : disk_->loads.take()) {
        if (keeps(square_of(loaded.region), view)) take_in(loaded);
        loading_.erase(loaded.region);
        // The viewer may have come closer meanwhile.
        if (loading_.empty()) planned_for_.reset();
    }
}

void StoredBlocks::take_in(const LoadedRegion& loaded) {
    levels_[loaded.region] = loaded.level;
    const auto& changed = loading_[loaded.region];
    for (const auto& [position, lod] : loaded.blocks) {
        const VoxelEntry* known = voxels_.find(position);
        const bool serves =
            known && known->origin == Origin::stored && known->lod->finest <= lod->finest;
        if (!serves && !changed.contains(position)) voxels_.put(position, Origin::stored, lod);
    }
}

void StoredBlocks::drop_distant(const View& view) {
    for (auto& [region, level] : levels_) {
        if (level != kNotLoaded && !keeps(square_of(region), view)) level = kNotLoaded;
    }
    std::erase_if(inspections_, [&](const auto& entry) { return !voxels_.occupies(entry.first); });
    if (voxels_.bytes(Origin::stored) == 0) return;
    for (const TileKey square : voxels_.regions()) {
        if (keeps(square, view)) continue;
        voxels_.erase_if(
            square, [](Vec3i, const VoxelEntry& entry) { return entry.origin == Origin::stored; });
    }
}

void StoredBlocks::coarsen_distant(const View& view) {
    if (voxels_.bytes(Origin::stored) == 0) return;
    size_t coarsened = 0;
    for (const TileKey square : voxels_.regions()) {
        Inspection& last = inspections_[square];
        const float still_within = (kRegionNodes + view.horizontal_distance(square.box())) / 8;
        if (last.stamp == voxels_.extent(square).stamp && last.focal == view.focal &&
            last.ample == budget_.is_ample() && glm::distance(last.eye, view.eye) < still_within) {
            continue;
        }
        coarsened += coarsen(square, view);
        last = {voxels_.extent(square).stamp, view.eye, view.focal, budget_.is_ample()};
        if (coarsened >= kMaxCoarsenedAtOnce) {
            inspect_at_ = 0;
            return;
        }
    }
}

size_t StoredBlocks::coarsen(TileKey square, const View& view) {
    size_t coarsened = 0;
    const std::vector<StackPtr> stacks = voxels_.capture(square);
    for (int i = 0; i < static_cast<int>(stacks.size()); ++i) {
        if (!stacks[i]) continue;
        for (const VoxelEntry& entry : *stacks[i]) {
            if (entry.origin != Origin::stored || entry.lod->columns.size() == 1) continue;
            const Vec3i block{square.x * kCells + i % kCells, entry.y,
                              square.z * kCells + i / kCells};
            const Vec3i region = world::store_region_of(block);
            if (entry.lod->finest >= budget_.finest_level(box_of(region), view)) continue;
            const int level = budget_.level_to_hold(box_of(region), view);
            voxels_.put(block, Origin::stored,
                        std::make_shared<BlockLod>(entry.lod->coarsened(level)));
            levels_[region] = std::max(levels_[region], level);
            ++coarsened;
        }
    }
    return coarsened;
}

void StoredBlocks::plan(const View& view) {
    planned_for_ = view;
    planned_reach_ = reach();
    wanted_.clear();
    if (reach() == 0 || !listed_) return;
    for (const auto& [region, level] : levels_) {
        const Box box = box_of(region);
        if (view.horizontal_distance(box) <= reach() && budget_.allows(square_of(region), view) &&
            level > budget_.coarsest_level(box, view) && !loading_.contains(region)) {
            wanted_.push_back(region);
        }
    }
    std::ranges::sort(wanted_, std::greater(),
                      [&](Vec3i region) { return view.distance(box_of(region)); });
}

void StoredBlocks::start_loads(const View& view) {
    while (!wanted_.empty() && loading_.size() < kMaxRegionLoads) {
        if (!buffered_.empty()) flush();  // or the read would miss them
        const Vec3i region = wanted_.back();
        wanted_.pop_back();
        loading_[region].clear();
        const int level = budget_.level_to_hold(box_of(region), view);
        executor_.submit([store = disk_, region, level] { store->load(region, level); });
    }
}

}  // namespace goanna::far
