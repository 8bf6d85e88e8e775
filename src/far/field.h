#pragma once

#include <optional>
#include <span>
#include <vector>

#include "far/voxel_map.h"

namespace goanna::far {

/// The bottom of ground, which has no underside.
constexpr int kBottomless = -32768;

/// The brightest light level. Each node of water takes one away.
constexpr int kSunlight = 15;

/// A vertical run of one cell.
struct Span {
    enum class Kind : uint8_t {
        solid,
        foliage,
        water,
        /// Opaque throughout and drawn by a near block: it only hides its neighbours' faces.
        near_solid,
        /// Used while a column is put together, and gone from a finished field.
        thin,
        dark,
    };

    /// The top is exclusive.
    int16_t bottom = 0, top = 0;
    Kind kind = Kind::solid;
    /// Day in the low four bits, night in the high four.
    uint8_t light = 15;
    /// Water whose top is no surface, but only where knowledge ends or a near block begins.
    bool lidless = false;
    Rgba top_colour, side_colour;

    friend bool operator==(const Span&, const Span&) = default;
};

/// What lies under a cell's soil, and shows where a riser is too tall for the soil to cover.
struct Bedrock {
    int16_t top = kBottomless;
    Rgba colour;

    friend bool operator==(const Bedrock&, const Bedrock&) = default;
};

/// What stands on each cell of a patch, from all sources together, less what near blocks draw.
/// Never changed once shared.
struct Field {
    struct Cell {
        /// Of its first span.
        uint16_t start = 0;
        /// The top of the ground, wherever it is drawn; kBottomless if there is none.
        int16_t relief = kBottomless;
        /// The top of the water on it, or of the hill over a cave.
        int16_t surface = kBottomless;
        bool has_near_blocks = false;
        /// Whether real voxels, and not a prediction alone, shaped it.
        bool from_voxels = false;
        Bedrock bedrock;

        friend bool operator==(const Cell&, const Cell&) = default;
    };

    struct Light {
        int16_t y = 0;
        uint8_t cell = 0;
        Rgba colour;

        friend bool operator==(const Light&, const Light&) = default;
    };

    TileKey key;
    /// X fastest. The last only marks the end of the spans.
    std::array<Cell, kCellCount + 1> cells;
    /// Each cell's run from the bottom up, and do not overlap.
    std::vector<Span> spans;
    std::vector<Light> lights;

    std::span<const Span> column(int cell) const {
        return {spans.data() + cells[cell].start, spans.data() + cells[cell + 1].start};
    }
    friend bool operator==(const Field&, const Field&) = default;
};

using FieldPtr = std::shared_ptr<const Field>;

/// An immutable snapshot of all that is known of a square.
struct FieldSources {
    TileKey key;
    /// The square's own tile or its nearest ancestor's, then coarser ones to fill unknown samples.
    std::vector<TilePtr> tiles;
    /// From VoxelMap::capture, or empty.
    std::vector<StackPtr> stacks;
    /// The eye's node, if the tiles would bury it. Its cell is sunk below it, as from inside a
    /// coarse cell the land would be seen from beneath.
    std::optional<Vec3i> buried_eye;
};

Field build_field(const FieldSources& sources);

}  // namespace goanna::far
