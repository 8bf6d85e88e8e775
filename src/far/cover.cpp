#include "far/cover.h"

#include <algorithm>

namespace goanna::far {
namespace {

/// Crowns shade each other, and the gaps between them.
constexpr Rgba kCanopyShade{200, 200, 200};

/// Finer cells share a crown, which would otherwise scatter into specks.
constexpr int kCrownLevel = 2;

/// The share of its depth by which a crown may be higher or lower than the mean.
constexpr float kRaggedness = 0.3F;
constexpr int kDeepestCrown = 24;

/// What sets one tree apart from the next. It is fixed for a place.
struct Lot {
    /// 0 to 254: the share above which there is a crown.
    int threshold;
    /// From -1 to 1.
    float stature;
};

Lot lot_at(int level, int node_x, int node_z) {
    level = std::max(level, kCrownLevel);
    uint32_t bits = (node_x >> level) * 0x9e3779b1U ^ (node_z >> level) * 0x85ebca77U;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
    return {static_cast<int>((bits ^ bits >> 13) % Cover::kWholeShare),
            static_cast<float>(bits >> 29) / 3.5F - 1};
}

/// Tall crowns catch the light, and low ones lie in their shade. The darkest leaves vary by as much
/// as middling ones, or a jungle would be one flat patch.
Rgba lit_as(Rgba leaves, float stature) {
    constexpr float kContrast = 0.16F, kDarkest = 24, kMiddling = 70;
    const float brightest = std::max({leaves.r, leaves.g, leaves.b});
    const float gain =
        1 + stature * kContrast * kMiddling / std::clamp(brightest, kDarkest, kMiddling);
    const auto scaled = [&](uint8_t value) {
        return static_cast<uint8_t>(std::clamp(value * gain, 0.F, 255.F));
    };
    return {scaled(leaves.r), scaled(leaves.g), scaled(leaves.b), leaves.a};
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
    const int level = tile.key.level;
    const Lot lot = lot_at(level, node_x, node_z);
    const bool has_crown = cover.share > lot.threshold;
    // A whole share is a known shape. Any other stands for trees of many heights.
    const float stature = cover.is_built() || cover.share == Cover::kWholeShare ? 0 : lot.stature;
    const float spread = std::min(cover.top - cover.bottom + 1, kDeepestCrown) * kRaggedness;
    const int top = std::min(cover.top + 1 + static_cast<int>(stature * spread), INT16_MAX);
    Material material = tile.palette[cover.material];
    for (Rgba* colour : {&material.top, &material.side}) *colour = lit_as(*colour, stature);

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
