#include "far/column.h"

#include <algorithm>
#include <bit>

namespace goanna::far {
namespace {

using Kind = Span::Kind;

constexpr int kTopless = 32767;
/// Known rock this little above predicted ground is taken to stand on it, not to float.
constexpr int kPredictionSlack = 24;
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
    }

    if (!spans_.empty() && spans_.front().bottom == kBottomless) {
        cell.relief = spans_.front().top;
        const bool wet = spans_.size() > 1 && spans_[1].kind == Kind::water;
        cell.surface = wet ? spans_[1].top : cell.relief;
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
        if (under_rock && !over_air) add(make_span(bottom, top, Kind::solid));
        return;
    }
    const Prediction& predicted = *prediction_;
    const bool connects = under_rock && predicted.ground + kPredictionSlack >= top;
    const int ground = under_sky  ? bottom
                       : connects ? top
                                  : std::clamp(predicted.ground, bottom, top);
    Span rock = make_span(bottom, ground, Kind::solid, predicted.top_colour, predicted.side_colour);
    rock.light = std::clamp(kSunlight + 1 - (predicted.water - ground), 0, kSunlight);
    add(rock);
    if (!under_sky || over_water) {
        add(make_span(ground, std::min(predicted.water, top), Kind::water, predicted.water_colour,
                      predicted.water_colour));
    }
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
