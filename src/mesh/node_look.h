#pragma once

#include <array>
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
    /// What grows out of a rooted plant's cube.
    Surface shoot;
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
    /// Joins every other fence, whatever `connects_to` says.
    bool fence = false;

    /// A face's mean colour is the sum of these two parts, each times its layer's tint.
    struct Mean {
        Rgba base{0, 0, 0, 255}, overlay{0, 0, 0, 255};
    };
    Mean mean_top, mean_side;
    uint8_t mean_opacity = 255;
};

}  // namespace goanna::mesh
