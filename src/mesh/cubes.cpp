#include "mesh/face_merger.h"
#include "mesh/stages.h"

namespace goanna::mesh {
namespace {

constexpr uint8_t kOpennessInsideCrown = 190;

/// Between two leaves nodes, only the faces one node below the crown's surface are drawn: they fill
/// the gaps in the outer leaves, and deeper ones would hardly show. The neighbourhood does not
/// reach far enough to tell at the block's edge, so there are none there.
bool shows_inside_crown(const Neighbourhood& nodes, const Point& node, Face face) {
    if (node[kAxes[face].normal] == (is_positive(face) ? kBlockSize - 1 : 0)) return false;
    const int cell = Neighbourhood::cell(node), step = Neighbourhood::step(face);
    const auto open = [&](int other) {
        return !nodes.is(other, Traits::kSolid | Traits::kFoliage);
    };
    // In a crown two nodes thick, both would draw the one face.
    return open(cell + 2 * step) && (is_positive(face) || !open(cell - step));
}

bool describe_foliage(const MeshJob& job, const Point& node, Face face, Patch& patch) {
    const Neighbourhood& nodes = job.nodes;
    const int cell = Neighbourhood::cell(node), front = cell + Neighbourhood::step(face);
    if (nodes.look(cell).shape == Shape::leaves && nodes.look(front).shape == Shape::leaves) {
        if (!shows_inside_crown(nodes, node, face)) return false;
        Light light = job.lighting.within(front);
        light.openness = kOpennessInsideCrown;
        patch = {face_paint(nodes, cell, face), even(light), 0};
        patch.paint.two_sided = false;
        return true;
    }
    if (nodes.content(front) == nodes.content(cell)) return false;
    patch = {face_paint(nodes, cell, face), job.lighting.on_face(cell, face), 0};
    return true;
}

}  // namespace

void add_solid_cubes(const MeshJob& job) {
    const Neighbourhood& nodes = job.nodes;
    for (const Face face : kFaces) {
        const int step = Neighbourhood::step(face);
        const auto exposed = [&](int row) {
            return nodes.row(row, Traits::kSolid) & ~nodes.row(row + step, Traits::kSolid);
        };
        merge_faces(face, job.out, exposed, [&](const Point& node, Patch& patch) {
            const int cell = Neighbourhood::cell(node);
            patch = {face_paint(nodes, cell, face), job.lighting.on_face(cell, face), 0};
            return true;
        });
    }
}

void add_foliage_cubes(const MeshJob& job) {
    for (const Face face : kFaces) {
        const auto exposed = [&](int row) {
            const uint32_t foliage = job.nodes.row(row, Traits::kFoliage);
            if (foliage == 0) return foliage;
            return foliage & ~job.nodes.row(row, Traits::kDetailed) &
                   ~job.nodes.row(row + Neighbourhood::step(face), Traits::kSolid);
        };
        merge_faces(face, job.out, exposed, [&](const Point& node, Patch& patch) {
            return describe_foliage(job, node, face, patch);
        });
    }
}

void add_cave_seals(const Neighbourhood& nodes, QuadWriter& out) {
    for (const Face inward : kFaces) {
        const int outward = -Neighbourhood::step(inward);
        const auto at_edge = [&](int row) {
            const uint32_t edge = nodes.row(row + outward, Traits::kAbsent);
            if (edge == 0) return edge;
            return edge & nodes.row(row, Traits::kStoresLight) &
                   ~nodes.row(row, Traits::kSolid | Traits::kLiquid);
        };
        // Inset by a whole node, the face lies on the node's far side and looks into it.
        const Patch seal{{.base = {kWhiteTile, kOpaque, true, {}},
                          .right = kImageRight[inward],
                          .down = kImageDown[inward]},
                         even({255, 0, 0, 0}),
                         kPositionUnitsPerNode};
        merge_faces(inward, out, at_edge, [&](const Point& node, Patch& patch) {
            patch = seal;
            return nodes.day_light(Neighbourhood::cell(node)) == 0;
        });
    }
}

}  // namespace goanna::mesh
