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
    if (own.fence) return other.fence;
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
          light_(job.lighting.at_corners(cell_)) {}

    void add(const Box& own, const Rotation& rotation = facedir_rotation(0)) const {
        if (job_.out.full()) return;
        const Box box = turned(own, rotation);
        const Point low = position_in(node_, box.low), high = position_in(node_, box.high);
        for (const Face face : kFaces) {
            const Axes axes = kAxes[face];
            if (low[axes.first] == high[axes.first] || low[axes.second] == high[axes.second] ||
                is_hidden(box, face)) {
                continue;
            }
            job_.out.rectangle(face, low, high, face_paint(job_.nodes, cell_, face),
                               light_on(box, face));
        }
    }

    void add(const world::Boxes& boxes) const {
        for (const Box& box : boxes) add(box);
    }

private:
    /// By a solid neighbour, or by the same box in the next node, as in a field of snow.
    bool is_hidden(const Box& box, Face face) const {
        const Neighbourhood& nodes = job_.nodes;
        const Axes axes = kAxes[face];
        const int next = cell_ + Neighbourhood::step(face);
        const bool at_low = box.low[axes.normal] == -0.5F, at_high = box.high[axes.normal] == 0.5F;
        if (!(is_positive(face) ? at_high : at_low)) return false;
        if (nodes.is(next, Traits::kSolid)) {
            return std::min(box.low[axes.first], box.low[axes.second]) >= -0.5F &&
                   std::max(box.high[axes.first], box.high[axes.second]) <= 0.5F;
        }
        return at_low && at_high && nodes.content(next) == nodes.content(cell_) &&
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

}  // namespace

void add_boxes(const MeshJob& job, const Point& node) {
    const int cell = Neighbourhood::cell(node);
    const NodeLook& look = job.nodes.look(cell);
    const NodeBox& boxes = look.boxes;
    const uint8_t param2 = job.nodes.param2(cell);
    const BoxWriter writer(job, node);

    if (boxes.type == NodeBox::Type::regular) return writer.add(kWholeNode);
    if (boxes.type == NodeBox::Type::connected) return add_connected(writer, job.nodes, cell);
    if (boxes.type == NodeBox::Type::wallmounted) {
        const Face side = mounting_side(look.param2_type, param2);
        return writer.add(side == kUp     ? boxes.wall_top
                          : side == kDown ? boxes.wall_bottom
                                          : boxes.wall_side,
                          west_to(side));
    }
    for (Box box : boxes.fixed) {
        if (boxes.type == NodeBox::Type::leveled) box.high[1] = leveled_top(look, param2);
        writer.add(box, node_rotation(look.param2_type, param2));
    }
}

}  // namespace goanna::mesh
