#include "mesh/quad_writer.h"

#include <algorithm>

namespace goanna::mesh {
namespace {

constexpr uint8_t kFaceBits = 7;

int brightness(Light light) {
    return light.openness + light.day + light.night;
}

}  // namespace

Paint paint_of(const Neighbourhood& nodes, int cell, const Surface& surface) {
    const auto coat = [&](const Layer& layer) {
        const Rgba tint = nodes.appearances().tint(nodes.look(cell), layer, nodes.param2(cell));
        return Paint::Coat{layer.tile, layer.pass, true, {tint.r, tint.g, tint.b, 0}};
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

void QuadWriter::rectangle(Face face, const Point& low, const Point& high, const Paint& paint,
                           const FaceLight& light) {
    const Axes axes = kAxes[face];
    const int plane = (is_positive(face) ? high : low)[axes.normal];
    Outline corners;
    corners[axes.normal] = {plane, plane, plane, plane};
    corners[axes.first] = {low[axes.first], high[axes.first], low[axes.first], high[axes.first]};
    corners[axes.second] = {low[axes.second], low[axes.second], high[axes.second],
                            high[axes.second]};
    face_quad(face, corners, paint, light, true);
}

void QuadWriter::warped(Face face, const Outline& corners, const Paint& paint,
                        const FaceLight& light) {
    face_quad(face, corners, paint, light, false);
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

void QuadWriter::face_quad(Face face, const Outline& corners, const Paint& paint,
                           const FaceLight& light, bool grows) {
    // Only on these does the cross product of the first and second axes point outward.
    const bool forward = face == kDown || face == kWest || face == kNorth;
    constexpr int kRounds[2][4] = {{0, 2, 3, 1}, {0, 1, 3, 2}};
    // Splitting between the brighter corners keeps a dark corner's shade in its own triangle.
    const int start =
        brightness(light[0]) + brightness(light[3]) < brightness(light[1]) + brightness(light[2]);

    const std::array<int, 4> u = project(corners, paint.right, paint.world_span);
    const std::array<int, 4> v = project(corners, paint.down, paint.world_span);
    Quad quad;
    for (int place_in_quad = 0; place_in_quad < 4; ++place_in_quad) {
        const int i = kRounds[forward][(place_in_quad + start) & 3];
        const int growth = kGrows | (i & 1 ? kHighFirst : 0) | (i & 2 ? kHighSecond : 0);
        const Point position{corners[0][i], corners[1][i], corners[2][i]};
        place(quad[place_in_quad], {position, u[i], v[i], light[i]}, face | (grows ? growth : 0));
    }
    write(quad, paint);
}

void QuadWriter::sheet(const std::array<Corner, 4>& corners, Paint paint) {
    Quad quad;
    for (int i = 0; i < 4; ++i) place(quad[i], corners[i], kNoFace);
    paint.two_sided = true;
    write(quad, paint);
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
    vertex.unused[0] = vertex.unused[1] = 0;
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
        if ((back.shape & kFaceBits) != kNoFace) back.shape ^= 1;  // the opposite Face
    }
    ++quads_;
}

}  // namespace goanna::mesh
