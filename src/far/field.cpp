#include "far/field.h"

#include <bit>

#include "far/cover.h"

namespace goanna::far {
namespace {

/// A summary's cells are four nodes wide.
constexpr int kShellLevel = 2;

/// From this level on, a patch is farther than anyone sees under water.
constexpr int kLevelBedLevel = 3;

struct Predicted {
    std::optional<Prediction> prediction;
    const Tile* source = nullptr;
};

Predicted from_tiles(const std::vector<TilePtr>& tiles, int x, int z) {
    for (const TilePtr& tile : tiles) {
        const Sample& sample = tile->at(x, z);
        if (!sample.known() && tile->complete() && !tile->cover.empty() &&
            tile->cover[tile->key.cell_at(x, z)].material != 0) {
            return {Prediction{.ground = kBottomless}, tile.get()};  // an island over nothing
        }
        if (!sample.known()) continue;
        const Material& top = tile->palette[sample.top];
        return {Prediction{.ground = sample.ground + 1,
                           .water = sample.wet() ? sample.water + 1 : kBottomless,
                           .top_colour = top.top,
                           .side_colour = riser_colour(top, tile->palette[sample.side]),
                           .water_colour = tile->palette[sample.liquid].top},
                tile.get()};
    }
    return {};
}

/// Cover of the ground's own material is an overhang, and has the same rock in it.
Bedrock bedrock_at(const Tile& tile, int x, int z) {
    const Sample& sample = tile.at(x, z);
    if (sample.side == sample.top) return {};
    const Cover cover = tile.cover.empty() ? Cover() : tile.cover[tile.key.cell_at(x, z)];
    const bool overhangs = cover.material == sample.top && cover.is_built();
    return {overhangs ? cover.top : sample.ground, tile.palette[sample.side].side};
}

/// A shell holds the ground's skin only, so its highest cell is the ground and the rest is ignored.
std::optional<Prediction> from_shell(const Stack& stack, int level, int x, int z) {
    Prediction found;
    for (auto entry = stack.rbegin(); entry != stack.rend(); ++entry) {
        if (entry->origin != Origin::shell) continue;
        const LodColumn& cell = entry->lod->at(level, x, z);
        const std::vector<Material>& palette = entry->lod->palette;
        if (cell.liquid != 0 && found.water == kBottomless) {
            found.water = entry->y * kBlockSize + std::bit_width(cell.liquid);
            found.water_colour = palette[cell.fluid].top;
        }
        if (cell.solid != 0) {
            found.ground = entry->y * kBlockSize + std::bit_width(cell.solid);
            found.top_colour = palette[cell.top].top;
            found.side_colour = riser_colour(palette[cell.top], palette[cell.under]);
            return found;
        }
    }
    if (found.water == kBottomless) return std::nullopt;
    // The bed lies in a layer that has not come, so deep that only water shows.
    constexpr int kUnseenDepth = 64;
    found.ground = found.water - kUnseenDepth;
    found.top_colour = found.side_colour = multiply(found.water_colour, {96, 96, 96});
    return found;
}

/// No light reaches a deep bed, so from afar it may as well be level and plain, and merge.
void level_dark_bed(Prediction& prediction) {
    const int bed = prediction.water - kSunlight - 1;
    if (prediction.ground > bed) return;
    prediction.ground = bed;
    prediction.top_colour = prediction.side_colour = prediction.water_colour;
}

/// Near blocks draw their own lamps.
void add_lights(Field& field, const Tile& tile) {
    const TileKey key = tile.key;
    for (const Lamp& lamp : tile.lamps) {
        const int x = key.min_x() + lamp.cell % kCells * key.step() + key.step() / 2;
        const int z = key.min_z() + lamp.cell / kCells * key.step() + key.step() / 2;
        if (TileKey::at(field.key.level, x, z) != field.key) continue;
        const uint8_t cell = field.key.cell_at(x, z);
        if (!field.cells[cell].has_near_blocks)
            field.lights.push_back({lamp.y, cell, tile.palette[lamp.material].top});
    }
}

}  // namespace

Field build_field(const FieldSources& sources) {
    const TileKey key = sources.key;
    Field field{.key = key};
    field.spans.reserve(kCellCount);
    ColumnBuilder builder(key.level);
    for (int i = 0; i < kCellCount; ++i) {
        const int local_x = i % kCells << key.level, local_z = i / kCells << key.level;
        const int x = key.min_x() + local_x, z = key.min_z() + local_z;
        const Stack* stack =
            sources.stacks.empty()
                ? nullptr
                : sources.stacks[local_z / kBlockSize * key.step() + local_x / kBlockSize].get();

        Predicted predicted = from_tiles(sources.tiles, x, z);
        // At the same step a tile is the better of the two, as its heights are exact.
        if (stack &&
            (!predicted.source || predicted.source->key.level > std::max(key.level, kShellLevel))) {
            if (auto shell = from_shell(*stack, key.level, x, z)) predicted.prediction = shell;
        }
        if (!stack && predicted.prediction && key.level >= kLevelBedLevel)
            level_dark_bed(*predicted.prediction);
        if (predicted.source)
            add_cover(*predicted.prediction, *predicted.source, x, z, stack != nullptr);
        const std::optional<Vec3i>& eye = sources.buried_eye;
        if (eye && predicted.prediction && (eye->x & -key.step()) == x &&
            (eye->z & -key.step()) == z) {
            predicted.prediction->ground = std::min(predicted.prediction->ground, eye->y - 1);
            predicted.prediction->cover = {};
        }
        const ColumnBuilder::Result column = builder.build(stack, x, z, predicted.prediction);
        field.cells[i] = column.cell;
        field.cells[i].start = field.spans.size();
        if (predicted.source) field.cells[i].bedrock = bedrock_at(*predicted.source, x, z);
        field.spans.insert(field.spans.end(), column.spans.begin(), column.spans.end());
    }
    field.cells[kCellCount].start = field.spans.size();
    field.spans.shrink_to_fit();
    if (!sources.tiles.empty()) add_lights(field, *sources.tiles.front());
    return field;
}

}  // namespace goanna::far
