#include "far/column.h"

#include <algorithm>
#include <bit>

namespace goanna::far {
namespace {

using Kind = Span::Kind;

constexpr int kTopless = 32767;
/// Known rock this little above predicted ground is taken to stand on it, not to float.
constexpr int kPredictionSlack = 24;
/// Solids thinner than this are roofs and bridges, which leave the ground its own light.
constexpr int kThinnestHill = 12;
constexpr int kSummaryCell = 4;
constexpr uint16_t kLowestLayer = 1, kHighestLayer = 1 << 15;

Span make_span(int bottom, int top, Kind kind, Rgba top_colour = {}, Rgba side_colour = {}) {
    return {.bottom = static_cast<int16_t>(std::clamp(bottom, kBottomless, kTopless)),
            .top = static_cast<int16_t>(std::clamp(top, kBottomless, kTopless)),
            .kind = kind,
            .top_colour = top_colour,
            .side_colour = side_colour};
}

/// The layer after the run of set bits that starts at `layer`.
int run_end(uint16_t mask, int layer) {
    return layer + std::countr_one<uint16_t>(mask >> layer);
}

}  // namespace

ColumnBuilder::Result ColumnBuilder::build(const Stack* stack, int x, int z,
                                           const std::optional<Prediction>& prediction) {
    static const Stack kNothing;
    const Stack& entries = stack ? *stack : kNothing;
    prediction_ = prediction;
    spans_.clear();

    Field::Cell cell;
    const LodColumn* below = nullptr;
    int known_to = kBottomless;
    for (const VoxelEntry& entry : entries) {
        if (entry.origin == Origin::shell) continue;
        const LodColumn& column = entry.lod->at(level_, x, z);
        const int bottom = entry.y * kBlockSize;
        if (bottom > known_to) add_unknown(known_to, bottom, below, &column);
        add_known(bottom, column, *entry.lod);
        cell.from_voxels |= (column.any | column.foliage | column.liquid) != 0;
        below = &column;
        known_to = bottom + kBlockSize;
    }
    add_unknown(known_to, kTopless, below, nullptr);
    if (below) {
        settle_thin_spans();
        fill_caves();
        sharpen_summarised_ground(entries);
    }

    darken_beds();
    if (below) shade_trunks();

    if (!spans_.empty() && spans_.front().bottom == kBottomless) cell.relief = spans_.front().top;
    for (const Span& span : spans_) {
        const bool is_hill = span.kind == Kind::solid && span.top - span.bottom >= kThinnestHill;
        if (is_hill || span.kind == Kind::water) cell.surface = span.top;
    }
    for (const VoxelEntry& entry : entries) {
        if (!entry.near) continue;
        cut_out_near(entry.y * kBlockSize, entry.lod->at(level_, x, z));
        cell.has_near_blocks = true;
    }
    if (spans_.size() > kMaxSpansPerCell) {
        const auto last_filled = spans_.end() - kMaxSpansPerCell;
        spans_.front().top = last_filled->top;
        spans_.erase(spans_.begin() + 1, last_filled + 1);
    }
    return {spans_, cell};
}

/// Spans come from the bottom up. One that continues the last gives it its top.
void ColumnBuilder::add(Span span) {
    if (span.top <= span.bottom) return;
    if (!spans_.empty() && spans_.back().kind == span.kind && spans_.back().top == span.bottom) {
        span.bottom = spans_.back().bottom;
        spans_.pop_back();
    }
    spans_.push_back(span);
}

void ColumnBuilder::add_unknown(int bottom, int top, const LodColumn* below,
                                const LodColumn* above) {
    const bool under_sky = below && below->under_sky;
    const bool under_rock = above && (above->solid & kLowestLayer);
    const bool over_water = below && (below->liquid & kHighestLayer);
    if (over_water && !under_sky) spans_.back().lidless = true;

    if (!prediction_) {
        const bool over_air = below && (below->lit & kHighestLayer);
        const bool under_water = above && (above->liquid & kLowestLayer);
        if (under_water && over_water) {
            add(make_span(bottom, top, Kind::water));
        } else if ((under_rock || under_water) && !over_air) {
            // Servers keep dark water to themselves, and sky must not show through what is above
            // it.
            Span rock = make_span(bottom, top, Kind::solid);
            rock.light = 0;
            add(rock);
        }
        return;
    }
    const Prediction& predicted = *prediction_;
    const bool connects = under_rock && predicted.ground + kPredictionSlack >= top;
    const int ground = under_sky  ? bottom
                       : connects ? top
                                  : std::clamp(predicted.ground, bottom, top);
    add(make_span(bottom, ground, Kind::solid, predicted.top_colour, predicted.side_colour));
    if (!under_sky || over_water) {
        add(make_span(ground, std::min(predicted.water, top), Kind::water, predicted.water_colour,
                      predicted.water_colour));
    }
    add_predicted_cover(bottom, top, under_sky);
}

/// Crowns are a guess, which real daylight disproves. What is built comes from the real map.
void ColumnBuilder::add_predicted_cover(int bottom, int top, bool under_sky) {
    Span cover = prediction_->cover;
    if (under_sky && cover.kind == Kind::foliage) return;
    cover.bottom =
        std::max<int>({cover.bottom, bottom, spans_.empty() ? bottom : spans_.back().top});
    cover.top = std::min<int>(cover.top, top);
    add(cover);
}

void ColumnBuilder::add_known(int bottom, const LodColumn& cell, const BlockLod& lod) {
    const uint16_t open = ~(cell.solid | cell.foliage | cell.liquid);
    const uint16_t dark = open & ~cell.lit;
    const uint16_t thin = open & cell.lit & cell.any;
    if ((open & kLowestLayer) && cell.solid == 0 && !spans_.empty() &&
        spans_.back().top == bottom) {
        spans_.back().light = cell.light;
    }

    bool is_floor = true;
    for (int layer = 0, end = 0; layer < kBlockSize; layer = end) {
        const auto add_run = [&](uint16_t mask, Kind kind, uint8_t material) {
            if (!(mask >> layer & 1)) return false;
            end = run_end(mask, layer);
            const Material& colours = lod.palette[material];
            add(make_span(bottom + layer, bottom + end, kind, colours.top, colours.side));
            return true;
        };
        const uint8_t solid_top = is_floor ? cell.floor : cell.top;
        if (add_run(cell.solid, Kind::solid, solid_top)) {
            if (cell.solid >> end == 0) {
                spans_.back().side_colour =
                    riser_colour(lod.palette[solid_top], lod.palette[cell.under]);
            }
            if (is_floor && end < kBlockSize) spans_.back().light = cell.light;
            is_floor = false;
        } else if (!add_run(cell.foliage, Kind::foliage, cell.leaves) &&
                   !add_run(cell.liquid, Kind::water, cell.fluid) &&
                   !add_run(thin, Kind::thin, cell.peak) && !add_run(dark, Kind::dark, 0)) {
            end = run_end(open & cell.lit & ~cell.any, layer);
        }
    }
}

/// Rock that the cell's middle column missed is kept if it floats or towers. If it is only the
/// uphill side of a slope it goes, or all known land would stand higher than predicted land.
void ColumnBuilder::settle_thin_spans() {
    const int tallest_slope = (1 << std::max(level_, kFinestVoxelLevel)) + 2;
    scratch_.swap(spans_);
    spans_.clear();
    for (size_t i = 0; i < scratch_.size(); ++i) {
        Span span = scratch_[i];
        if (span.kind == Kind::thin) {
            const bool rests = i > 0 && scratch_[i - 1].top == span.bottom;
            if (rests && span.top - span.bottom <= tallest_slope) continue;
            span.kind = Kind::solid;
        }
        add(span);
    }
}

/// What cannot be seen from outside becomes rock, so that no buried box is drawn. The dark under a
/// floating island stays open.
void ColumnBuilder::fill_caves() {
    int roof_bottom = kTopless, roof_top = kTopless;
    for (auto span = spans_.rbegin(); span != spans_.rend(); ++span) {
        const bool roofed = span->top == roof_bottom && roof_top > roof_bottom;
        const bool buried = prediction_ ? span->top <= prediction_->ground
                                        : roof_top - roof_bottom >= span->top - span->bottom;
        if (roofed && (span->kind == Kind::water || (span->kind == Kind::dark && buried))) {
            span->kind = Kind::solid;
        }
        if (span->kind != Kind::solid) continue;
        if (!roofed) roof_top = span->top;
        roof_bottom = span->bottom;
    }
    scratch_.swap(spans_);
    spans_.clear();
    for (const Span& span : scratch_) {
        if (span.kind != Kind::dark) add(span);
    }
}

/// A summary knows heights only to its cell, which turns gentle land into plateaus. Where the
/// prediction has the same ground within that margin, it has the better height.
void ColumnBuilder::sharpen_summarised_ground(const Stack& entries) {
    if (!prediction_ || spans_.empty()) return;
    Span& ground = spans_.front();
    const int predicted = prediction_->ground;
    const auto entry =
        std::ranges::find(entries, floor_div(ground.top - 1, kBlockSize), &VoxelEntry::y);
    if (entry == entries.end() || entry->origin != Origin::summary ||
        ground.bottom != kBottomless || std::abs(ground.top - predicted) > kSummaryCell ||
        ground.top_colour != prediction_->top_colour) {
        return;
    }
    if (spans_.size() > 1) {
        Span& next = spans_[1];
        if (predicted >= next.top) return;
        if (next.bottom == ground.top || next.bottom < predicted) next.bottom = predicted;
    }
    ground.top = predicted;
}

/// As light really fades, so that water has the same depth tint here as over near blocks.
void ColumnBuilder::darken_beds() {
    for (size_t i = 1; i < spans_.size(); ++i) {
        const Span& water = spans_[i];
        Span& bed = spans_[i - 1];
        if (water.kind != Kind::water || bed.top != water.bottom) continue;
        const int day = std::clamp(kSunlight - (water.top - water.bottom), 0, bed.light & 15);
        bed.light = (bed.light & 0xf0) | day;
    }
}

/// A trunk is drawn as wide as its cell, and in full light it would stand out from the forest.
void ColumnBuilder::shade_trunks() {
    constexpr int kShade = 150;
    for (size_t i = 1; i < spans_.size(); ++i) {
        const Span& crown = spans_[i];
        Span& trunk = spans_[i - 1];
        if (crown.kind != Kind::foliage || trunk.kind != Kind::solid || trunk.top != crown.bottom)
            continue;
        for (Rgba* colour : {&trunk.top_colour, &trunk.side_colour})
            *colour = mix(*colour, multiply(crown.side_colour, {128, 128, 128}), kShade);
    }
}

void ColumnBuilder::cut_out_near(int bottom, const LodColumn& cell) {
    const int top = bottom + kBlockSize;
    scratch_.swap(spans_);
    spans_.clear();
    for (Span span : scratch_) {
        if (span.bottom >= bottom) break;
        span.lidless |= span.kind == Kind::water && span.top > bottom;
        span.top = std::min<int>(span.top, bottom);
        add(span);
    }
    for (int layer = 0; cell.full >> layer != 0;) {
        layer += std::countr_zero<uint16_t>(cell.full >> layer);
        const int end = run_end(cell.full, layer);
        add(make_span(bottom + layer, bottom + end, Kind::near_solid));
        layer = end;
    }
    for (Span span : scratch_) {
        span.bottom = std::clamp<int>(top, span.bottom, kTopless);
        add(span);
    }
}

}  // namespace goanna::far
