#include <optional>

#include "mesh/face_merger.h"
#include "mesh/stages.h"

namespace goanna::mesh {
namespace {

constexpr int kFull = kPositionUnitsPerNode;
constexpr int kSurface = (static_cast<int>(kLiquidSurface * kFull * 2) + 1) / 2;
/// Where a flow runs out.
constexpr int kFilm = kFull / 50;
constexpr int kAbove = Neighbourhood::step(kUp);
constexpr int kFlowLevels = 8;
/// Sunlight loses a level on entering a liquid, so this is what its top node has.
constexpr int kSunlitLevel = 14;

/// In FaceLight's order for the top face.
using Heights = std::array<int, 4>;

bool holds_several_liquids(const Neighbourhood& nodes) {
    world::ContentId last = world::kIgnore;
    std::optional<world::ContentId> family;
    for (int cell = 0; cell < Neighbourhood::kCells; ++cell) {
        if (nodes.content(cell) == last || !nodes.is(cell, Traits::kLiquid)) continue;
        if (family && *family != nodes.look(cell).liquid_family) return true;
        last = nodes.content(cell);
        family = nodes.look(cell).liquid_family;
    }
    return false;
}

/// Whether nothing can be seen of the liquid's top, or nothing is known of it.
bool is_capped(const Neighbourhood& nodes, int cell) {
    if (nodes.is(cell + kAbove, Traits::kAbsent)) return nodes.day_light(cell) < kSunlitLevel;
    return nodes.is(cell + kAbove, Traits::kSolid);
}

int flow_height(const NodeLook& look, uint8_t param2) {
    const int level = std::max(0, param2 % kFlowLevels - (kFlowLevels - look.liquid_range));
    return kSurface * (2 * level + 1) / (2 * look.liquid_range);
}

/// Depends only on the four cells that meet at the corner, so they all agree on it.
int corner_height(const Neighbourhood& nodes, int lowest_cell, world::ContentId family) {
    constexpr int kEastward = Neighbourhood::step(kEast), kNorthward = Neighbourhood::step(kNorth);
    int flow_sum = 0, flows = 0, empty = 0;
    bool source = false, open = false;
    for (const int offset : {0, kEastward, kNorthward, kEastward + kNorthward}) {
        const int cell = lowest_cell + offset;
        if (nodes.is(cell, Traits::kSolid | Traits::kAbsent)) continue;
        const NodeLook& look = nodes.look(cell);
        if (look.shape != Shape::liquid || look.liquid_family != family) {
            open = true;
            empty += look.shape == Shape::none;
            continue;
        }
        if (nodes.is(cell + kAbove, Traits::kLiquid)) return kFull;
        open = open || !is_capped(nodes, cell);
        source = source || !look.flowing;
        if (look.flowing) {
            flow_sum += flow_height(look, nodes.param2(cell));
            ++flows;
        }
    }
    // A flooded tunnel has no air under its roof.
    if (source) return open ? kSurface : kFull;
    return empty >= 2 || flows == 0 ? kFilm : flow_sum / flows;
}

/// Nearly all of a sea's surface is.
bool is_calm(const Neighbourhood& nodes, int cell) {
    if (nodes.look(cell).flowing || is_capped(nodes, cell)) return false;
    bool under_liquid = false;
    for (const int z : {Neighbourhood::step(kSouth), 0, Neighbourhood::step(kNorth)}) {
        for (const int x : {-1, 0, 1})
            under_liquid |= nodes.is(cell + kAbove + z + x, Traits::kLiquid);
    }
    return !under_liquid;
}

Heights corner_heights(const Neighbourhood& nodes, int cell) {
    if (is_calm(nodes, cell)) return {kSurface, kSurface, kSurface, kSurface};
    constexpr int kWestward = Neighbourhood::step(kWest), kSouthward = Neighbourhood::step(kSouth);
    const world::ContentId family = nodes.look(cell).liquid_family;
    return {corner_height(nodes, cell + kWestward + kSouthward, family),
            corner_height(nodes, cell + kSouthward, family),
            corner_height(nodes, cell + kWestward, family), corner_height(nodes, cell, family)};
}

/// Of two different liquids that touch, one draws the face between them: the opaque one, if any.
bool shows_toward(const Neighbourhood& nodes, int cell, int front) {
    if (!nodes.is(front, Traits::kLiquid)) return true;
    const NodeLook &own = nodes.look(cell), &other = nodes.look(front);
    if (own.liquid_family == other.liquid_family) return false;
    if (own.faces[kUp].base.pass != kWater) return true;
    return other.faces[kUp].base.pass == kWater && own.liquid_family < other.liquid_family;
}

/// Without occlusion, which would only darken what is seen through the liquid twice.
FaceLight liquid_light(const MeshJob& job, int cell, Face face) {
    if (job.nodes.is(cell + Neighbourhood::step(face), Traits::kSolid)) {
        return even(job.lighting.within(cell));
    }
    FaceLight light = job.lighting.on_face(cell, face);
    for (Light& corner : light) corner.openness = 255;
    return light;
}

/// The upper corners that waves may move, as bits in the order of Heights. A corner that touches
/// an absent node stays put, for far water is joined to it there.
unsigned swelling_corners(const Neighbourhood& nodes, int cell, const Heights& heights) {
    constexpr int kShallowest = static_cast<int>(2 * kWaveReach * kFull);
    unsigned corners = 0;
    for (int i = 0; i < 4; ++i) {
        const int x = Neighbourhood::step(i & 1 ? kEast : kWest);
        const int z = Neighbourhood::step(i & 2 ? kNorth : kSouth);
        const bool at_edge = std::ranges::any_of(std::array{x, z, x + z}, [&](int step) {
            return nodes.is(cell + step, Traits::kAbsent);
        });
        if (!at_edge && heights[i] > kShallowest && heights[i] < kFull) corners |= 1U << i;
    }
    return corners;
}

/// Turns the image so that it runs downhill, and shifts it to match the next node's.
Mapping flow_mapping(const MeshJob& job, const Point& node, const Heights& heights) {
    double east = heights[0] + heights[2] - heights[1] - heights[3];
    double north = heights[0] + heights[1] - heights[2] - heights[3];
    const double steepness = std::hypot(east, north);
    east = steepness > 0 ? east / steepness : 1;
    north = steepness > 0 ? north / steepness : 0;

    const int x = job.out.position()[0] * kBlockSize + node[0];
    const int z = job.out.position()[2] * kBlockSize + node[2];
    const auto coordinates = [&](double per_x, double per_z) {
        const double centre = per_x * x + per_z * z + 0.5;
        std::array<int, 4> values;
        for (int i = 0; i < 4; ++i) {
            const double value = centre - std::floor(centre) + 1 + per_x * (i & 1 ? 0.5 : -0.5) +
                                 per_z * (i & 2 ? 0.5 : -0.5);
            values[i] = static_cast<int>(std::lround(value * kUvUnitsPerTile));
        }
        return values;
    };
    return {coordinates(-north, east), coordinates(east, north)};
}

Paint liquid_paint(const Neighbourhood& nodes, int cell, Face face) {
    Paint paint = face_paint(nodes, cell, face);
    // Luanti mirrors the sides of a flow.
    if (nodes.look(cell).flowing && face > kDown) paint.right = opposite(paint.right);
    return paint;
}

/// The node's face with its upper corners lowered to `heights`.
void add_warped(const MeshJob& job, const Point& node, Face face, const Heights& heights) {
    const Axes axes = kAxes[face];
    const int cell = Neighbourhood::cell(node);
    const Paint paint = liquid_paint(job.nodes, cell, face);
    const unsigned swelling =
        paint.base.wave == kStill ? 0 : swelling_corners(job.nodes, cell, heights);
    unsigned waving = 0;
    Outline corners;
    for (int i = 0; i < 4; ++i) {
        Point high{};
        high[axes.normal] = is_positive(face);
        high[axes.first] = i & 1;
        high[axes.second] = i >> 1;
        corners[0][i] = (node[0] + high[0]) * kFull;
        corners[1][i] = node[1] * kFull + high[1] * heights[high[0] + 2 * high[2]];
        corners[2][i] = (node[2] + high[2]) * kFull;
        waving |= (swelling >> (high[0] + 2 * high[2]) & high[1]) << i;
    }
    const Mapping mapping = face == kUp && job.nodes.look(cell).flowing
                                ? flow_mapping(job, node, heights)
                                : job.out.projected(corners, paint);
    job.out.warped(face, corners, paint, liquid_light(job, cell, face), mapping, waving);
}

/// Leaves a face that is a whole rectangle to be merged, and writes any other at once.
bool describe(const MeshJob& job, const Point& node, Face face, Patch& patch) {
    const Neighbourhood& nodes = job.nodes;
    const int cell = Neighbourhood::cell(node), front = cell + Neighbourhood::step(face);
    if (!shows_toward(nodes, cell, front)) return false;
    if (nodes.is(front, Traits::kAbsent) && is_capped(nodes, cell)) return false;

    int inset = 0;
    if (face != kDown) {
        const Heights heights = corner_heights(nodes, cell);
        inset = kFull - heights[0];
        const NodeLook& look = nodes.look(cell);
        const bool moves = look.flowing || look.faces[kUp].base.wave != kStill;
        if (std::ranges::count(heights, heights[0]) != 4 ||
            (inset != 0 && (face != kUp || moves))) {
            add_warped(job, node, face, heights);
            return false;
        }
        if (inset == 0 && nodes.is(front, Traits::kSolid)) return false;
    }
    patch = {liquid_paint(nodes, cell, face), liquid_light(job, cell, face), inset};
    patch.paint.base.wave = kStill;
    return true;
}

}  // namespace

void add_liquids(const MeshJob& job) {
    const int own_kind = holds_several_liquids(job.nodes) ? 0 : Traits::kLiquid;
    for (const Face face : kFaces) {
        const int hiding = own_kind | (face == kUp ? 0 : Traits::kSolid | Traits::kAbsent);
        const auto exposed = [&](int row) {
            const uint32_t liquid = job.nodes.row(row, Traits::kLiquid);
            if (liquid == 0) return liquid;
            return liquid & ~job.nodes.row(row + Neighbourhood::step(face), hiding);
        };
        merge_faces(face, job.out, exposed, [&](const Point& node, Patch& patch) {
            return describe(job, node, face, patch);
        });
    }
}

}  // namespace goanna::mesh
