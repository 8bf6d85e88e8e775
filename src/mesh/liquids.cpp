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

Heights corner_heights(const Neighbourhood& nodes, int cell) {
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

/// The node's face with its upper corners lowered to `heights`.
void add_warped(const MeshJob& job, const Point& node, Face face, const Heights& heights) {
    const Axes axes = kAxes[face];
    Outline corners;
    for (int i = 0; i < 4; ++i) {
        Point high{};
        high[axes.normal] = is_positive(face);
        high[axes.first] = i & 1;
        high[axes.second] = i >> 1;
        corners[0][i] = (node[0] + high[0]) * kFull;
        corners[1][i] = node[1] * kFull + high[1] * heights[high[0] + 2 * high[2]];
        corners[2][i] = (node[2] + high[2]) * kFull;
    }
    const int cell = Neighbourhood::cell(node);
    job.out.warped(face, corners, face_paint(job.nodes, cell, face), liquid_light(job, cell, face));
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
        if (std::ranges::count(heights, heights[0]) != 4 || (face != kUp && inset != 0)) {
            add_warped(job, node, face, heights);
            return false;
        }
        if (inset == 0 && nodes.is(front, Traits::kSolid)) return false;
    }
    patch = {face_paint(nodes, cell, face), liquid_light(job, cell, face), inset};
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
