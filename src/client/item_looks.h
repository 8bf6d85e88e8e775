#pragma once

#include <map>

#include "client/assets.h"
#include "mesh/appearances.h"
#include "render/batch.h"
#include "world/item_defs.h"
#include "world/map.h"

namespace goanna::client {

/// Of each kind. Past it, all are made again as they are needed.
constexpr size_t kMaxItemMeshes = 1024;

/// How to draw an item or a node: as flat images with thickness, or as a node's mesh.
struct ItemLook {
    struct Sheet {
        world::ItemImage image;
        /// Whether the item's colour applies; if not, `colour` does.
        bool tinted = true;
        Rgba colour = kWhite;
    };
    std::vector<Sheet> sheets;
    std::optional<world::Node> node;
    /// Whether the node takes `colour` in place of its own or its palette's, as an item does.
    bool recolours_node = false;
    Rgba colour = kWhite;
    /// If named, its colour at `palette_index` replaces `colour`.
    std::string palette;
    int palette_index = 0;
    /// In model units, of which 10 are a node.
    glm::vec3 size{10};
};

/// In an inventory: the solid, turned within a square of side 2, and the flat sheets over it.
struct IconLook {
    ItemLook flat;
    std::optional<ItemLook> solid;
};

/// Makes batches of items, and keeps their meshes.
class ItemLooks {
public:
    /// All must outlive it.
    ItemLooks(Assets& assets, const world::ItemDefs& items, const world::NodeDefs& nodes,
              const mesh::Appearances& appearances)
        : assets_(assets), items_(items), nodes_(nodes), appearances_(appearances) {}

    /// A wielded item prefers its wield image.
    ItemLook look(const world::ItemStack& stack, bool wielded) const;
    IconLook icon(const world::ItemStack& stack) const;
    /// Empty while its palette is not ready.
    std::optional<Rgba> colour_of(const ItemLook& look);

    /// Appends copies of `model`, whose transform takes model units. Returns false if some image is
    /// not ready.
    bool draw(const ItemLook& look, const render::Batch& model, double time,
              std::vector<render::Batch>& batches);

private:
    using Mesh = std::shared_ptr<const render::Triangles>;
    struct Extrusion {
        std::weak_ptr<const media::Image> image;
        Mesh mesh;
    };
    struct NodeMesh {
        Mesh solid, see_through;
    };

    void describe_node(world::ContentId content, const world::ItemDef& item, ItemLook& look) const;
    void describe_mesh(world::ContentId content, const world::ItemDef& item, ItemLook& look) const;
    const NodeMesh& node_mesh(world::Node node, std::optional<Rgba> colour);
    Mesh extrusion(const std::shared_ptr<const media::Image>& image,
                   const world::TileAnimation& animation, double time);

    Assets& assets_;
    const world::ItemDefs& items_;
    const world::NodeDefs& nodes_;
    const mesh::Appearances& appearances_;
    /// By content, param2 and the colour's bits, or 0.
    std::map<std::array<uint32_t, 3>, NodeMesh> node_meshes_;
    /// By image, and the frame's left, top, width and height.
    std::map<std::pair<const media::Image*, std::array<int, 4>>, Extrusion> extrusions_;
};

}  // namespace goanna::client
