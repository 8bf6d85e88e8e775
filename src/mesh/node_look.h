#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "base/colour.h"
#include "mesh/block_mesh.h"
#include "world/node_defs.h"

namespace goanna::mesh {

using Palette = std::array<Rgba, 256>;

/// One image on a face.
struct Layer {
    uint16_t tile = 0;
    Pass pass = kOpaque;
    bool uses_palette = false;
    Wave wave = kStill;
    Rgba colour = kWhite;
};

struct Surface {
    Layer base;
    /// Drawn over the base in the same plane, so the renderer's depth test must pass on equality.
    std::optional<Layer> overlay;
    bool two_sided = false;
    /// 0 if the image turns with the node; else it is fixed to the world and spans this many nodes.
    uint8_t world_span = 0;
};

/// The routine that meshes a node. Several drawtypes share one.
enum class Shape : uint8_t {
    none,
    cube,
    leaves,
    glass,
    liquid,
    plant,
    rooted_plant,
    fire,
    torch,
    sign,
    rail,
    boxes,
    fence,
    framed_glass,
    model,
};

/// From a node's centre, in nodes.
using Offset = std::array<float, 3>;

/// What a mesh node shows. A lone triangle repeats its last corner.
struct NodeModel {
    struct Corner {
        Offset position, normal;
        int16_t u, v;
        /// Whether it moves if the node sways.
        bool is_tip;
    };
    struct Quad {
        std::array<Corner, 4> corners{};
        uint8_t tile = 0;
    };
    std::vector<Quad> quads;
};

/// What the mesher asks of every node in and around a block.
struct Traits {
    enum Flag : uint8_t {
        /// A full cube that hides its neighbours' faces.
        kSolid = 1 << 0,
        /// A full cube that can be seen through.
        kFoliage = 1 << 1,
        kLiquid = 1 << 2,
        /// Has geometry besides the faces of a full cube.
        kDetailed = 1 << 3,
        kStoresLight = 1 << 4,
        /// Nothing is known of this place.
        kAbsent = 1 << 5,
    };
    uint8_t flags = 0;
    uint8_t light_source = 0;
};

/// A node definition, resolved for drawing.
struct NodeLook {
    Shape shape = Shape::none;
    world::Param2Type param2_type = world::Param2Type::none;
    /// By Face, before the node is turned.
    std::array<Surface, kFaceCount> faces;
    /// What grows out of a rooted plant's cube, or fills framed glass.
    Surface special;
    bool has_special = false;
    uint16_t palette = 0;
    float scale = 1;

    /// Shared by a liquid's source and flowing nodes.
    world::ContentId liquid_family = 0;
    bool flowing = false;
    uint8_t liquid_range = 8;

    world::NodeBox boxes;
    uint8_t leveled = 0, leveled_max = 127;
    std::vector<world::ContentId> connects_to;
    uint8_t connect_sides = 0;
    /// Rails join those of the same group.
    int rail_group = 0;
    std::shared_ptr<const NodeModel> model;

    /// A face's mean colour is the sum of these two parts, each times its layer's tint.
    struct Mean {
        Rgba base{0, 0, 0, 255}, overlay{0, 0, 0, 255};
    };
    Mean mean_top, mean_side;
    uint8_t mean_opacity = 255;
};

}  // namespace goanna::mesh
