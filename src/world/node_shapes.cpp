#include "world/node_shapes.h"

#include <algorithm>

namespace goanna::world {
namespace {

/// A node's further boxes are left out.
constexpr size_t kMaxBoxesOfNode = 1024;
constexpr int kX = 0, kY = 1, kZ = 2;

Aabb to_aabb(const Box& box) {
    return {{box.low[0], box.low[1], box.low[2]}, {box.high[0], box.high[1], box.high[2]}};
}

/// Each quarter turn takes the axis `from` onto the axis `to`.
Aabb turned(Aabb box, int from, int to, int quarters) {
    for (; quarters > 0; --quarters) {
        const Aabb was = box;
        box.low[to] = was.low[from];
        box.high[to] = was.high[from];
        box.low[from] = -was.high[to];
        box.high[from] = -was.low[to];
    }
    return box;
}

Aabb turned_to_facedir(const Aabb& box, int facedir) {
    constexpr int kTilts[6][3] = {{kX, kY, 0}, {kY, kZ, 1}, {kZ, kY, 1},
                                  {kY, kX, 1}, {kX, kY, 1}, {kX, kY, 2}};
    const auto& [from, to, quarters] = kTilts[facedir / 4];
    return turned(turned(box, kZ, kX, facedir % 4), from, to, quarters);
}

int facedir_of(const NodeDef& def, uint8_t param2) {
    constexpr int kOfWallmounted[] = {20, 0, 17, 15, 8, 6, 21, 1};
    if (is_wallmounted(def)) return kOfWallmounted[param2 & 7];
    if (is_four_dir(def)) return param2 & 3;
    return is_facedir(def) ? (param2 & 31) % 24 : 0;
}

int level_of(const NodeDef& def, uint8_t param2) {
    if (def.liquid_type == LiquidType::source) return 8;
    if (def.liquid_type == LiquidType::flowing || def.param2_type == Param2Type::flowing_liquid)
        return param2 & 7;
    if (def.param2_type == Param2Type::leveled && (param2 & 127) != 0) return param2 & 127;
    return std::min(def.leveled, def.leveled_max);
}

Aabb wall_box(const NodeBox& shape, const NodeDef& def, uint8_t param2) {
    const bool stands =
        def.draw_type == DrawType::signlike || def.draw_type == DrawType::torchlike ||
        def.draw_type == DrawType::plantlike || def.draw_type == DrawType::plantlike_rooted;
    const int wall = is_wallmounted(def) ? param2 & 7 : stands;
    constexpr int kQuarters[] = {0, 0, 2, 0, 3, 1, 1, 3};
    const bool on_side = wall >= 2 && wall <= 5;
    const Box& box = on_side ? shape.wall_side : wall % 2 ? shape.wall_bottom : shape.wall_top;
    return turned(to_aabb(box), kX, kZ, kQuarters[wall]);
}

bool is_connected(const NodeDef& def) {
    return def.draw_type == DrawType::nodebox && def.node_box.type == NodeBox::Type::connected;
}

bool joins(const NodeDefs& defs, ContentId own, Node other, int towards) {
    const NodeDef& def = defs[other.content];
    if (!is_connected(defs[own]) ||
        !std::ranges::binary_search(defs[own].connects_to, other.content)) {
        return false;
    }
    if (is_connected(def)) return std::ranges::binary_search(def.connects_to, own);
    int side = towards ^ 1;
    constexpr Face kTurnedBack[] = {kUp, kDown, kNorth, kSouth, kWest, kEast};
    if (is_facedir(def) || is_four_dir(def)) {
        for (int turns = other.param2 & 3; turns > 0; --turns) side = kTurnedBack[side];
    }
    return def.connect_sides == 0 || (def.connect_sides & (1 << side)) != 0;
}

void add_boxes(const NodeBox& shape, const Map& map, const NodeDefs& defs, Vec3i position,
               Node node, std::vector<Aabb>& boxes) {
    const NodeDef& def = defs[node.content];
    const glm::dvec3 centre = centre_of(position);
    const size_t most = boxes.size() + kMaxBoxesOfNode;
    const auto add = [&](const Boxes& parts, int facedir = 0) {
        for (size_t i = 0; i < parts.size() && boxes.size() < most; ++i) {
            Aabb box = to_aabb(parts[i]);
            if (shape.type == NodeBox::Type::leveled) {
                const double top = level_of(def, node.param2) / 64.0 - 0.5;
                box.high.y = std::max(top, box.low.y);
                box.low.y = std::min(top, box.low.y);
            }
            boxes.push_back(turned_to_facedir(box, facedir) + centre);
        }
    };
    switch (shape.type) {
        case NodeBox::Type::regular:
            return boxes.push_back({centre - 0.5, centre + 0.5});
        case NodeBox::Type::fixed:
        case NodeBox::Type::leveled:
            return add(shape.fixed, facedir_of(def, node.param2));
        case NodeBox::Type::wallmounted:
            return boxes.push_back(wall_box(shape, def, node.param2) + centre);
        case NodeBox::Type::connected:
            break;
    }
    add(shape.fixed);
    bool any = false, any_side = false;
    for (int face = 0; face < kFaceCount; ++face) {
        const bool joined =
            joins(defs, node.content, map.node(position + kFaceNormals[face]), face);
        add(joined ? shape.connected[face] : shape.disconnected[face]);
        any |= joined;
        any_side |= joined && face >= kEast;
    }
    if (!any) add(shape.alone);
    if (!any_side) add(shape.no_sides);
}

}  // namespace

void add_collision_boxes(const Map& map, const NodeDefs& defs, Vec3i position,
                         std::vector<Aabb>& boxes) {
    const Node node = map.node(position);
    const NodeDef& def = defs[node.content];
    add_boxes(def.collision_box.fixed.empty() ? def.node_box : def.collision_box, map, defs,
              position, node, boxes);
}

void add_selection_boxes(const Map& map, const NodeDefs& defs, Vec3i position,
                         std::vector<Aabb>& boxes) {
    const Node node = map.node(position);
    add_boxes(defs[node.content].selection_box, map, defs, position, node, boxes);
}

}  // namespace goanna::world
