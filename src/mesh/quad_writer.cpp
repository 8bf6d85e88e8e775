#include "mesh/quad_writer.h"

#include <algorithm>
#include <limits>
#include <numeric>

namespace goanna::mesh {
namespace {

constexpr unsigned kAllCorners = 15;
/// Skipping a few quads saves less than the extra draws cost.
constexpr size_t kFewestQuadsToSort = 96;

int brightness(Light light) {
    return light.openness + light.day + light.night;
}

/// Those in `tips` if the paint sways, and else all.
unsigned moving_corners(const Paint& paint, unsigned tips) {
    return paint.base.wave == kSways ? tips : kAllCorners;
}

uint8_t wave_at(const Paint& paint, unsigned waving, int corner) {
    return waving >> corner & 1 ? paint.base.wave : kStill;
}

/// Keeps the order within each Face, so an overlay still follows its base.
std::array<uint32_t, kFaceCount> sort_by_face(std::vector<Vertex>& vertices) {
    const auto group = [](const Vertex& vertex) -> int {
        return vertex.shape & kGrows ? vertex.shape & kFaceBits : kNoFace;
    };
    std::array<uint32_t, kFaceCount + 2> starts{};
    for (size_t i = 0; i < vertices.size(); i += 4) ++starts[group(vertices[i]) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());

    std::vector<Vertex> sorted(vertices.size());
    for (size_t i = 0; i < vertices.size(); i += 4) {
        std::copy_n(&vertices[i], 4, &sorted[size_t{4} * starts[group(vertices[i])]++]);
    }
    vertices = std::move(sorted);
    std::array<uint32_t, kFaceCount> ends;
    std::copy_n(starts.begin(), kFaceCount, ends.begin());
    return ends;
}

void find_bounds(BlockMesh& mesh) {
    constexpr int16_t kMost = std::numeric_limits<int16_t>::max();
    std::array<int16_t, 3> low{kMost, kMost, kMost}, high{-kMost, -kMost, -kMost};
    for (const std::vector<Vertex>& vertices : mesh.passes) {
        for (const Vertex& v : vertices) {
            low = {std::min(low[0], v.x), std::min(low[1], v.y), std::min(low[2], v.z)};
            high = {std::max(high[0], v.x), std::max(high[1], v.y), std::max(high[2], v.z)};
        }
    }
    mesh.low = low;
    mesh.high = high;
}

}  // namespace

Paint paint_of(const Neighbourhood& nodes, int cell, const Surface& surface) {
    const auto coat = [&](const Layer& layer) {
        const Rgba tint = nodes.appearances().tint(nodes.look(cell), layer, nodes.param2(cell));
        return Paint::Coat{layer.tile, layer.pass, true, {tint.r, tint.g, tint.b}, layer.wave};
    };
    return {coat(surface.base),
            surface.overlay ? coat(*surface.overlay) : Paint::Coat{},
            kEast,
            kDown,
            surface.world_span,
            surface.two_sided};
}

Paint face_paint(const Neighbourhood& nodes, int cell, Face face) {
    const NodeLook& look = nodes.look(cell);
    const Rotation& rotation = node_rotation(look.param2_type, nodes.param2(cell));
    const Face own = rotation.from[face];
    Paint paint = paint_of(nodes, cell, look.faces[own]);
    paint.right = paint.world_span ? kImageRight[face] : rotation.to[kImageRight[own]];
    paint.down = paint.world_span ? kImageDown[face] : rotation.to[kImageDown[own]];
    return paint;
}

Outline outline_of(Face face, const Point& low, const Point& high) {
    const Axes axes = kAxes[face];
    const int plane = (is_positive(face) ? high : low)[axes.normal];
    Outline corners;
    corners[axes.normal] = {plane, plane, plane, plane};
    corners[axes.first] = {low[axes.first], high[axes.first], low[axes.first], high[axes.first]};
    corners[axes.second] = {low[axes.second], low[axes.second], high[axes.second],
                            high[axes.second]};
    return corners;
}

void QuadWriter::rectangle(Face face, const Point& low, const Point& high, const Paint& paint,
                           const FaceLight& light) {
    rectangle(face, low, high, paint, light, projected(outline_of(face, low, high), paint));
}

void QuadWriter::rectangle(Face face, const Point& low, const Point& high, const Paint& paint,
                           const FaceLight& light, const Mapping& mapping) {
    unsigned tips = 0;
    if (paint.base.wave == kSways) {
        constexpr int kLowestTip = static_cast<int>(kSwayingPart * kUvUnitsPerTile);
        for (int i = 0; i < 4; ++i) tips |= static_cast<unsigned>(mapping.v[i] <= kLowestTip) << i;
    }
    face_quad(face, outline_of(face, low, high), paint, light, mapping, true,
              moving_corners(paint, tips));
}

void QuadWriter::warped(Face face, const Outline& corners, const Paint& paint,
                        const FaceLight& light, const Mapping& mapping, unsigned waving) {
    face_quad(face, corners, paint, light, mapping, false, waving);
}

/// One texture coordinate for each corner: its distance `toward` a side, less whole tiles.
inline std::array<int, 4> QuadWriter::project(const Outline& corners, Face toward, int span) const {
    const int axis = kAxes[toward].normal;
    const int scale = (is_positive(toward) ? 1 : -1) * kUvUnitsPerTile / kPositionUnitsPerNode;
    std::array<int, 4> values = corners[axis];
    for (int& value : values) value *= scale;
    if (span > 1) {
        const int start = floor_mod(block_[axis] * kBlockSize, span) * kPositionUnitsPerNode;
        for (int& value : values) value = floor_div(value + start * scale, span);
    }
    const int least = std::min(std::min(values[0], values[1]), std::min(values[2], values[3]));
    const int whole_tiles = least & -kUvUnitsPerTile;
    for (int& value : values) value -= whole_tiles;
    return values;
}

Mapping QuadWriter::projected(const Outline& corners, const Paint& paint) const {
    return {project(corners, paint.right, paint.world_span),
            project(corners, paint.down, paint.world_span)};
}

void QuadWriter::face_quad(Face face, const Outline& corners, const Paint& paint,
                           const FaceLight& light, const Mapping& mapping, bool grows,
                           unsigned waving) {
    // Only on these does the cross product of the first and second axes point outward.
    const bool forward = face == kDown || face == kWest || face == kNorth;
    constexpr int kRounds[2][4] = {{0, 2, 3, 1}, {0, 1, 3, 2}};
    // Splitting between the brighter corners keeps a dark corner's shade in its own triangle.
    const int start =
        brightness(light[0]) + brightness(light[3]) < brightness(light[1]) + brightness(light[2]);

    Quad quad;
    for (int place_in_quad = 0; place_in_quad < 4; ++place_in_quad) {
        const int i = kRounds[forward][(place_in_quad + start) & 3];
        const int growth = kGrows | (i & 1 ? kHighFirst : 0) | (i & 2 ? kHighSecond : 0);
        const Point position{corners[0][i], corners[1][i], corners[2][i]};
        place(quad[place_in_quad], {position, mapping.u[i], mapping.v[i], light[i]},
              face | (grows ? growth : 0) | wave_at(paint, waving, i));
    }
    write(quad, paint);
}

void QuadWriter::sheet(const std::array<Corner, 4>& corners, Paint paint) {
    Quad quad;
    const unsigned waving = moving_corners(paint, 0b0011);
    for (int i = 0; i < 4; ++i) place(quad[i], corners[i], kNoFace | wave_at(paint, waving, i));
    paint.two_sided = true;
    write(quad, paint);
}

void QuadWriter::facet(const std::array<Corner, 4>& corners, const std::array<Offset, 4>& normals,
                       unsigned tips, const Paint& paint) {
    Quad quad;
    const unsigned waving = moving_corners(paint, tips);
    for (int i = 0; i < 4; ++i) {
        const uint8_t side = normals[i][1] < 0 ? kNoFaceDown : kNoFace;
        place(quad[i], corners[i], side | wave_at(paint, waving, i));
        quad[i].normal_x = static_cast<int8_t>(normals[i][0] * 127.4F);
        quad[i].normal_z = static_cast<int8_t>(normals[i][2] * 127.4F);
    }
    write(quad, paint);
}

BlockMesh QuadWriter::take() {
    for (const Pass pass : {kOpaque, kCutout}) {
        if (mesh_.passes[pass].size() < 4 * kFewestQuadsToSort) continue;
        mesh_.face_ends[pass] = sort_by_face(mesh_.passes[pass]);
    }
    if (quads_ > 0) find_bounds(mesh_);
    return std::move(mesh_);
}

void QuadWriter::place(Vertex& vertex, const Corner& corner, uint8_t shape) const {
    vertex.x = corner.position[0];
    vertex.y = corner.position[1];
    vertex.z = corner.position[2];
    vertex.u = corner.u;
    vertex.v = corner.v;
    for (int axis = 0; axis < 3; ++axis) vertex.block[axis] = block_[axis];
    vertex.shape = shape;
    vertex.openness = corner.light.openness;
    vertex.day = corner.light.day;
    vertex.night = corner.light.night;
    vertex.normal_x = vertex.normal_z = 0;
}

void QuadWriter::write(Quad& quad, const Paint& paint) {
    write_coat(quad, paint.base, paint.two_sided);
    if (paint.overlay.present) write_coat(quad, paint.overlay, paint.two_sided);
}

void QuadWriter::write_coat(Quad& quad, const Paint::Coat& coat, bool two_sided) {
    for (Vertex& vertex : quad) {
        vertex.tile = coat.tile;
        std::memcpy(vertex.tint, coat.tint.data(), sizeof vertex.tint);
    }
    std::vector<Vertex>& vertices = mesh_.passes[coat.pass];
    vertices.insert(vertices.end(), quad.begin(), quad.end());
    ++quads_;
    if (!two_sided || coat.pass == kWater) return;

    for (const int i : {0, 3, 2, 1}) {
        Vertex& back = vertices.emplace_back(quad[i]);
        if ((back.shape & kFaceBits) < kNoFace) back.shape ^= 1;  // the opposite Face
    }
    ++quads_;
}

}  // namespace goanna::mesh
