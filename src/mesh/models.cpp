#include <span>

#include "media/model.h"
#include "mesh/stages.h"

namespace goanna::mesh {
namespace {

/// Texture coordinates must fit 16 bits.
constexpr float kFarthestUv = 31;

using Indices = std::array<uint32_t, 4>;

/// Two triangles that share an edge, as a quad split along that edge.
std::optional<Indices> joined(const uint32_t* first, const uint32_t* second,
                              const std::vector<media::Model::Vertex>& vertices) {
    const auto same = [&](uint32_t p, uint32_t q) {
        const media::Model::Vertex &one = vertices[p], &other = vertices[q];
        return one.position == other.position && one.normal == other.normal && one.uv == other.uv;
    };
    for (int i = 0; i < 3; ++i) {
        for (int j = 0; j < 3; ++j) {
            if (same(first[i], second[j]) && same(first[(i + 2) % 3], second[(j + 1) % 3])) {
                return Indices{first[i], first[(i + 1) % 3], first[(i + 2) % 3],
                               second[(j + 2) % 3]};
            }
        }
    }
    return std::nullopt;
}

NodeModel::Quad quad_of(const media::Model::Surface& surface, const Indices& indices, float scale) {
    const glm::vec2 first = surface.vertices[indices[0]].uv;
    const auto units = [](float value, float origin) {
        const float near = std::clamp(value - std::floor(origin), -kFarthestUv, kFarthestUv);
        return static_cast<int16_t>(std::lround(near * kUvUnitsPerTile));
    };
    NodeModel::Quad quad{.tile = static_cast<uint8_t>(std::min<uint32_t>(surface.texture, 5))};
    for (int i = 0; i < 4; ++i) {
        const auto& [position, normal, uv] = surface.vertices[indices[i]];
        const float length = std::max(std::hypot(normal.x, normal.y, normal.z), 1e-6F);
        quad.corners[i] = {{position.x * scale, position.y * scale, position.z * scale},
                           {normal.x / length, normal.y / length, normal.z / length},
                           units(uv.x, first.x),
                           units(uv.y, first.y),
                           uv.y < kSwayingPart};
    }
    return quad;
}

}  // namespace

NodeModel node_model(const media::Model& model) {
    NodeModel result;
    for (const media::Model::Surface& surface : model.surfaces) {
        std::span<const uint32_t> rest = surface.indices;
        while (rest.size() >= 3 && result.quads.size() < kMaxQuadsPerModel) {
            const std::optional<Indices> pair =
                rest.size() >= 6 ? joined(rest.data(), &rest[3], surface.vertices) : std::nullopt;
            result.quads.push_back(
                quad_of(surface, pair.value_or(Indices{rest[0], rest[1], rest[2], rest[2]}),
                        model.node_scale));
            rest = rest.subspan(pair ? 6 : 3);
        }
    }
    return result;
}

void add_model(const MeshJob& job, const Point& node) {
    const int cell = Neighbourhood::cell(node);
    const NodeLook& look = job.nodes.look(cell);
    const uint8_t param2 = job.nodes.param2(cell);
    const Rotation& rotation = node_rotation(look.param2_type, param2);
    const Turn turn = Turn::yaw(node_degrees(look.param2_type, param2));
    const std::array<Light, 8> light = job.lighting.at_corners(cell);
    std::array<Paint, kFaceCount> paints;
    for (int i = 0; i < kFaceCount; ++i) paints[i] = paint_of(job.nodes, cell, look.faces[i]);
    // A lamp is as bright from every side.
    const bool shaded = job.nodes.light_source(cell) == 0;

    for (const NodeModel::Quad& quad : look.model->quads) {
        if (job.out.full()) return;
        std::array<QuadWriter::Corner, 4> corners;
        std::array<Offset, 4> normals{};
        unsigned tips = 0;
        for (int i = 0; i < 4; ++i) {
            const NodeModel::Corner& own = quad.corners[i];
            Offset offset = turn(rotation(own.position));
            for (float& value : offset) {
                value = std::clamp(value * look.scale, -kMaxNodeReach, kMaxNodeReach);
            }
            corners[i] = {position_in(node, offset), own.u, own.v, light_between(light, offset)};
            if (shaded) normals[i] = turn(rotation(own.normal));
            tips |= static_cast<unsigned>(own.is_tip) << i;
        }
        job.out.facet(corners, normals, tips, paints[quad.tile]);
    }
}

}  // namespace goanna::mesh
