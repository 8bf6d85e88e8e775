#include "far/composer.h"

#include <glm/common.hpp>

#include "mesh/block_mesher.h"

namespace goanna::far {
namespace {

constexpr Face kSides[] = {kEast, kWest, kNorth, kSouth};

std::optional<Vec3i> buried_eye(TileKey key, const std::vector<TilePtr>& tiles,
                                const VoxelMap& voxels, const View& view) {
    const glm::ivec3 node = glm::floor(view.eye);
    const Vec3i eye{node.x, node.y, node.z};
    if (tiles.empty() || TileKey::at(key.level, eye.x, eye.z) != key) return std::nullopt;
    const VoxelEntry* known = voxels.find(block_of(eye));
    if (known && known->origin != Origin::shell) return std::nullopt;
    return tiles.front()->at(eye.x, eye.z).ground >= eye.y ? std::optional(eye) : std::nullopt;
}

}  // namespace

std::shared_ptr<Round> Composer::plan(const Knowledge& knowledge, const View& view,
                                      std::shared_ptr<const mesh::Appearances> appearances) {
    auto round = std::make_shared<Round>();
    round->appearances = std::move(appearances);
    unfinished_ = near_.select(view, knowledge.detail);
    round->tree = PatchTree::select(knowledge, view, tree_);
    unfinished_ |= round->tree.unfinished();
    plan_blocks(*round);
    plan_fields(*round, knowledge, view);
    plan_patches(*round);
    return round;
}

void Composer::plan_blocks(Round& round) {
    round.outdated_blocks = near_.take_outdated();
    round.blocks.reserve(round.outdated_blocks.size());
    for (const Vec3i position : round.outdated_blocks) {
        Round::BlockTask& task = round.blocks.emplace_back();
        task.change.position = position;
        if (!near_.near_block(position)) continue;
        for (int i = 0; i < 27; ++i) {
            const Vec3i offset{i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
            task.around[mesh::around_index(offset.x, offset.y, offset.z)] =
                near_.near_block(position + offset);
        }
    }
}

void Composer::plan_fields(Round& round, const Knowledge& knowledge, const View& view) const {
    for (const TileKey key : round.tree.leaves()) {
        std::vector<TilePtr> tiles = source_tiles(knowledge.tiles, key);
        const uint64_t stamp = key.level <= kBlockLevel ? knowledge.voxels.extent(key).stamp : 0;
        const std::optional<Vec3i> eye = buried_eye(key, tiles, knowledge.voxels, view);
        const auto old = patches_.find(key);
        if (old != patches_.end() && old->second.voxel_stamp == stamp &&
            old->second.tiles == tiles && old->second.buried_eye == eye) {
            continue;
        }
        Round::FieldTask task{.sources = {key, std::move(tiles), {}, eye}, .voxel_stamp = stamp};
        if (stamp != 0) task.sources.stacks = knowledge.voxels.capture(key);
        round.fields.push_back(std::move(task));
    }
}

/// A patch is meshed again if its field is new, or a neighbour's is new or gone.
void Composer::plan_patches(Round& round) const {
    std::unordered_map<TileKey, size_t, TileKeyHash> field_tasks;
    std::vector<TileKey> touched;
    for (size_t i = 0; i < round.fields.size(); ++i) {
        const TileKey key = round.fields[i].sources.key;
        field_tasks[key] = i;
        touched.push_back(key);
        for (const Face face : kSides) round.tree.find_neighbours(key, face, touched);
    }
    for (const auto& [key, patch] : patches_) {
        if (round.tree.leaves().contains(key)) continue;
        for (const Face face : kSides) round.tree.find_neighbours(key, face, touched);
    }

    const auto field_of = [&](TileKey key) -> Round::FieldRef {
        const auto task = field_tasks.find(key);
        if (task != field_tasks.end()) return {.task = task->second};
        return {.standing = patches_.at(key).field};
    };
    std::vector<TileKey> beside;
    for (const TileKey key : PatchTree::Keys(touched.begin(), touched.end())) {
        Round::PatchTask task{.field = field_of(key), .change = {.key = key}};
        for (const Face face : kSides) {
            beside.clear();
            round.tree.find_neighbours(key, face, beside);
            for (const TileKey neighbour : beside)
                task.neighbours[face].push_back(field_of(neighbour));
        }
        round.patches.push_back(std::move(task));
    }
}

std::optional<Publication> Composer::conclude(Round& round) {
    if (round.obsolete) {
        near_.restore_outdated(std::move(round.outdated_blocks));
        unfinished_ = true;
        return std::nullopt;
    }
    Publication publication{.notes = round.notes};
    tree_ = std::move(round.tree);
    std::erase_if(patches_, [&](const auto& entry) {
        if (tree_.leaves().contains(entry.first)) return false;
        if (entry.second.mark != Round::kEmptyMesh) publication.patches.push_back({entry.first});
        return true;
    });
    for (Round::FieldTask& task : round.fields) {
        Patch& patch = patches_[task.sources.key];
        patch = {std::move(task.sources.tiles), task.voxel_stamp, std::move(task.field), patch.mark,
                 task.sources.buried_eye};
    }
    for (Round::PatchTask& task : round.patches) {
        if (std::exchange(patches_[task.change.key].mark, task.mark) == task.mark) continue;
        publication.patches.push_back(std::move(task.change));
    }
    for (Round::BlockTask& task : round.blocks) {
        const uint64_t old_mark = std::exchange(block_marks_[task.change.position], task.mark);
        if (task.mark == Round::kEmptyMesh) block_marks_.erase(task.change.position);
        if (old_mark != task.mark) publication.blocks.push_back(std::move(task.change));
    }
    return publication;
}

std::vector<FieldPtr> Composer::fields() const {
    std::vector<FieldPtr> fields;
    fields.reserve(patches_.size());
    for (const auto& [key, patch] : patches_) fields.push_back(patch.field);
    return fields;
}

}  // namespace goanna::far
