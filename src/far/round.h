#pragma once

#include <atomic>
#include <functional>

#include "base/executor.h"
#include "far/near_set.h"
#include "far/patch_mesher.h"
#include "far/patch_tree.h"
#include "far/publication.h"

namespace goanna::far {

/// The meshing behind one publication. It holds a snapshot of all that it reads, so workers need no
/// lock, and each task writes only its own result.
struct Round {
    /// The mark of an empty mesh. Others are marked by a hash, so that only changes are uploaded.
    static constexpr uint64_t kEmptyMesh = 0;

    struct BlockTask {
        std::array<world::BlockPtr, 27> around;
        BlockChange change;
        uint64_t mark = kEmptyMesh;
    };

    struct FieldTask {
        FieldSources sources;
        uint64_t voxel_stamp = 0;
        FieldPtr field;
    };

    /// A field that stands already, or the index of the task that makes it.
    struct FieldRef {
        FieldPtr standing;
        size_t task = 0;
    };

    struct PatchTask {
        FieldRef field;
        std::array<std::vector<FieldRef>, kFaceCount> neighbours;
        PatchChange change;
        uint64_t mark = kEmptyMesh;
    };

    std::shared_ptr<const mesh::Appearances> appearances;
    std::vector<BlockTask> blocks;
    std::vector<FieldTask> fields;
    std::vector<PatchTask> patches;

    PatchTree tree;
    NearSet::Positions outdated_blocks;
    Publication::Notes notes;
    /// Once set, the remaining tasks are skipped and the results are not to be used.
    std::atomic<bool> obsolete = false;
};

/// Runs the round's tasks as jobs, then calls `done` from the last of them.
void run_round(const std::shared_ptr<Round>& round, Executor& executor,
               const std::function<void()>& done);

}  // namespace goanna::far
