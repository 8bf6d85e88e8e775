#include "mesh/block_mesher.h"

#include "mesh/stages.h"

namespace goanna::mesh {
namespace {

constexpr int kDrawn = Traits::kSolid | Traits::kFoliage | Traits::kLiquid | Traits::kDetailed;
constexpr uint32_t kWholeRow = (1U << kBlockSize) - 1;

/// Most blocks are open air or buried rock, and need no light worked out.
bool shows_anything(const Neighbourhood& nodes) {
    for (int z = 0; z < kBlockSize; ++z) {
        for (int y = 0; y < kBlockSize; ++y) {
            const int row = Neighbourhood::cell({0, y, z});
            if (nodes.row(row, kDrawn & ~Traits::kSolid) != 0) return true;
            const uint32_t solid = nodes.row(row, Traits::kSolid);
            if (solid == 0) continue;
            uint32_t buried = kWholeRow;
            for (const Face face : kFaces) {
                buried &= nodes.row(row + Neighbourhood::step(face), Traits::kSolid);
            }
            if ((solid & ~buried) != 0) return true;
        }
    }
    return false;
}

void add_details_of(const MeshJob& job, const Point& node) {
    switch (job.nodes.look(Neighbourhood::cell(node)).shape) {
        case Shape::boxes:
            return add_boxes(job, node);
        case Shape::fence:
            return add_fence(job, node);
        case Shape::framed_glass:
            return add_framed_glass(job, node);
        case Shape::model:
            return add_model(job, node);
        default:
            return add_sheets(job, node);
    }
}

void add_details(const MeshJob& job) {
    const auto detailed = [&](int row) { return job.nodes.row(row, Traits::kDetailed); };
    for_each_node(detailed, [&](const Point& node) {
        if (!job.out.full()) add_details_of(job, node);
    });
}

}  // namespace

BlockMesh mesh_block(Vec3i position, const Around& around, const Appearances& appearances) {
    const Neighbourhood nodes(around, appearances);
    QuadWriter out(position);
    if (nodes.holds(kDrawn) && shows_anything(nodes)) {
        const Lighting lighting(nodes);
        const MeshJob job{nodes, lighting, out};
        if (nodes.holds(Traits::kSolid)) add_solid_cubes(job);
        if (nodes.holds(Traits::kFoliage)) add_foliage_cubes(job);
        if (nodes.holds(Traits::kLiquid)) add_liquids(job);
        if (nodes.holds(Traits::kDetailed)) add_details(job);
    }
    if (nodes.holds(Traits::kAbsent)) add_cave_seals(nodes, out);
    return out.take();
}

BlockMesh mesh_details_of(Vec3i node, const Around& around, const Appearances& appearances) {
    const Neighbourhood nodes(around, appearances);
    const Vec3i block = block_of(node), within = node - block * kBlockSize;
    const Point place{within.x, within.y, within.z};
    QuadWriter out(block);
    if (nodes.is(Neighbourhood::cell(place), Traits::kDetailed)) {
        const Lighting lighting(nodes);
        add_details_of({nodes, lighting, out}, place);
    }
    return out.take();
}

BlockMesh mesh_single_node(world::ContentId content, uint8_t param2,
                           const Appearances& appearances) {
    constexpr uint8_t kSunlight = 15;
    world::Block air{};
    air.content.fill(world::kAir);
    air.param1.fill(kSunlight);
    world::Block own = air;
    own.content[0] = content;
    own.param2[0] = param2;
    Around around;
    around.fill(&air);
    around[around_index(0, 0, 0)] = &own;
    return mesh_block({}, around, appearances);
}

}  // namespace goanna::mesh
