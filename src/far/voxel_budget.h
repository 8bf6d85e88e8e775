#pragma once

#include <limits>

#include "far/feed.h"
#include "far/voxel_map.h"

namespace goanna::far {

/// How far, and how finely, a feed may hold blocks if the map is to stay within its memory.
///
/// Each feed has its own and evicts only what it put in. They share fairly all the same, since
/// each cuts at the distance that would make room if all of them did.
class VoxelBudget {
public:
    VoxelBudget(const Detail& detail, const VoxelMap& voxels) : detail_(detail), voxels_(voxels) {}

    /// Returns whether allows() has changed. The feed must then drop what it no longer allows.
    bool update(const View& view);
    /// Whether blocks may be held in the map's region around a square.
    bool allows(TileKey key, const View& view) const;

    /// The level at which to take blocks in: with one to spare while memory is ample.
    int level_to_hold(const Box& box, const View& view) const;
    /// Blocks outside these bounds are to be refined or coarsened.
    int coarsest_level(const Box& box, const View& view) const;
    int finest_level(const Box& box, const View& view) const;
    bool is_ample() const;

private:
    static constexpr float kUnlimited = std::numeric_limits<float>::infinity();

    float radius_that_fits(const View& view) const;

    const Detail& detail_;
    const VoxelMap& voxels_;
    float radius_ = kUnlimited;
    /// When the radius was last cut, and last measured.
    glm::vec3 eye_then_{0};
    size_t bytes_then_ = 0, limit_then_ = 0;
};

}  // namespace goanna::far
