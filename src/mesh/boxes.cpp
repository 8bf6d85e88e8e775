#include "mesh/stages.h"

namespace goanna::mesh {
namespace {

using world::Box;
using world::NodeBox;

constexpr Box kWholeNode{{-0.5F, -0.5F, -0.5F}, {0.5F, 0.5F, 0.5F}};
constexpr float kLevelsPerNode = 64;

Box turned(const Box& box, const Rotation& rotation) {
    Box result{rotation(box.low), rotation(box.high)};
    for (int axis = 0; axis < 3; ++axis) {
        const auto [low, high] = std::minmax({result.low[axis], result.high[axis]});
        result.low[axis] = std::clamp(low, -kMaxNodeReach, kMaxNodeReach);
        result.high[axis] = std::clamp(high, -kMaxNodeReach, kMaxNodeReach);
    }
    return result;
}

bool connects(const Neighbourhood& nodes, int cell, Face side) {
    const int next = cell + Neighbourhood::step(side);
    const NodeLook &own = nodes.look(cell), &other = nodes.look(next);
    if (!std::ranges::binary_search(own.connects_to, nodes.content(next))) return false;
    if (other.boxes.type == NodeBox::Type::connected) {
        return std::ranges::binary_search(other.connects_to, nodes.content(cell));
    }
    const Face met = node_rotation(other.param2_type, nodes.param2(next)).from[opposite(side)];
    return other.connect_sides == 0 || (other.connect_sides >> met & 1) != 0;
}

/// Draws boxes in one node.
class BoxWriter {
public:
    BoxWriter(const MeshJob& job, const Point& node)
        : job_(job),
          node_(node),
          cell_(Neighbourhood::cell(node)),
          scale_(job.nodes.look(cell_).scale),
          light_(job.lighting.at_corners(cell_)) {}

    void add(const Box& own, const Rotation& rotation = facedir_rotation(0)) const {
        if (job_.out.full()) return;
        const Box box = turned(own, rotation);
        for (const Face face : kFaces) {
            if (!is_hidden(box, face)) add_face(box, face, face_paint(job_.nodes, cell_, face));
        }
    }

    /// With one image on every side, which does not turn with the node.
    void add(const Box& box, const Surface& surface) const {
        for (const Face face : kFaces) {
            if (!is_covered(box, face)) add_face(box, face, upright_paint(surface, face));
        }
    }

    Paint upright_paint(const Surface& surface, Face face) const {
        Paint paint = paint_of(job_.nodes, cell_, surface);
        paint.right = kImageRight[face];
        paint.down = kImageDown[face];
        return paint;
    }

    /// Unless a mapping is given, the image lies as on a whole node. It grows with the node.
    void add_face(const Box& box, Face face, const Paint& paint,
                  std::optional<Mapping> mapping = {}) const {
        const Axes axes = kAxes[face];
        Point low = position_in(node_, box.low), high = position_in(node_, box.high);
        if (low[axes.first] == high[axes.first] || low[axes.second] == high[axes.second]) return;
        if (!mapping) mapping = job_.out.projected(outline_of(face, low, high), paint);
        if (scale_ != 1) {
            low = position_in(node_, scaled(box.low));
            high = position_in(node_, scaled(box.high));
        }
        job_.out.rectangle(face, low, high, paint, light_on(box, face), *mapping);
    }

    /// By a solid neighbour.
    bool is_covered(const Box& box, Face face) const {
        const Axes axes = kAxes[face];
        return touches(box, face) &&
               job_.nodes.is(cell_ + Neighbourhood::step(face), Traits::kSolid) &&
               std::min(box.low[axes.first], box.low[axes.second]) >= -0.5F &&
               std::max(box.high[axes.first], box.high[axes.second]) <= 0.5F;
    }

    void add(const world::Boxes& boxes) const {
        for (const Box& box : boxes) add(box);
    }

private:
    Offset scaled(Offset offset) const {
        for (float& value : offset) {
            value = std::clamp(value * scale_, -kMaxNodeReach, kMaxNodeReach);
        }
        return offset;
    }

    bool touches(const Box& box, Face face) const {
        const int axis = kAxes[face].normal;
        return scale_ == 1 && (is_positive(face) ? box.high[axis] == 0.5F : box.low[axis] == -0.5F);
    }

    /// By a solid neighbour, or by the same box in the next node, as in a field of snow.
    bool is_hidden(const Box& box, Face face) const {
        if (is_covered(box, face)) return true;
        const Neighbourhood& nodes = job_.nodes;
        const int next = cell_ + Neighbourhood::step(face);
        return touches(box, face) && touches(box, opposite(face)) &&
               nodes.content(next) == nodes.content(cell_) &&
               nodes.param2(next) == nodes.param2(cell_) &&
               nodes.look(cell_).boxes.type != NodeBox::Type::connected &&
               nodes.look(cell_).faces[kUp].base.pass == kOpaque;
    }

    FaceLight light_on(const Box& box, Face face) const {
        const Axes axes = kAxes[face];
        FaceLight light;
        for (int i = 0; i < 4; ++i) {
            std::array<float, 3> corner = is_positive(face) ? box.high : box.low;
            corner[axes.first] = (i & 1 ? box.high : box.low)[axes.first];
            corner[axes.second] = (i & 2 ? box.high : box.low)[axes.second];
            light[i] = light_between(light_, corner);
        }
        return light;
    }

    const MeshJob& job_;
    Point node_;
    int cell_;
    float scale_;
    std::array<Light, 8> light_;
};

void add_connected(const BoxWriter& writer, const Neighbourhood& nodes, int cell) {
    const NodeBox& boxes = nodes.look(cell).boxes;
    writer.add(boxes.fixed);
    bool any = false, any_side = false;
    for (const Face side : kFaces) {
        const bool joined = connects(nodes, cell, side);
        writer.add(joined ? boxes.connected[side] : boxes.disconnected[side]);
        any = any || joined;
        any_side = any_side || (joined && side != kUp && side != kDown);
    }
    if (!any) writer.add(boxes.alone);
    if (!any_side) writer.add(boxes.no_sides);
}

float leveled_top(const NodeLook& look, uint8_t param2) {
    const int own = look.param2_type == world::Param2Type::leveled ? param2 & 127 : 0;
    const int level = own != 0 ? own : std::min(look.leveled, look.leveled_max);
    return level / kLevelsPerNode - 0.5F;
}

/// Left, top, right and bottom of the part of the image on each Face, in sixteenths.
using Cuts = std::array<std::array<int, 4>, kFaceCount>;

constexpr Cuts kPostCuts{{{6, 6, 10, 10},
                          {6, 6, 10, 10},
                          {0, 0, 4, 16},
                          {4, 0, 8, 16},
                          {8, 0, 12, 16},
                          {12, 0, 16, 16}}};
constexpr Cuts kEastBarCuts{{{0, 2, 16, 4},
                             {0, 4, 16, 6},
                             {6, 6, 8, 8},
                             {10, 10, 12, 12},
                             {0, 8, 16, 10},
                             {0, 14, 16, 16}}};
constexpr Cuts kNorthBarCuts{
    {{3, 1, 5, 5}, {4, 1, 6, 5}, {0, 9, 16, 11}, {0, 6, 16, 8}, {6, 6, 8, 8}, {10, 10, 12, 12}}};

Mapping cut_out(const Cuts& cuts, Face face) {
    const auto [left, top, right, bottom] = cuts[face];
    Mapping mapping;
    for (int i = 0; i < 4; ++i) {
        const bool at_right = (i & 1) == is_positive(kImageRight[face]);
        const bool at_bottom = i >> 1 == is_positive(kImageDown[face]);
        mapping.u[i] = (at_right ? right : left) * kUvUnitsPerTile / 16;
        mapping.v[i] = (at_bottom ? bottom : top) * kUvUnitsPerTile / 16;
    }
    return mapping;
}

Mapping quarter_turned(const Mapping& mapping) {
    Mapping result{.v = mapping.u};
    for (int i = 0; i < 4; ++i) result.u[i] = kUvUnitsPerTile - mapping.v[i];
    return result;
}

/// How far the inner side of a frame, and the pane in it, are from the node's centre.
constexpr float kFrameInside = 0.438F, kPane = 0.496F;
enum TankBits : uint8_t { kLevelBits = 63, kApartVertically = 64, kApartSideways = 128 };

/// Which of the nodes around framed glass form one body with it.
class Tank {
public:
    Tank(const Neighbourhood& nodes, int cell) : nodes_(nodes), cell_(cell) {
        if (nodes.look(cell).param2_type == world::Param2Type::glasslike_liquid_level) {
            bits_ = nodes.param2(cell);
        }
    }

    int level() const { return bits_ & kLevelBits; }
    bool joins(Face side) const { return may_join(side) && is_same(Neighbourhood::step(side)); }

    /// Whether the body has a crease along the edge between two sides.
    bool has_edge(Face p, Face q) const {
        const bool across =
            may_join(p) && may_join(q) && is_same(Neighbourhood::step(p) + Neighbourhood::step(q));
        return across ? !(joins(p) && joins(q)) : joins(p) == joins(q);
    }

private:
    bool may_join(Face side) const {
        return (bits_ & (side == kUp || side == kDown ? kApartVertically : kApartSideways)) == 0;
    }
    bool is_same(int step) const { return nodes_.content(cell_ + step) == nodes_.content(cell_); }

    const Neighbourhood& nodes_;
    int cell_;
    uint8_t bits_ = 0;
};

Box frame_edge(Face p, Face q) {
    Box edge = kWholeNode;
    for (const Face side : {p, q}) {
        const int axis = kAxes[side].normal;
        if (is_positive(side)) {
            edge.low[axis] = kFrameInside;
        } else {
            edge.high[axis] = -kFrameInside;
        }
    }
    return edge;
}

Box tank_filling(const Tank& tank) {
    const auto reach = [&](Face side) { return tank.joins(side) ? kPane : kFrameInside; };
    const float share = 2.0F * tank.level() / static_cast<int>(kLevelBits) - 1;
    return {{-reach(kWest), -reach(kDown), -reach(kSouth)},
            {reach(kEast), std::max(reach(kUp) * share, -reach(kDown)), reach(kNorth)}};
}

}  // namespace

void add_fence(const MeshJob& job, const Point& node) {
    constexpr float kPost = 1 / 8.0F, kBar = 1 / 16.0F;
    const int cell = Neighbourhood::cell(node);
    const BoxWriter writer(job, node);
    const Paint paint = paint_of(job.nodes, cell, job.nodes.look(cell).faces[0]);
    const auto fence_toward = [&](Face side) {
        return job.nodes.look(cell + Neighbourhood::step(side)).shape == Shape::fence;
    };
    for (const Face face : kFaces) {
        const Box post{{-kPost, -0.5F, -kPost}, {kPost, 0.5F, kPost}};
        if (!writer.is_covered(post, face)) {
            writer.add_face(post, face, paint, quarter_turned(cut_out(kPostCuts, face)));
        }
        // Bars reach all the way to the next post.
        for (const float y : {-0.25F, 0.25F}) {
            if (fence_toward(kEast)) {
                writer.add_face({{kPost, y - kBar, -kBar}, {1 - kPost, y + kBar, kBar}}, face,
                                paint, cut_out(kEastBarCuts, face));
            }
            if (fence_toward(kNorth)) {
                writer.add_face({{-kBar, y - kBar, kPost}, {kBar, y + kBar, 1 - kPost}}, face,
                                paint, cut_out(kNorthBarCuts, face));
            }
        }
    }
}

/// The first tile is the frame, and the second the panes.
void add_framed_glass(const MeshJob& job, const Point& node) {
    const int cell = Neighbourhood::cell(node);
    const NodeLook& look = job.nodes.look(cell);
    const Tank tank(job.nodes, cell);
    const BoxWriter writer(job, node);
    if (tank.level() > 0 && look.has_special) writer.add(tank_filling(tank), look.special);
    for (const Face side : kFaces) {
        for (const Face other : kFaces) {
            if (other / 2 > side / 2 && tank.has_edge(side, other)) {
                writer.add(frame_edge(side, other), look.faces[0]);
            }
        }
        if (tank.joins(side) || writer.is_covered(kWholeNode, side)) continue;
        Box pane = kWholeNode;
        pane.low[kAxes[side].normal] = -kPane;
        pane.high[kAxes[side].normal] = kPane;
        writer.add_face(pane, side, writer.upright_paint(look.faces[1], side));
    }
}

void add_boxes(const MeshJob& job, const Point& node) {
    const int cell = Neighbourhood::cell(node);
    const NodeLook& look = job.nodes.look(cell);
    const NodeBox& boxes = look.boxes;
    const uint8_t param2 = job.nodes.param2(cell);
    const BoxWriter writer(job, node);

    if (boxes.type == NodeBox::Type::regular) return writer.add(kWholeNode);
    if (boxes.type == NodeBox::Type::connected) return add_connected(writer, job.nodes, cell);
    if (boxes.type == NodeBox::Type::wallmounted) {
        const auto [side, is_turned] = mounting(look.param2_type, param2);
        if (side == kUp) return writer.add(boxes.wall_top, north_to(is_turned ? kWest : kNorth));
        if (side == kDown)
            return writer.add(boxes.wall_bottom, north_to(is_turned ? kEast : kNorth));
        return writer.add(boxes.wall_side, west_to(side));
    }
    for (Box box : boxes.fixed) {
        if (boxes.type == NodeBox::Type::leveled) box.high[1] = leveled_top(look, param2);
        writer.add(box, node_rotation(look.param2_type, param2));
    }
}

}  // namespace goanna::mesh
