#include "world/node_defs.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/bytes.h"
#include "base/error.h"
#include "world/def_fields.h"

namespace goanna::world {
namespace {

constexpr int kListVersion = 1;
constexpr int kFeaturesVersion = 13;
constexpr int kTileVersion = 6;
constexpr int kNodeBoxVersion = 6;
constexpr float kWireUnitsPerNode = 10;
constexpr uint8_t kBrightestSource = 14;

/// The order in which a connected node box lists its sides.
constexpr Face kBoxSides[] = {kUp, kDown, kSouth, kWest, kNorth, kEast};
/// The side that each bit of connect_sides names.
constexpr Face kConnectBits[] = {kDown, kUp, kNorth, kEast, kSouth, kWest};

enum TileFlag : uint16_t {
    kBackfaceCulling = 1 << 0,
    kTilesHorizontally = 1 << 1,
    kTilesVertically = 1 << 2,
    kHasColour = 1 << 3,
    kHasScale = 1 << 4,
    kHasAlignment = 1 << 5,
};

Rgba read_rgb(ByteReader& in) {
    return {in.u8(), in.u8(), in.u8(), 255};
}

TileDef read_tile(ByteReader& in) {
    read_version(in, kTileVersion, "tile");
    TileDef tile;
    tile.texture = in.str();
    tile.animation = read_animation(in);
    const uint16_t flags = in.u16();
    tile.backface_culling = flags & kBackfaceCulling;
    tile.tiles_horizontally = flags & kTilesHorizontally;
    tile.tiles_vertically = flags & kTilesVertically;
    if (flags & kHasColour) tile.colour = read_rgb(in);
    if (flags & kHasScale) tile.scale = in.u8();
    if (flags & kHasAlignment) tile.alignment = read_enum(in, TileDef::Alignment::user);
    return tile;
}

void read_tile_count(ByteReader& in) {
    const int count = in.u8();
    if (count != kFaceCount) throw DecodeError("{} tiles instead of {}", count, kFaceCount);
}

Box read_box(ByteReader& in) {
    Box box;
    for (float& value : box.low) value = read_number(in) / kWireUnitsPerNode;
    for (float& value : box.high) value = read_number(in) / kWireUnitsPerNode;
    for (int axis = 0; axis < 3; ++axis) {
        if (box.low[axis] > box.high[axis]) std::swap(box.low[axis], box.high[axis]);
    }
    return box;
}

Boxes read_boxes(ByteReader& in) {
    Boxes boxes;
    for (int count = in.u16(); count > 0; --count) boxes.push_back(read_box(in));
    return boxes;
}

NodeBox read_node_box(ByteReader& in) {
    read_version(in, kNodeBoxVersion, "node box");
    NodeBox box;
    box.type = static_cast<NodeBox::Type>(in.u8());
    switch (box.type) {
        case NodeBox::Type::regular:
            return box;
        case NodeBox::Type::fixed:
        case NodeBox::Type::leveled:
            box.fixed = read_boxes(in);
            return box;
        case NodeBox::Type::wallmounted:
            box.wall_top = read_box(in);
            box.wall_bottom = read_box(in);
            box.wall_side = read_box(in);
            return box;
        case NodeBox::Type::connected:
            box.fixed = read_boxes(in);
            for (const Face side : kBoxSides) box.connected[side] = read_boxes(in);
            for (const Face side : kBoxSides) box.disconnected[side] = read_boxes(in);
            box.alone = read_boxes(in);
            box.no_sides = read_boxes(in);
            return box;
    }
    throw DecodeError("unknown node box type {}", static_cast<int>(box.type));
}

void read_head(ByteReader& in, NodeDef& def) {
    read_version(in, kFeaturesVersion, "format");
    def.name = in.str();
    for (int count = in.u16(); count > 0; --count) {
        const std::string group(in.str());
        def.groups[group] = in.s16();
    }
    def.stores_light = in.u8() == 1;
    def.param2_type = read_enum(in, Param2Type::colour_four_dir);
}

void read_looks(ByteReader& in, NodeDef& def) {
    def.draw_type = read_enum(in, DrawType::plantlike_rooted);
    def.mesh = in.str();
    def.visual_scale = read_number(in);
    read_tile_count(in);
    for (TileDef& tile : def.tiles) tile = read_tile(in);
    for (TileDef& tile : def.overlay_tiles) tile = read_tile(in);
    read_tile_count(in);
    for (TileDef& tile : def.special_tiles) tile = read_tile(in);
    in.u8();  // opacity, for clients before 5.4
    def.colour = read_rgb(in);
    def.palette = in.str();
    def.waving = in.u8();

    const uint8_t sides = in.u8();
    for (int bit = 0; bit < kFaceCount; ++bit) {
        if (sides >> bit & 1) def.connect_sides |= 1 << kConnectBits[bit];
    }
    for (int count = in.u16(); count > 0; --count) def.connects_to.push_back(in.u16());
    std::sort(def.connects_to.begin(), def.connects_to.end());

    const uint8_t alpha = in.u8();
    def.post_effect_colour = read_rgb(in);
    def.post_effect_colour.a = alpha;
    def.leveled = in.u8();
}

void read_behaviour(ByteReader& in, NodeDef& def) {
    def.light_propagates = in.flag();
    def.sunlight_propagates = in.flag();
    def.light_source = std::min(in.u8(), kBrightestSource);
    def.is_ground_content = in.flag();
    def.walkable = in.flag();
    def.pointable = read_enum(in, Pointable::blocking, Pointable::yes);
    def.diggable = in.flag();
    def.climbable = in.flag();
    def.buildable_to = in.flag();
    def.rightclickable = in.flag();
    def.damage_per_second = in.u32();
}

void read_liquid(ByteReader& in, NodeDef& def) {
    def.liquid_type = read_enum(in, LiquidType::source);
    def.liquid_flowing = in.str();
    def.liquid_source = in.str();
    def.liquid_viscosity = in.u8();
    def.liquid_renewable = in.flag();
    def.liquid_range = in.u8();
    def.drowning = in.u8();
    def.floodable = in.flag();
}

void read_tail(ByteReader& in, NodeDef& def) {
    def.legacy_facedir_simple = in.flag();
    def.legacy_wallmounted = in.flag();
    def.dig_prediction = in.str();
    def.leveled_max = in.u8();
    // Older servers have a fourth mode, for textures that are clipped if they have any holes.
    def.alpha = read_enum(in, AlphaMode::opaque, AlphaMode::clip);
    def.move_resistance = in.u8();
    def.liquid_move_physics = in.flag();
    if (!in.at_end()) def.post_effect_shaded = in.flag();
}

NodeDef read_node(ContentId id, std::string_view record) {
    ByteReader in(record, "record");
    NodeDef def;
    try {
        read_head(in, def);
        read_looks(in, def);
        read_behaviour(in, def);
        read_liquid(in, def);
        for (NodeBox* box : {&def.node_box, &def.selection_box, &def.collision_box}) {
            *box = read_node_box(in);
        }
        for (SoundDef* sound : {&def.footstep_sound, &def.dig_sound, &def.dug_sound}) {
            *sound = read_sound(in);
        }
        read_tail(in, def);
    } catch (const DecodeError& error) {
        throw DecodeError("definition of node {} '{:.80}': {}", id, def.name, error.what());
    }
    return def;
}

NodeDef empty_space(const char* name) {
    NodeDef def;
    def.name = name;
    def.draw_type = DrawType::airlike;
    def.walkable = def.diggable = false;
    def.pointable = Pointable::no;
    def.buildable_to = def.is_ground_content = true;
    return def;
}

}  // namespace

NodeDefs::NodeDefs() : defs_(1), slots_(kUnknown + 1) {
    defs_[0].name = "unknown";
    for (TileDef& tile : defs_[0].tiles) tile.texture = "unknown_node.png";
    ids_.emplace(defs_[0].name, kUnknown);

    NodeDef air = empty_space("air");
    air.stores_light = air.light_propagates = air.sunlight_propagates = air.floodable = true;
    set(kAir, std::move(air));
    set(kIgnore, empty_space("ignore"));
}

NodeDefs NodeDefs::decode(std::string_view data) {
    ByteReader list(data, "node definitions");
    read_version(list, kListVersion, "node definitions");
    int count = list.u16();
    ByteReader records(list.long_str(), "node definitions");

    NodeDefs defs;
    DefinitionBudget budget("node definitions");
    for (; count > 0; --count) {
        const ContentId id = records.u16();
        const std::string_view record = records.str();
        NodeDef def = read_node(id, record);
        budget.spend(sizeof def + record.size() + def.name.size(), 1 + def.groups.size());
        const bool built_in = id == kUnknown || id == kAir || id == kIgnore;
        if (!built_in && !def.name.empty()) defs.set(id, std::move(def));
    }
    return defs;
}

ContentId NodeDefs::add(NodeDef def) {
    if (size() > std::numeric_limits<ContentId>::max()) throw Error("no content id is free");
    const auto id = static_cast<ContentId>(size());
    set(id, std::move(def));
    return id;
}

void NodeDefs::set(ContentId id, NodeDef def) {
    if (id >= slots_.size()) slots_.resize(id + 1);
    if (slots_[id] == 0 && id != kUnknown) {
        slots_[id] = defs_.size();
        defs_.emplace_back();
    } else {
        ids_.erase(defs_[slots_[id]].name);
    }
    ids_[def.name] = id;
    defs_[slots_[id]] = std::move(def);
}

std::optional<ContentId> NodeDefs::find(std::string_view name) const {
    const auto found = ids_.find(name);
    if (found == ids_.end()) return std::nullopt;
    return found->second;
}

}  // namespace goanna::world
