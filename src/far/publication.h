#pragma once

#include <vector>

#include "far/patch_mesh.h"
#include "far/tile.h"
#include "mesh/block_mesh.h"

namespace goanna::far {

// In a change, an empty mesh takes away what was there.

struct BlockChange {
    Vec3i position;
    mesh::BlockMesh mesh;
};

struct PatchChange {
    TileKey key;
    PatchMesh mesh;
};

/// The step from one picture of the land without a hole to the next. All of it was made from one
/// snapshot, and all of it must appear in the same frame.
struct Publication {
    struct Notes {
        /// It is to be seen at once and not faded in, as an edit is.
        bool urgent = false;
        /// It shows more than changes to blocks that were known.
        bool has_news = false;
        /// With it, some of the land that the server grants is there, and all of it.
        bool has_far_land = false, has_horizon = false;
    };

    std::vector<BlockChange> blocks;
    std::vector<PatchChange> patches;
    Notes notes;
};

/// Where publications are shown: the renderer, or a test's model of it.
class Stage {
public:
    virtual ~Stage() = default;

    /// Readies a change without showing it.
    virtual void prepare(const BlockChange& change) = 0;
    virtual void prepare(const PatchChange& change) = 0;
    /// Shows all that was readied, and takes away what it replaces.
    virtual void swap(const Publication& publication) = 0;
};

}  // namespace goanna::far
