#include "far/summary_search.h"

#include <algorithm>
#include <climits>
#include <cmath>

namespace goanna::far {
namespace {

/// Real land may lie this far below a prediction, and carry trees this far above it.
constexpr int kBelowGround = 4, kAboveGround = 24;
constexpr int kAroundEye = kAreaNodes / 2;
/// Where land is looked for when nothing says better. A provider answers with the right layer too.
constexpr int kSeaLevelLayer = 0;

using Layers = std::map<int, Area>;

class Search {
public:
    Search(TileKey square, const SummaryAreas::Columns& columns)
        : square_(square), columns_(columns), own_(layers_at(square)) {}

    void follow_own_areas() {
        bool ground_below = false;
        for (const auto& [layer, area] : own_) {
            if (!area.outline) continue;
            const Outline& outline = *area.outline;
            if (outline.continues[kUp]) suggest(layer + 1);
            if (outline.continues[kDown] && (outline.has_surface || !ground_below)) {
                suggest(layer - 1);
            }
            ground_below |= outline.has_surface;
        }
        has_lead_ |= ground_below;
    }

    void follow_neighbours() {
        for (const Face side : {kEast, kWest, kNorth, kSouth}) {
            const Vec3i step = kFaceNormals[side];
            for (const auto& [layer, area] :
                 layers_at({kAreaLevel, square_.x - step.x, square_.z - step.z})) {
                if (area.outline && area.outline->continues[side]) lead(layer);
            }
        }
    }

    void follow_tiles(const TileSet& tiles) {
        for (int level = kAreaLevel; level <= kRootLevel; ++level) {
            const TilePtr& tile = tiles.find(square_.ancestor(level));
            if (tile && follow_tile(*tile)) return;
        }
    }

    /// The highest thing that was seen in each block column.
    void follow_visited_blocks(const VoxelMap& voxels) {
        if (choice_ || !voxels.occupies(square_)) return;
        for (const StackPtr& stack : voxels.capture(square_)) {
            if (!stack) continue;
            const auto highest =
                std::find_if(stack->rbegin(), stack->rend(), [](const auto& entry) {
                    return entry.origin >= Origin::stored && !entry.lod->empty();
                });
            if (highest != stack->rend()) lead(floor_div(highest->y, kAreaEdge));
        }
    }

    void look_blindly(const View& view) {
        const float distance = view.horizontal_distance(square_.box());
        if (!has_lead_) suggest(kSeaLevelLayer);
        if (distance <= kEyeLayerReach) {
            suggest(layer_of(view.eye.y - kAroundEye));
            suggest(layer_of(view.eye.y + kAroundEye));
        }
        // One column is sounded, a layer at a time, and the rest follow from what it finds.
        const auto is_answered = [](const auto& entry) { return entry.second.outline.has_value(); };
        if (has_lead_ || distance > 0 || !std::ranges::all_of(own_, is_answered)) return;
        for (int layer = layer_of(view.eye.y); layer > kSeaLevelLayer; --layer) suggest(layer);
    }

    std::optional<int> choice() const { return choice_; }

private:
    const Layers& layers_at(TileKey square) const {
        static const Layers kNone;
        const auto column = columns_.find(square);
        return column == columns_.end() ? kNone : column->second.layers;
    }

    bool follow_tile(const Tile& tile) {
        int lowest = INT_MAX, highest = INT_MIN;
        for (int z = 0; z < kAreaNodes; z += tile.key.step()) {
            for (int x = 0; x < kAreaNodes; x += tile.key.step()) {
                const Sample& sample = tile.at(square_.min_x() + x, square_.min_z() + z);
                if (!sample.known()) continue;
                const int surface = sample.wet() ? sample.water : sample.ground;
                lowest = std::min(lowest, surface);
                highest = std::max(highest, surface);
            }
        }
        if (lowest > highest) return false;
        const int last = layer_of(highest + kAboveGround);
        for (int layer = layer_of(lowest - kBelowGround); layer <= last; ++layer) lead(layer);
        return true;
    }

    void lead(int layer) {
        has_lead_ = true;
        suggest(layer);
    }

    /// The first that is new wins.
    void suggest(int layer) {
        if (!choice_ && layer >= -kAreaLimit && layer < kAreaLimit && !own_.contains(layer)) {
            choice_ = layer;
        }
    }

    TileKey square_;
    const SummaryAreas::Columns& columns_;
    const Layers& own_;
    bool has_lead_ = false;
    std::optional<int> choice_;
};

}  // namespace

int layer_of(float y) {
    return static_cast<int>(
        std::clamp<float>(std::floor(y / kAreaNodes), -kAreaLimit, kAreaLimit - 1));
}

std::optional<int> next_layer(TileKey square, const SummaryAreas::Columns& columns,
                              const TileSet& tiles, const VoxelMap& voxels, const View& view) {
    Search search(square, columns);
    search.follow_own_areas();
    search.follow_neighbours();
    search.follow_tiles(tiles);
    search.follow_visited_blocks(voxels);
    search.look_blindly(view);
    return search.choice();
}

}  // namespace goanna::far
