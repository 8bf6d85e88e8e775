#include "far/survey.h"

#include <bit>
#include <utility>

#include "far/sources.h"

namespace goanna::far {
namespace {

/// A cell's colour is blended from coarser ones up to this many cells away.
constexpr int kMarginCells = 4;

bool touches(TileKey key, const Box& box) {
    const Box own = key.box();
    const auto margin = static_cast<float>(kMarginCells * key.step());
    return own.min.x < box.max.x + margin && own.max.x > box.min.x - margin &&
           own.min.z < box.max.z + margin && own.max.z > box.min.z - margin;
}

/// Follows a column down through any liquid.
struct Descent {
    std::optional<int> liquid_top;
    std::optional<Ground> ground;
    Rgba liquid;

    void meet_liquid(int y, Rgba colour) {
        if (liquid_top) return;
        liquid_top = y;
        liquid = colour;
    }

    void meet_ground(int y, Rgba colour) {
        ground = {y, colour, liquid_top.value_or(y) - y, liquid};
    }

    void cross(const LodColumn& cell, const BlockLod& lod, int bottom) {
        const auto top = [&](uint16_t layers) { return bottom + std::bit_width(layers) - 1; };
        if (cell.liquid > (cell.solid | cell.foliage))
            meet_liquid(top(cell.liquid), lod.palette[cell.fluid].top);
        if ((cell.solid | cell.foliage) != 0) {
            meet_ground(top(cell.solid | cell.foliage),
                        lod.palette[cell.solid > cell.foliage ? cell.top : cell.leaves].top);
        }
    }

    void cross(const world::Block& block, glm::ivec2 column, int bottom,
               const Materials& materials) {
        for (int y = kBlockSize - 1; y >= 0 && !ground; --y) {
            const int index = world::Block::index(column.x & 15, y, column.y & 15);
            const world::ContentId id = block.content[index];
            if (id == world::kAir || id == world::kIgnore) continue;
            const mesh::Bulk bulk = materials.appearances->bulk(id);
            const world::NodeDef& def = (*materials.defs)[id];
            if (bulk == mesh::Bulk::none &&
                (!def.walkable || def.draw_type == world::DrawType::airlike))
                continue;
            const Rgba colour = materials.appearances->mean_colours(id, block.param2[index]).top;
            bulk == mesh::Bulk::liquid ? meet_liquid(bottom + y, colour)
                                       : meet_ground(bottom + y, colour);
        }
    }
};

}  // namespace

Box CellArea::box() const {
    const glm::ivec2 low = min * (1 << level), high = (min + size) * (1 << level);
    return {{low.x, 0, low.y}, {high.x, 0, high.y}};
}

template <typename Value>
const Value* Survey::Lookup<Value>::find(TileKey key) {
    if (std::exchange(last_key, key) != key) {
        const auto found = all.find(key);
        last = found == all.end() ? nullptr : &found->second;
    }
    return last;
}

Survey::Survey(Sources& sources, const CellArea& area, int bottom, int top)
    : materials_(sources.context().materials), bottom_(bottom), top_(top) {
    const Knowledge known = sources.knowledge();
    const Box box = area.box();
    for (const auto& [key, tile] : known.tiles.all()) {
        if (key.level >= area.level && touches(key, box)) tiles_.all.emplace(key, tile);
    }
    std::optional<Ground> middle;
    for (int level = area.level; level <= kRootLevel && !middle; ++level)
        middle = predicted(level, (area.min + area.size / 2) >> (level - area.level));
    if (middle && middle->height > top) tiles_ = {};

    for (const TileKey region : known.voxels.regions()) {
        if (!touches(region, box)) continue;
        const std::vector<StackPtr>& stacks = regions_.all[region] = known.voxels.capture(region);
        for (int i = 0; i < kCellCount && area.level == 0; ++i) {
            if (!stacks[i]) continue;
            for (const VoxelEntry& entry : *stacks[i]) {
                const Vec3i position{region.x * kCells + i % kCells, entry.y,
                                     region.z * kCells + i / kCells};
                if (entry.origin == Origin::live)
                    blocks_[position] = sources.near().live_block(position);
            }
        }
    }
}

std::optional<Ground> Survey::predicted(int level, glm::ivec2 cell) {
    const TilePtr* tile = tiles_.find({level, cell.x >> 4, cell.y >> 4});
    if (!tile) return std::nullopt;
    const int index = (cell.y & 15) * kCells + (cell.x & 15);
    const Sample& sample = (*tile)->samples[index];
    if (!sample.known()) return std::nullopt;
    const std::vector<Material>& palette = (*tile)->palette;
    Ground ground{sample.ground, palette[sample.top].top,
                  sample.wet() ? std::max(sample.water - sample.ground, 1) : 0,
                  palette[sample.liquid].top};
    const Cover cover = (*tile)->cover.empty() ? Cover{} : (*tile)->cover[index];
    if (cover.material == 0 || (sample.wet() && cover.top <= sample.water)) return ground;
    const int share = cover.is_built() ? Cover::kWholeShare : cover.share;
    ground.height += (cover.top - ground.height) * share / Cover::kWholeShare;
    ground.colour = mix(ground.colour, palette[cover.material].top, share);
    if (share == Cover::kWholeShare) ground.depth = 0;
    return ground;
}

const Stack* Survey::stack_at(glm::ivec2 column) {
    const auto* stacks = regions_.find(TileKey::at(kBlockLevel, column.x, column.y));
    return stacks ? (*stacks)[(column.y >> 4 & 15) * kCells + (column.x >> 4 & 15)].get() : nullptr;
}

const world::Block* Survey::live_block(const VoxelEntry& entry, glm::ivec2 column) const {
    if (entry.origin != Origin::live) return nullptr;
    const auto found = blocks_.find({column.x >> 4, entry.y, column.y >> 4});
    return found == blocks_.end() ? nullptr : found->second.get();
}

std::optional<Survey::Found> Survey::seen(int level, glm::ivec2 cell) {
    const glm::ivec2 column = cell * (1 << level) + (1 << level) / 2;
    const Stack* stack = stack_at(column);
    if (!stack) return std::nullopt;
    Descent descent;
    Found found;
    for (auto entry = stack->rbegin(); entry != stack->rend() && !descent.ground; ++entry) {
        const int base = entry->y * kBlockSize;
        if (base > top_ || base + kBlockSize <= bottom_) continue;
        const BlockLod& lod = *entry->lod;
        const LodColumn& seen = lod.at(std::min(level, kBlockLevel), column.x & 15, column.y & 15);
        found.under_sky |= seen.under_sky;
        if (lod.columns.size() == 1 && lod.empty()) continue;
        const world::Block* block = level == 0 ? live_block(*entry, column) : nullptr;
        block ? descent.cross(*block, column, base, materials_) : descent.cross(seen, lod, base);
        found.level = block ? 0 : lod.finest;
    }
    // A server sends no sea bed that cannot be seen.
    constexpr int kUnseenDepth = 10;
    if (!descent.ground && descent.liquid_top)
        descent.meet_ground(*descent.liquid_top - kUnseenDepth, descent.liquid);
    if (!descent.ground) return std::nullopt;
    found.ground = *descent.ground;
    return found;
}

int Survey::air_nodes(glm::ivec2 column) {
    const Stack* stack = stack_at(column);
    if (!stack) return 0;
    int count = 0;
    for (const VoxelEntry& entry : *stack) {
        const int base = entry.y * kBlockSize;
        const int low = std::max(bottom_ - base, 0), high = std::min(top_ - base, kBlockSize - 1);
        const world::Block* block = low <= high ? live_block(entry, column) : nullptr;
        for (int y = low; block && y <= high; ++y)
            count +=
                block->content[world::Block::index(column.x & 15, y, column.y & 15)] == world::kAir;
    }
    return count;
}

}  // namespace goanna::far
