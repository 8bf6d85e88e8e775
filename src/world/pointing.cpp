#include "world/pointing.h"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "base/text.h"

namespace goanna::world {
namespace {

struct Entry {
    double distance = 0;
    /// Of the face. It is zero for a ray that starts inside.
    Vec3i normal;
};

std::optional<Entry> enter(const Ray& ray, const Aabb& box) {
    Entry entry;
    double leave = ray.length;
    for (int axis = 0; axis < 3; ++axis) {
        const double start = ray.origin[axis], pace = ray.direction[axis];
        if (pace == 0) {
            if (start < box.low[axis] || start > box.high[axis]) return std::nullopt;
            continue;
        }
        const double to_low = (box.low[axis] - start) / pace;
        const double to_high = (box.high[axis] - start) / pace;
        leave = std::min(leave, std::max(to_low, to_high));
        if (std::min(to_low, to_high) <= entry.distance) continue;
        const Vec3i normal{axis == 0, axis == 1, axis == 2};
        entry = {std::min(to_low, to_high), normal * (pace > 0 ? -1 : 1)};
    }
    return entry.distance <= leave ? std::optional(entry) : std::nullopt;
}

/// Keeps the nearest of the nodes and objects that it is shown.
class Search {
public:
    Search(const Ray& ray, const ItemDef& item) : ray_(ray), item_(item) {}

    void try_object(const Object& object) {
        const ObjectProperties& properties = object.properties;
        const Pointable pointable =
            item_.pointabilities.objects
                .match(object.is_player ? "" : object.name, object.armour_groups)
                .value_or(static_cast<Pointable>(properties.pointable));
        if (pointable == Pointable::no) return;
        Ray local{ray_.origin - object.position, ray_.direction, ray_.length};
        if (properties.rotate_selection_box) {
            const glm::dmat3 back = glm::transpose(rotation_of(object));
            local = {back * local.origin, back * local.direction, local.length};
        }
        const auto entry =
            enter(local, {properties.selection_box.min, properties.selection_box.max});
        if (!entry) return;
        // An object wins against a node that is only a little nearer.
        offer(entry->distance * entry->distance - 1, pointable,
              {.kind = Pointed::Kind::object, .object = object.id});
    }

    void try_node(Vec3i position, const Map& map, const NodeDefs& defs) {
        const ContentId content = map.node(position).content;
        if (content == kIgnore) return;
        const NodeDef& def = defs[content];
        const bool as_liquid = item_.liquids_pointable && def.liquid_type != LiquidType::none;
        const Pointable pointable = item_.pointabilities.nodes.match(def.name, def.groups)
                                        .value_or(as_liquid ? Pointable::yes : def.pointable);
        if (pointable == Pointable::no) return;
        boxes_.clear();
        add_selection_boxes(map, defs, position, boxes_);
        for (const Aabb& box : boxes_) {
            const std::optional<Entry> entry = enter(ray_, box);
            if (!entry) continue;
            // A box may reach into other nodes: "above" lies in front of where it was hit.
            const glm::dvec3 hit = ray_.origin + ray_.direction * entry->distance;
            const glm::dvec3 inside = hit + glm::sign((box.low + box.high) / 2.0 - hit) * 0.002;
            offer(entry->distance * entry->distance, pointable,
                  {Pointed::Kind::node, position, node_at(inside) + entry->normal});
        }
    }

    /// Whether nothing that is farther than this can win.
    bool settled_by(double distance) const { return distance * distance > best_rank_; }
    const Pointed& result() const { return best_; }

private:
    void offer(double rank, Pointable pointable, const Pointed& pointed) {
        if (rank >= best_rank_) return;
        best_rank_ = rank;
        best_ = pointable == Pointable::blocking ? Pointed{} : pointed;
    }

    const Ray& ray_;
    const ItemDef& item_;
    Pointed best_;
    double best_rank_ = HUGE_VAL;
    std::vector<Aabb> boxes_;
};

/// On floors and ceilings some nodes can lie a quarter turn round.
bool lies_across(const NodeDef& def, glm::dvec3 from_player, bool on_ceiling) {
    if (def.draw_type == DrawType::torchlike)
        return (from_player.x * from_player.z >= 0) != on_ceiling;
    const double along_x = std::abs(from_player.x) - std::abs(from_player.z);
    return def.draw_type == DrawType::signlike ? along_x < 0 : along_x > 0;
}

uint8_t orientation_for(const NodeDef& def, const ItemDef& item, const Pointed& pointed,
                        glm::dvec3 feet) {
    if (is_facedir(def) || is_four_dir(def)) {
        const Vec3i away = pointed.under - node_at(feet);
        if (std::abs(away.x) > std::abs(away.z)) return away.x < 0 ? 3 : 1;
        return away.z < 0 ? 2 : 0;
    }
    if (!is_wallmounted(def)) return 0;
    const Vec3i wall = pointed.under - pointed.above;
    if (std::abs(wall.y) > std::max(std::abs(wall.x), std::abs(wall.z))) {
        const bool across = item.wallmounted_rotate_vertical &&
                            lies_across(def, centre_of(pointed.above) - feet, wall.y > 0);
        return (wall.y < 0 ? 1 : 0) + (across ? 6 : 0);
    }
    if (std::abs(wall.x) > std::abs(wall.z)) return wall.x < 0 ? 3 : 2;
    return wall.z < 0 ? 5 : 4;
}

/// The bits of param2 that choose from the palette.
uint8_t palette_bits(const NodeDef& def) {
    switch (def.param2_type) {
        case Param2Type::colour:
            return 0xff;
        case Param2Type::colour_four_dir:
            return 0xfc;
        case Param2Type::colour_wallmounted:
            return 0xf8;
        case Param2Type::colour_facedir:
            return 0xe0;
        default:
            return 0;
    }
}

/// From a node of the group attached_node to the one that must hold it.
Vec3i towards_support(const NodeDef& def, int attachment, uint8_t param2) {
    constexpr Face kBacks[24] = {kNorth, kEast, kSouth, kWest, kDown,  kEast, kUp,    kWest,
                                 kUp,    kEast, kDown,  kWest, kNorth, kDown, kSouth, kUp,
                                 kNorth, kUp,   kSouth, kDown, kNorth, kWest, kSouth, kEast};
    if (attachment == 4) return kFaceNormals[kUp];
    if (attachment == 2) {
        if (is_four_dir(def)) return kFaceNormals[kBacks[param2 & 3]];
        return is_facedir(def) ? kFaceNormals[kBacks[(param2 & 31) % 24]] : Vec3i{};
    }
    return kFaceNormals[attachment != 3 && is_wallmounted(def) ? (param2 & 7) % 6 : kDown];
}

}  // namespace

glm::dmat3 rotation_of(const Object& object) {
    glm::dmat3 rotation = object.orientation;
    for (int axis = 0; axis < 3; ++axis) {
        const double scale = glm::length(rotation[axis]);
        if (!std::isnormal(scale)) return glm::dmat3(1);
        rotation[axis] /= scale;
    }
    return rotation;
}

Pointed point(const Ray& ray, const ItemDef& item, const Map& map, const NodeDefs& defs,
              const std::vector<const Object*>& objects) {
    const Ray cut{ray.origin, ray.direction, std::min<double>(ray.length, kMaxPointingRange)};
    Search search(cut, item);
    for (const Object* object : objects) search.try_object(*object);

    // Every node within one of the ray is tried once, since boxes reach into their neighbours.
    constexpr double kStride = 0.5;
    std::optional<Vec3i> last;
    for (double along = 0; along < cut.length + kStride; along += kStride) {
        if (search.settled_by(std::max(along - 2 * kStride, 0.0)) && last) break;
        const Vec3i centre = node_at(cut.origin + cut.direction * along);
        for (int i = 0; i < 27 && centre != last; ++i) {
            const Vec3i node = centre + Vec3i{i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
            const Vec3i gap = node - last.value_or(centre);
            if (!last || std::max({std::abs(gap.x), std::abs(gap.y), std::abs(gap.z)}) > 1)
                search.try_node(node, map, defs);
        }
        last = centre;
    }
    return search.result();
}

Placement predict_placement(const Pointed& pointed, const ItemStack& stack, const ItemDef& item,
                            const Placer& placer, const Map& map, const NodeDefs& defs) {
    using Outcome = Placement::Outcome;
    const NodeDef& under = defs[map.node(pointed.under).content];
    if (item.placement_prediction.empty() || (under.rightclickable && !placer.sneaking)) return {};
    const Vec3i position = under.buildable_to ? pointed.under : pointed.above;
    const ContentId replaced = map.node(position).content;
    if (replaced == kIgnore || !defs[replaced].buildable_to) return {Outcome::failed};
    const std::optional<ContentId> content = defs.find(item.placement_prediction);
    if (!content) return {};

    const NodeDef& def = defs[*content];
    uint8_t param2 = item.place_param2.value_or(orientation_for(def, item, pointed, placer.feet));
    if (const int attachment = rating(def.groups, "attached_node")) {
        const Vec3i support = position + towards_support(def, attachment, param2);
        if (!defs[map.node(support).content].walkable) return {Outcome::failed};
    }
    if (!item.place_param2)
        param2 |= parse_number<int>(stack.meta("palette_index")).value_or(0) & palette_bits(def);
    return {Outcome::placed, position, {*content, 0, param2}};
}

}  // namespace goanna::world
