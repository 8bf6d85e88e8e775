#include "far/summary_areas.h"

#include <algorithm>

namespace goanna::far {
namespace {

using Pillar = std::array<std::optional<BlockLod>, kAreaEdge>;

bool looks_same(const BlockLod& a, const BlockLod& b) {
    const auto same = [](const Material& p, const Material& q) {
        return p.top == q.top && p.side == q.side;
    };
    return a.finest == b.finest && a.columns == b.columns &&
           std::ranges::equal(a.palette, b.palette, same);
}

template <typename Test>
bool throughout(const std::optional<BlockLod>& lod, Test test) {
    return lod && std::ranges::all_of(lod->columns, test);
}

/// Where nothing is predicted, what lies over open sky is taken for air and what lies under rock
/// for rock. Most real blocks are one or the other, and far away they are not worth their memory.
void leave_out_implied(Pillar& pillar) {
    const auto is_under_sky = [](const LodColumn& cell) { return cell.under_sky; };
    const auto is_rock = [](const LodColumn& cell) { return cell.solid == UINT16_MAX; };
    const auto stands_on_rock = [](const LodColumn& cell) { return cell.solid & 1; };
    const auto is_dark_on_top = [](const LodColumn& cell) { return cell.lit >> 15 == 0; };
    std::bitset<kAreaEdge> implied;
    for (int y = 0; y < kAreaEdge; ++y) {
        const std::optional<BlockLod>& lod = pillar[y];
        const bool sky = y > 0 && lod && lod->empty() && throughout(lod, is_under_sky) &&
                         throughout(pillar[y - 1], is_under_sky);
        const bool buried = y + 1 < kAreaEdge && throughout(lod, is_rock) &&
                            throughout(pillar[y + 1], stands_on_rock) &&
                            (y == 0 || !pillar[y - 1] || throughout(pillar[y - 1], is_dark_on_top));
        implied[y] = sky || buried;
    }
    for (int y = 0; y < kAreaEdge; ++y) {
        if (implied[y]) pillar[y].reset();
    }
}

}  // namespace

SummaryAreas::SummaryAreas(const FeedContext& context, VoxelMap& voxels, const VoxelBudget& budget,
                           std::function<void(Vec3i)> forget_stored)
    : context_(context),
      voxels_(voxels),
      budget_(budget),
      forget_stored_(std::move(forget_stored)) {}

Area* SummaryAreas::reserve(Vec3i position) {
    auto& layers = columns_[area_square(position)].layers;
    if (!layers.contains(position.y)) {
        if (areas_ == kMaxSummaryAreas) return nullptr;
        ++areas_;
    }
    return &layers[position.y];
}

void SummaryAreas::drop(TileKey square) {
    const auto column = columns_.extract(square);
    if (!column) return;
    for (const auto& [layer, area] : column.mapped().layers) packed_bytes_ -= area.packed.size();
    areas_ -= column.mapped().layers.size();
    if (!voxels_.occupies(square)) return;
    voxels_.erase_if(square.ancestor(kBlockLevel), [&](Vec3i block, const VoxelEntry& entry) {
        return entry.origin <= Origin::summary &&
               TileKey{0, block.x, block.z}.ancestor(kAreaLevel) == square;
    });
}

void SummaryAreas::take(Area& area, const Summary& summary, const View& view) {
    const SummaryCells cells(summary, context_.materials);
    const Box box = area_box(summary.area());
    if (!area.outline || area.needs_answer) {
        area.level = std::max(kSummaryLevel, budget_.level_to_hold(box, view));
    }
    area.outline = cells.outline();
    area.needs_answer = false;
    area.judged.reset();
    place(area, summary, cells);

    packed_bytes_ -= area.packed.size();
    const bool matters = area.placed.any() || area.outline->has_real;
    area.packed = matters && packed_bytes_ < kMaxPackedSummaryBytes ? summary.pack() : "";
    packed_bytes_ += area.packed.size();
}

bool SummaryAreas::reconcile(TileKey square, AreaColumn& column) {
    if (column.stamp == voxels_.extent(square).stamp) return false;
    for (auto& [layer, area] : column.layers) {
        const Vec3i position{square.x, layer, square.z};
        if (area.outline && needs_placing(position, area)) restore(position, area);
    }
    column.stamp = voxels_.extent(square).stamp;
    return true;
}

/// Also notes which blocks are live, since what they become is newer than the summary.
bool SummaryAreas::needs_placing(Vec3i position, Area& area) const {
    if (area.placed.none() && !area.outline->has_real) return false;
    const Vec3i corner = position * kAreaEdge;
    std::bitset<kAreaBlocks> present;
    bool unjudged = false;
    for (int i = 0; i < kAreaEdge * kAreaEdge; ++i) {
        const int x = corner.x + i % kAreaEdge, z = corner.z + i / kAreaEdge;
        const StackPtr stack = voxels_.stack(x, z);
        if (!stack) continue;
        for (const VoxelEntry& entry : *stack) {
            if (floor_div(entry.y, kAreaEdge) != position.y) continue;
            const int index = record_index({x, entry.y, z});
            present[index] = true;
            if (entry.origin == Origin::live) area.judged[index] = true;
            unjudged |= entry.origin == Origin::stored && !area.judged[index];
        }
    }
    return (unjudged && area.outline->has_real) || (area.placed & ~present).any();
}

bool SummaryAreas::adjust_level(Vec3i position, Area& area, const View& view) {
    if (area.placed.none() || area.needs_answer) return false;
    const Box box = area_box(position);
    const bool too_coarse = area.level > std::max(kSummaryLevel, budget_.coarsest_level(box, view));
    if (!too_coarse && area.level >= budget_.finest_level(box, view)) return false;
    area.level = std::max(kSummaryLevel, budget_.level_to_hold(box, view));
    restore(position, area);
    return true;
}

void SummaryAreas::restore(Vec3i position, Area& area) {
    if (area.packed.empty()) {
        if (!area.needs_answer) area.ask_again_at = 0;
        area.needs_answer = true;
        return;
    }
    const Summary summary = Summary::unpack(position, area.packed);
    place(area, summary, SummaryCells(summary, context_.materials));
}

void SummaryAreas::place(Area& area, const Summary& summary, const SummaryCells& cells) {
    const bool is_sparse = area.level > kSummaryLevel && context_.grant.revision.empty();
    for (int i = 0; i < kAreaEdge * kAreaEdge; ++i) {
        const auto index_at = [&](int y) {
            return record_index({i % kAreaEdge, y, i / kAreaEdge});
        };
        Pillar pillar;
        bool has_shell = false;
        for (int y = 0; y < kAreaEdge; ++y) {
            std::optional<BlockLod>& lod = pillar[y] = cells.lod(index_at(y));
            if (lod && lod->finest < area.level) lod = lod->coarsened(area.level);
            has_shell |= summary.record(index_at(y)).is_shell();
        }
        if (is_sparse && !has_shell) leave_out_implied(pillar);

        for (int y = 0; y < kAreaEdge; ++y) {
            const int index = index_at(y);
            const Vec3i block = summary.block(index);
            const VoxelEntry* known = voxels_.find(block);
            if (known && known->origin >= Origin::stored && !area.judged[index]) {
                area.judged[index] = true;
                if (known->origin == Origin::stored && cells.contradicts(index, *known->lod)) {
                    voxels_.erase(block);
                    forget_stored_(block);
                }
            }
            area.placed[index] = pillar[y].has_value();
            const Origin origin =
                summary.record(index).is_shell() ? Origin::shell : Origin::summary;
            place_block(block, origin, std::move(pillar[y]));
        }
    }
}

void SummaryAreas::place_block(Vec3i block, Origin origin, std::optional<BlockLod> lod) {
    if (const VoxelEntry* known = voxels_.find(block)) {
        if (known->origin >= Origin::stored) return;
        if (lod && known->origin == origin && looks_same(*known->lod, *lod)) return;
        if (!lod || known->origin > origin) voxels_.erase(block);
    }
    if (lod) voxels_.put(block, origin, share(std::move(*lod)));
}

BlockLodPtr SummaryAreas::share(BlockLod lod) {
    if (lod.columns.size() > 1 || lod.finest > kSummaryLevel) {
        return std::make_shared<BlockLod>(std::move(lod));
    }
    for (const BlockLodPtr& twin : shared_) {
        if (looks_same(*twin, lod)) return twin;
    }
    if (shared_.size() == kMaxSharedLods) shared_.clear();
    return shared_.emplace_back(std::make_shared<BlockLod>(std::move(lod)));
}

}  // namespace goanna::far
