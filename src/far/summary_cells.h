#pragma once

#include "far/block_lod.h"
#include "far/summary_wire.h"

namespace goanna::far {

/// Where the land in an area leads.
struct Outline {
    /// Records with data, and those of them that are complete.
    int generated = 0, complete = 0;
    bool has_real = false;
    /// Some land or water lies open to the air above it.
    bool has_surface = false;
    /// For kUp and kDown, whether the surface may lie in the next area. For the four sides, whether
    /// it reaches that edge.
    std::array<bool, kFaceCount> continues{};
};

/// Reads a summary's records as blocks of a game. The summary must outlive it.
class SummaryCells {
public:
    SummaryCells(const Summary& summary, const Materials& materials);

    Outline outline() const;
    /// Nothing for a block that is ungenerated, or an empty part of a shell.
    std::optional<BlockLod> lod(int index) const;
    /// Whether the record is real and complete, and a block that looks like `stored` cannot be
    /// the one that it describes.
    bool contradicts(int index, const BlockLod& stored) const;

private:
    enum class Fill : uint8_t { none, opaque, foliage, unknown };
    class BlockReader;

    static constexpr int kEdge = kAreaEdge * kSummaryCell;

    Fill fill(Record record, int cell) const;
    /// These count cells from the area's corner.
    Record record_at(int x, int y, int z) const;
    void trace_column(int x, int z, Outline& outline) const;

    const Summary& summary_;
    /// By index into the names.
    std::array<Fill, 256> fills_;
    std::array<Material, 256> materials_{};
    /// For each column of cells, its highest opaque one, or -1.
    std::array<int16_t, kEdge * kEdge> roofs_;
};

}  // namespace goanna::far
