#include "far/voxel_budget.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "far/voxel_detail.h"

namespace goanna::far {
namespace {

// Shares of the limit.
constexpr double kAmple = 0.5, kAfterCut = 0.8, kCutAbove = 0.9, kMeasureEvery = 0.02;
/// A cut holds until the viewer has gone this far, so that one who stays sees no coming and going.
constexpr float kCutHoldsNodes = 256;

// Slacks for voxel_level(). They rise, so that a viewer on a threshold causes no work.
constexpr float kRefineSlack = 1.25F, kHoldSlack = 1.4F, kCoarsenSlack = 1.8F;
constexpr float kSpareLevel = 2;

/// What would be freed if all but live blocks left a region.
size_t evictable_bytes(const VoxelMap& voxels, TileKey region, size_t overhead) {
    size_t bytes = 0;
    for (const StackPtr& stack : voxels.capture(region)) {
        if (!stack) continue;
        for (const VoxelEntry& entry : *stack) {
            if (entry.origin == Origin::live) {
                overhead = 0;
            } else {
                bytes += sizeof entry + entry.lod->bytes();
            }
        }
    }
    return bytes + overhead;
}

}  // namespace

bool VoxelBudget::update(const View& view) {
    const float before = radius_;
    const size_t limit = detail_.voxel_bytes, bytes = voxels_.bytes();
    const bool outdated =
        limit != limit_then_ || glm::distance(view.eye, eye_then_) > kCutHoldsNodes;
    if (outdated) radius_ = kUnlimited;
    if (outdated || bytes <= limit * kCutAbove) bytes_then_ = 0;

    const bool grew = bytes > limit || bytes > bytes_then_ + limit * kMeasureEvery;
    if (bytes > limit * kCutAbove && grew && radius_ > 0) {
        if (const float fitting = radius_that_fits(view); fitting < radius_) {
            radius_ = fitting;
            eye_then_ = view.eye;
        }
        bytes_then_ = bytes;
        limit_then_ = limit;
    }
    return radius_ != before;
}

bool VoxelBudget::allows(TileKey key, const View& view) const {
    return view.horizontal_distance(key.ancestor(kBlockLevel).box()) < radius_;
}

int VoxelBudget::level_to_hold(const Box& box, const View& view) const {
    return voxel_level(box, view, detail_, kHoldSlack * (is_ample() ? kSpareLevel : 1));
}

int VoxelBudget::coarsest_level(const Box& box, const View& view) const {
    return voxel_level(box, view, detail_, kRefineSlack);
}

int VoxelBudget::finest_level(const Box& box, const View& view) const {
    return voxel_level(box, view, detail_, kCoarsenSlack * (is_ample() ? kSpareLevel : 1));
}

bool VoxelBudget::is_ample() const {
    return radius_ == kUnlimited && voxels_.bytes() < detail_.voxel_bytes * kAmple;
}

float VoxelBudget::radius_that_fits(const View& view) const {
    const auto distance = [&](TileKey region) { return view.horizontal_distance(region.box()); };
    std::vector<TileKey> regions = voxels_.regions();
    std::ranges::sort(regions, std::greater(), distance);

    size_t bytes = voxels_.bytes(), overhead = bytes;
    for (const Origin origin : {Origin::shell, Origin::summary, Origin::stored, Origin::live}) {
        overhead -= voxels_.bytes(origin);
    }
    for (const TileKey region : regions) {
        bytes -= evictable_bytes(voxels_, region, overhead / regions.size());
        if (bytes <= detail_.voxel_bytes * kAfterCut) return distance(region);
    }
    return 0;
}

}  // namespace goanna::far
