#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/colour.h"
#include "world/block.h"

namespace goanna::world {

// These enumerations have their wire values.

enum class DrawType : uint8_t {
    normal,
    airlike,
    liquid,
    flowing_liquid,
    glasslike,
    allfaces,
    allfaces_optional,
    torchlike,
    signlike,
    plantlike,
    fencelike,
    raillike,
    nodebox,
    glasslike_framed,
    firelike,
    glasslike_framed_optional,
    mesh,
    plantlike_rooted,
};

enum class Param2Type : uint8_t {
    none,
    full,
    flowing_liquid,
    facedir,
    wallmounted,
    leveled,
    degrotate,
    mesh_options,
    colour,
    colour_facedir,
    colour_wallmounted,
    glasslike_liquid_level,
    colour_degrotate,
    four_dir,
    colour_four_dir,
};

enum class LiquidType : uint8_t { none, flowing, source };
enum class AlphaMode : uint8_t { blend, clip, opaque };
enum class Pointable : uint8_t { no, yes, blocking };

struct TileAnimation {
    enum class Type : uint8_t { none, vertical_strip, sheet };
    Type type = Type::none;
    /// A strip's frame aspect, or a sheet's columns and rows.
    int width = 1, height = 1;
    /// For a strip's whole loop, or a sheet's one frame.
    float seconds = 0;
};

struct TileDef {
    enum class Alignment : uint8_t { node, world, user };

    /// A texture expression; empty for none.
    std::string texture;
    TileAnimation animation;
    bool backface_culling = true;
    bool tiles_horizontally = true, tiles_vertically = true;
    /// Overrides the node's colour and its palette.
    std::optional<Rgba> colour;
    uint8_t scale = 0;
    Alignment alignment = Alignment::node;
};

/// In nodes from the node's centre, so a full cube spans -0.5 to 0.5.
struct Box {
    std::array<float, 3> low{}, high{};
};
using Boxes = std::vector<Box>;

struct NodeBox {
    enum class Type : uint8_t { regular, fixed, wallmounted, leveled, connected };
    Type type = Type::regular;
    Boxes fixed;
    /// `wall_side` is given for the west wall.
    Box wall_top, wall_bottom, wall_side;
    /// By Face.
    std::array<Boxes, kFaceCount> connected, disconnected;
    /// With no neighbour at all, and with none to the sides.
    Boxes alone, no_sides;
};

struct SoundDef {
    std::string name;
    float gain = 1, pitch = 1, fade = 0;
};

/// Luanti's ContentFeatures. The defaults describe a plain solid cube.
struct NodeDef {
    std::string name;
    std::map<std::string, int, std::less<>> groups;
    bool stores_light = false;
    Param2Type param2_type = Param2Type::none;

    DrawType draw_type = DrawType::normal;
    std::string mesh;
    float visual_scale = 1;
    /// By Face.
    std::array<TileDef, kFaceCount> tiles, overlay_tiles;
    std::array<TileDef, 6> special_tiles;
    AlphaMode alpha = AlphaMode::opaque;
    Rgba colour = kWhite;
    std::string palette;
    uint8_t waving = 0;
    /// Bit `1 << face` is set for each Face at which a connected node box may join this node.
    uint8_t connect_sides = 0;
    /// Sorted.
    std::vector<ContentId> connects_to;
    Rgba post_effect_colour{0, 0, 0, 0};
    bool post_effect_shaded = false;
    uint8_t leveled = 0, leveled_max = 127;

    bool light_propagates = false, sunlight_propagates = false;
    uint8_t light_source = 0;

    bool is_ground_content = false;
    bool walkable = true;
    Pointable pointable = Pointable::yes;
    bool diggable = true, climbable = false, buildable_to = false, rightclickable = false;
    uint32_t damage_per_second = 0;
    std::string dig_prediction = "air";
    uint8_t move_resistance = 0;

    LiquidType liquid_type = LiquidType::none;
    std::string liquid_flowing, liquid_source;
    uint8_t liquid_viscosity = 0, liquid_range = 8, drowning = 0;
    bool liquid_renewable = true, floodable = false, liquid_move_physics = false;

    NodeBox node_box, selection_box, collision_box;
    SoundDef footstep_sound, dig_sound, dug_sound;
    bool legacy_facedir_simple = false, legacy_wallmounted = false;
};

/// The node types of one connection, by content id.
class NodeDefs {
public:
    /// Holds `unknown`, `air` and `ignore`, which servers never list.
    NodeDefs();

    /// From the decompressed, untrusted body of NODEDEF. Throws DecodeError.
    static NodeDefs decode(std::string_view data);

    /// Defines a node at the lowest id above all others.
    ContentId add(NodeDef def);
    /// Defines or redefines `id`.
    void set(ContentId id, NodeDef def);

    /// An id without a definition gives the unknown node.
    const NodeDef& operator[](ContentId id) const {
        return defs_[id < slots_.size() ? slots_[id] : 0];
    }
    std::optional<ContentId> find(std::string_view name) const;
    /// One more than the highest id defined.
    size_t size() const { return slots_.size(); }

private:
    /// The unknown node comes first, so a slot of 0 stands for every gap in the ids.
    std::vector<NodeDef> defs_;
    std::vector<uint16_t> slots_;
    std::map<std::string, ContentId, std::less<>> ids_;
};

}  // namespace goanna::world
