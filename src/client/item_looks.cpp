#include "client/item_looks.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <glm/geometric.hpp>
#include <utility>

#include "client/extrusion.h"
#include "media/colour_string.h"
#include "mesh/block_mesher.h"

namespace goanna::client {
namespace {

using render::Triangles;
using world::DrawType;

constexpr float kSheetUnits = 40, kNodeUnits = 30;
constexpr float kIconSheetSize = 2, kIconNodeSize = 1.2F;

void add_quads(const std::vector<mesh::Vertex>& vertices, Triangles& triangles) {
    for (const mesh::Vertex& from : vertices) {
        triangles.vertices.push_back(
            {.position =
                 glm::vec3(from.x, from.y, from.z) / float{mesh::kPositionUnitsPerNode} - 0.5F,
             .uv = glm::vec2(from.u, from.v) / float{mesh::kUvUnitsPerTile},
             .colour = {from.tint[0], from.tint[1], from.tint[2]},
             .tile = from.tile});
        if (triangles.vertices.size() % 4 != 0) continue;
        const auto quad = triangles.vertices.end() - 4;
        const glm::vec3 normal =
            glm::cross(quad[1].position - quad[0].position, quad[2].position - quad[0].position);
        for (int corner = 0; corner < 4; ++corner) quad[corner].normal = normal;
        triangles.close_quad();
    }
}

ItemLook::Sheet sheet_of(const world::TileDef& tile) {
    return {{tile.texture, tile.animation}, !tile.colour, tile.colour.value_or(kWhite)};
}

/// A palette is stretched over 256 entries.
Rgba palette_colour(const media::Image& palette, int index) {
    const size_t colours = std::min<size_t>(palette.pixels.size(), 256);
    const size_t entry = index / (256 / colours);
    return entry < colours ? palette.pixels[entry] : kWhite;
}

ItemLook coloured(const world::ItemStack& stack, const world::ItemDef& item) {
    ItemLook look{.colour = item.colour, .size = item.wield_scale * kSheetUnits};
    const std::string_view index = stack.meta("palette_index");
    if (const std::optional<Rgba> colour = media::parse_colour(stack.meta("color"))) {
        look.colour = *colour;
    } else if (!index.empty()) {
        std::from_chars(index.data(), index.data() + index.size(), look.palette_index);
        look.palette_index = std::clamp(look.palette_index, 0, 255);
        look.palette = item.palette;
    }
    return look;
}

void drop_unnamed_sheets(ItemLook& look) {
    std::erase_if(look.sheets, [](const auto& sheet) { return sheet.image.texture.empty(); });
}

}  // namespace

ItemLook ItemLooks::look(const world::ItemStack& stack, bool wielded) const {
    const world::ItemDef item = stack.definition(items_);
    ItemLook look = coloured(stack, item);
    const std::optional<world::ContentId> content = nodes_.find(item.name);
    if (wielded && !item.wield_image.texture.empty()) {
        look.sheets = {{item.wield_image}, {item.wield_overlay, false}};
    } else if (item.type == world::ItemDef::Type::node && content) {
        describe_node(*content, item, look);
    } else if (!item.inventory_image.texture.empty()) {
        look.sheets = {{item.inventory_image}, {item.inventory_overlay, false}};
    } else {
        look.sheets = {{{"no_texture.png"}}};
    }
    drop_unnamed_sheets(look);
    return look;
}

IconLook ItemLooks::icon(const world::ItemStack& stack) const {
    const world::ItemDef item = stack.definition(items_);
    IconLook icon{coloured(stack, item)};
    icon.flat.size = glm::vec3(kIconSheetSize);
    const std::optional<world::ContentId> content = nodes_.find(item.name);
    if (!item.inventory_image.texture.empty()) {
        icon.flat.sheets = {{item.inventory_image}};
    } else if (item.type != world::ItemDef::Type::node || !content) {
        icon.flat.sheets = {{{"no_texture.png"}, false}};
    } else if (const DrawType type = nodes_[*content].draw_type; type == DrawType::airlike) {
        describe_node(*content, item, icon.flat);
    } else if (type == DrawType::plantlike || type == DrawType::plantlike_rooted) {
        describe_node(*content, item, icon.solid.emplace(icon.flat));
        drop_unnamed_sheets(*icon.solid);
    } else {
        describe_mesh(*content, item, icon.solid.emplace(icon.flat));
        icon.solid->size = glm::vec3(kIconNodeSize);
    }
    icon.flat.sheets.push_back({item.inventory_overlay, false});
    drop_unnamed_sheets(icon.flat);
    return icon;
}

void ItemLooks::describe_node(world::ContentId content, const world::ItemDef& item,
                              ItemLook& look) const {
    const world::NodeDef& node = nodes_[content];
    switch (node.draw_type) {
        case DrawType::airlike:
            look.sheets = {{{"no_texture_airlike.png"}}};
            return;
        case DrawType::flowing_liquid:
            look.size.z *= 0.1F;
            [[fallthrough]];
        case DrawType::signlike:
        case DrawType::torchlike:
        case DrawType::raillike:
        case DrawType::plantlike:
            look.sheets = {sheet_of(node.tiles[0]), sheet_of(node.overlay_tiles[0])};
            return;
        case DrawType::plantlike_rooted:
            look.sheets = {sheet_of(node.special_tiles[0])};
            return;
        default:
            describe_mesh(content, item, look);
    }
}

void ItemLooks::describe_mesh(world::ContentId content, const world::ItemDef& item,
                              ItemLook& look) const {
    const world::NodeDef& node = nodes_[content];
    int param2 = item.place_param2.value_or(0);
    const bool on_wall = node.param2_type == world::Param2Type::wallmounted ||
                         node.param2_type == world::Param2Type::colour_wallmounted;
    const bool shaped = node.draw_type == DrawType::nodebox || node.draw_type == DrawType::mesh;
    const bool hung = node.draw_type == DrawType::signlike || node.draw_type == DrawType::torchlike;
    if (param2 == 0 && (hung || (on_wall && shaped))) param2 = on_wall ? 4 : 1;
    look.recolours_node = true;
    look.node = {content, 0, static_cast<uint8_t>(param2)};
    look.size = item.wield_scale * kNodeUnits / std::max(node.visual_scale, 0.01F);
}

std::optional<Rgba> ItemLooks::colour_of(const ItemLook& look) {
    Rgba colour = look.colour;
    if (!look.palette.empty()) {
        const auto palette = assets_.image(look.palette);
        if (!palette) return std::nullopt;
        colour = palette_colour(*palette, look.palette_index);
    }
    colour.a = 255;
    return colour;
}

bool ItemLooks::draw(const ItemLook& look, const render::Batch& model, double time,
                     std::vector<render::Batch>& batches) {
    render::Batch batch = model;
    for (int axis = 0; axis < 3; ++axis) batch.transform[axis] *= look.size[axis];
    const std::optional<Rgba> colour = colour_of(look);
    if (!colour) return false;
    batch.colour = kWhite;
    batch.blend = render::Batch::Blend::clip;
    batch.cull_back = true;
    if (look.node) {
        const NodeMesh& mesh = node_mesh(*look.node, look.recolours_node ? colour : std::nullopt);
        batch.atlas = true;
        batch.triangles = mesh.solid;
        batches.push_back(batch);
        batch.triangles = mesh.see_through;
        batch.blend = render::Batch::Blend::alpha;
        batches.push_back(batch);
    }
    bool ready = true;
    for (const ItemLook::Sheet& sheet : look.sheets) {
        batch.image = assets_.image(sheet.image.texture);
        ready &= batch.image != nullptr;
        if (!batch.image) continue;
        batch.triangles = extrusion(batch.image, sheet.image.animation, time);
        batch.colour = sheet.tinted ? *colour : sheet.colour;
        batches.push_back(batch);
        batch.decal = true;
    }
    return ready;
}

const ItemLooks::NodeMesh& ItemLooks::node_mesh(world::Node node, std::optional<Rgba> colour) {
    if (node_meshes_.size() > kMaxItemMeshes) node_meshes_.clear();
    NodeMesh& kept =
        node_meshes_[{node.content, node.param2, colour ? std::bit_cast<uint32_t>(*colour) : 0}];
    if (kept.solid) return kept;
    const mesh::BlockMesh made = mesh::mesh_single_node(node.content, node.param2, appearances_);
    Triangles solid, see_through;
    for (int pass = 0; pass < mesh::kPassCount; ++pass)
        add_quads(made.passes[pass], pass < mesh::kWater ? solid : see_through);
    const uint16_t palette = appearances_.look(node.content).palette;
    Rgba own = palette ? appearances_.palettes[palette][node.param2] : nodes_[node.content].colour;
    own.a = 255;
    for (Triangles* triangles : {&solid, &see_through}) {
        for (render::BatchVertex& vertex : triangles->vertices) {
            if (colour && vertex.colour == own) vertex.colour = *colour;
        }
    }
    return kept = {std::make_shared<Triangles>(std::move(solid)),
                   std::make_shared<Triangles>(std::move(see_through))};
}

ItemLooks::Mesh ItemLooks::extrusion(const std::shared_ptr<const media::Image>& image,
                                     const world::TileAnimation& animation, double time) {
    if (extrusions_.size() > kMaxItemMeshes) extrusions_.clear();
    const AnimationFrame frame = frame_at(*image, animation, time);
    Extrusion& kept =
        extrusions_[{image.get(), {frame.corner.x, frame.corner.y, frame.size.x, frame.size.y}}];
    if (kept.image.expired()) kept = {image, std::make_shared<Triangles>(extrude(*image, frame))};
    return kept.mesh;
}

}  // namespace goanna::client
