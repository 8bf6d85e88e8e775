#pragma once

#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "far/feed.h"
#include "far/voxel_map.h"

namespace goanna::far {

/// Blocks that enter full detail in one selection, nearest first. More wait for the next.
constexpr size_t kMaxNewNearBlocks = 256;

/// The live blocks, and which of them are drawn in full detail: those where a node is large enough
/// on screen, whichever way they lie from the eye. Patches fill dark caves, so for an eye that is
/// in one, caves keep full detail at any size.
class NearSet {
public:
    using Positions = std::unordered_set<Vec3i, Vec3iHash>;

    explicit NearSet(VoxelMap& voxels) : voxels_(voxels) {}

    /// Adds or replaces a live block, which the VoxelMap must know too.
    void put(Vec3i position, world::BlockPtr block);
    void erase(Vec3i position);

    /// Returns whether kMaxNewNearBlocks held some back.
    bool select(const View& view, const Detail& detail);

    /// Null unless the block is in full detail.
    const world::BlockPtr& near_block(Vec3i position) const;
    const world::BlockPtr& live_block(Vec3i position) const;
    /// The places whose mesh, or lack of one, is out of date.
    Positions take_outdated() { return std::exchange(outdated_, {}); }
    /// Gives back what take_outdated() gave, when the work on it was abandoned.
    void restore_outdated(Positions positions) { outdated_.merge(positions); }

private:
    struct Live {
        world::BlockPtr block;
        bool near = false;
    };

    bool is_sunless(glm::vec3 eye) const;
    void set_near(Vec3i position, Live& live, bool near);
    void outdate_around(Vec3i position);

    VoxelMap& voxels_;
    std::unordered_map<Vec3i, Live, Vec3iHash> live_;
    Positions outdated_;
};

}  // namespace goanna::far
