#pragma once

#include <optional>

#include "far/field.h"

namespace goanna::far {

/// Past this, a cell's lowest caves are filled.
constexpr size_t kMaxSpansPerCell = 48;

/// A provider's word on one cell. The heights are those of the top faces' grid planes.
struct Prediction {
    int ground = 0;
    /// No higher than the ground where it is dry.
    int water = kBottomless;
    Rgba top_colour, side_colour, water_colour;
    /// Of no height where there is none.
    Span cover;
};

/// Puts one cell's column together: known blocks where there are any, the prediction in the
/// unknown blocks between them, and nothing where a near block is drawn. Every point of the column
/// thus has exactly one owner, which is what keeps the three layers free of holes.
class ColumnBuilder {
public:
    struct Result {
        /// Lasts until the next call.
        std::span<const Span> spans;
        Field::Cell cell;
    };

    explicit ColumnBuilder(int level) : level_(level) {}

    /// `stack` may be null. The cell's lowest corner is at (x, z).
    Result build(const Stack* stack, int x, int z, const std::optional<Prediction>& prediction);

private:
    void add(Span span);
    void add_unknown(int bottom, int top, const LodColumn* below, const LodColumn* above);
    void add_predicted_cover(int bottom, int top, bool under_sky);
    void add_known(int bottom, const LodColumn& cell, const BlockLod& lod);
    void settle_thin_spans();
    void fill_caves();
    void sharpen_summarised_ground(const Stack& entries);
    void darken_beds();
    void shade_trunks();
    void cut_out_near(int bottom, const LodColumn& cell);

    int level_;
    std::optional<Prediction> prediction_;
    std::vector<Span> spans_, scratch_;
};

/// The colour of a riser under this top, whose lower part is of another material.
inline Rgba riser_colour(const Material& top, const Material& under) {
    return mix(top.side, under.side, 40);
}

}  // namespace goanna::far
