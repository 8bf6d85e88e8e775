#include "far/cover.h"

namespace goanna::far {
namespace {

/// Crowns shade each other, and the gaps between them.
constexpr Rgba kCanopyShade{200, 200, 200};

/// 0 to 254, fixed for a cell: the share above which it has a crown.
int crown_threshold(int level, int node_x, int node_z) {
    uint32_t bits = (node_x >> level) * 0x9e3779b1U ^ (node_z >> level) * 0x85ebca77U;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
    return static_cast<int>((bits ^ bits >> 13) % Cover::kWholeShare);
}

/// Far land is seen at a slant, so crowns hide more of it than lies under them.
int hidden_share(int share) {
    const float open = 1 - static_cast<float>(share) / Cover::kWholeShare;
    return static_cast<int>(Cover::kWholeShare * (1 - open * open * open));
}

}  // namespace

void add_cover(Prediction& prediction, const Tile& tile, int node_x, int node_z, bool true_ground) {
    if (tile.cover.empty()) return;
    const Cover& cover = tile.cover[tile.key.cell_at(node_x, node_z)];
    if (cover.material == 0) return;
    const Material& material = tile.palette[cover.material];
    const int level = tile.key.level, top = std::min(cover.top + 1, INT16_MAX);
    const bool has_crown = cover.share > crown_threshold(level, node_x, node_z);

    if (cover.is_built() || level < kCanopyLevel || true_ground) {
        if (!cover.is_built() && !has_crown) return;
        prediction.cover = {.bottom = cover.bottom,
                            .top = static_cast<int16_t>(top),
                            .kind = cover.is_built() ? Span::Kind::solid : Span::Kind::foliage,
                            .top_colour = material.top,
                            .side_colour = material.side};
        return;
    }
    if (prediction.water > prediction.ground) return;
    const int hidden = hidden_share(cover.share);
    const int height = std::max(top - prediction.ground, 0);
    prediction.ground += has_crown ? height : height * hidden / (2 * Cover::kWholeShare);
    const Rgba leaves = multiply(material.top, kCanopyShade);
    prediction.top_colour = mix(prediction.top_colour, leaves, hidden);
    prediction.side_colour = mix(prediction.side_colour, leaves, hidden);
}

}  // namespace goanna::far
