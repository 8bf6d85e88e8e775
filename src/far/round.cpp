#include "far/round.h"

#include <algorithm>
#include <string_view>

#include "mesh/block_mesher.h"

namespace goanna::far {
namespace {

/// About a millisecond's work, so that other jobs get their turn.
constexpr size_t kTasksPerJob = 12;

template <typename Items>
uint64_t add_to_mark(uint64_t mark, const Items& items) {
    if (items.empty()) return mark * 3;
    const std::string_view bytes(reinterpret_cast<const char*>(items.data()),
                                 items.size() * sizeof items[0]);
    return (mark * 31 + std::hash<std::string_view>()(bytes)) | 1;
}

void run_block_task(Round::BlockTask& task, const mesh::Appearances& appearances) {
    mesh::Around around;
    std::ranges::transform(task.around, around.begin(), &world::BlockPtr::get);
    if (!around[mesh::around_index(0, 0, 0)]) return;
    task.change.mesh = mesh::mesh_block(task.change.position, around, appearances);
    for (const auto& pass : task.change.mesh.passes) task.mark = add_to_mark(task.mark, pass);
}

void run_patch_task(Round::PatchTask& task, const Round& round) {
    const auto resolve = [&](const Round::FieldRef& ref) -> const FieldPtr& {
        return ref.standing ? ref.standing : round.fields[ref.task].field;
    };
    Neighbours neighbours;
    for (int face = 0; face < kFaceCount; ++face) {
        for (const auto& ref : task.neighbours[face]) neighbours[face].push_back(resolve(ref));
    }
    task.change.mesh = mesh_patch(*resolve(task.field), neighbours);
    const PatchMesh& mesh = task.change.mesh;
    task.mark = add_to_mark(task.mark, mesh.quads);
    if (!mesh.quads.empty()) task.mark = add_to_mark(task.mark, mesh.rock_tops);
}

/// Calls `task` with each index below `count`, in jobs, and then `done`.
void fan_out(const std::shared_ptr<Round>& round, Executor& executor, size_t count,
             const std::function<void(Round&, size_t)>& task, const std::function<void()>& done) {
    if (count == 0) return done();
    const auto jobs_left =
        std::make_shared<std::atomic<size_t>>((count + kTasksPerJob - 1) / kTasksPerJob);
    for (size_t first = 0; first < count; first += kTasksPerJob) {
        executor.submit([=] {
            const size_t end = std::min(first + kTasksPerJob, count);
            for (size_t i = first; i < end && !round->obsolete; ++i) task(*round, i);
            if (--*jobs_left == 0) done();
        });
    }
}

}  // namespace

void run_round(const std::shared_ptr<Round>& round, Executor& executor,
               const std::function<void()>& done) {
    const auto build_fields = [](Round& work, size_t i) {
        work.fields[i].field = std::make_shared<Field>(build_field(work.fields[i].sources));
    };
    const auto mesh_all = [](Round& work, size_t i) {
        if (i < work.blocks.size()) return run_block_task(work.blocks[i], *work.appearances);
        run_patch_task(work.patches[i - work.blocks.size()], work);
    };
    // A patch's border needs its neighbours' fields, so all fields come first.
    fan_out(round, executor, round->fields.size(), build_fields, [=, &executor] {
        fan_out(round, executor, round->blocks.size() + round->patches.size(), mesh_all, done);
    });
}

}  // namespace goanna::far
