#pragma once

#include "far/round.h"

namespace goanna::far {

/// Remembers what has been published, and works out the round that brings it up to date. One round
/// is under way at a time: plan(), run it, then conclude().
class Composer {
public:
    explicit Composer(NearSet& near) : near_(near) {}

    std::shared_ptr<Round> plan(const Knowledge& knowledge, const View& view,
                                std::shared_ptr<const mesh::Appearances> appearances);
    /// Whether the last plan left some refinement for the next.
    bool unfinished() const { return unfinished_; }
    /// Gives nothing for an obsolete round, whose work the next plan takes up again.
    std::optional<Publication> conclude(Round& round);

    /// Those behind the last publication.
    std::vector<FieldPtr> fields() const;

private:
    struct Patch {
        std::vector<TilePtr> tiles;
        uint64_t voxel_stamp = 0;
        FieldPtr field;
        uint64_t mark = Round::kEmptyMesh;
        std::optional<Vec3i> buried_eye;
    };

    void plan_blocks(Round& round);
    void plan_fields(Round& round, const Knowledge& knowledge, const View& view) const;
    void plan_patches(Round& round) const;

    NearSet& near_;
    PatchTree tree_;
    std::unordered_map<TileKey, Patch, TileKeyHash> patches_;
    /// Of the blocks whose mesh is not empty.
    std::unordered_map<Vec3i, uint64_t, Vec3iHash> block_marks_;
    bool unfinished_ = false;
};

}  // namespace goanna::far
