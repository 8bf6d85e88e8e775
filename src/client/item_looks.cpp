#include "client/item_looks.h"

#include <algorithm>
#include <charconv>
#include <glm/geometric.hpp>
#include <utility>

#include "media/colour_string.h"
#include "mesh/block_mesher.h"

namespace goanna::client {
namespace {

using render::Triangles;
using world::DrawType;

constexpr float kSheetUnits = 40, kNodeUnits = 30;
constexpr float kIconSheetSize = 2, kIconNodeSize = 1.2F;
/// Of a sheet's width.
constexpr float kHalfThickness = 0.05F;

/// Gives an image thickness, within a square of side 1 that faces -Z.
class Extruder {
public:
    Extruder(const media::Image& image, AnimationFrame frame)
        : image_(image), frame_(frame), cells_(glm::min(frame.size, kMaxExtrusionSide)) {}

    Triangles run() {
        const glm::vec2 end(cells_);
        for (const float side : {-1.F, 1.F}) {
            // A hair inside, as the texture repeats.
            for (const glm::vec2 at : {glm::vec2(0), {end.x, 0}, end, {0, end.y}})
                add_corner(at, side, glm::clamp(at, glm::vec2(0.01F), end - 0.01F), {0, 0, side});
            close_quad();
        }
        for (const int axis : {0, 1}) {
            for (int line = 0; line < cells_[axis]; ++line) {
                for (const int side : {-1, 1}) add_rim(axis, line, side);
            }
        }
        return std::move(mesh_);
    }

private:
    bool is_solid(glm::ivec2 cell) const {
        if (cell.x < 0 || cell.y < 0 || cell.x >= cells_.x || cell.y >= cells_.y) return false;
        const glm::ivec2 pixel = frame_.corner + cell * frame_.size / cells_;
        return image_.at(pixel.x, pixel.y).a >= 128;
    }

    /// One quad spans all the open edges on one side of a column or row; alpha cuts it to shape.
    void add_rim(int axis, int line, int side) {
        const auto cell = [axis](auto across, auto along) {
            return axis == 0 ? glm::vec2(across, along) : glm::vec2(along, across);
        };
        int from = cells_[1 - axis], to = 0;
        for (int i = 0; i < cells_[1 - axis]; ++i) {
            if (!is_solid(cell(line, i)) || is_solid(cell(line + side, i))) continue;
            from = std::min(from, i);
            to = i + 1;
        }
        if (from >= to) return;
        const float middle = line + 0.5F, edge = middle + side * 0.5F;
        const glm::vec3 normal = axis == 0 ? glm::vec3(side, 0, 0) : glm::vec3(0, -side, 0);
        for (const float z : {-1.F, 1.F})
            add_corner(cell(edge, from), z, cell(middle, from + 0.01F), normal);
        for (const float z : {1.F, -1.F})
            add_corner(cell(edge, to), z, cell(middle, to - 0.01F), normal);
        close_quad();
    }

    void add_corner(glm::vec2 at, float side, glm::vec2 sampled_at, glm::vec3 normal) {
        const glm::vec2 place = at / glm::vec2(cells_);
        const glm::vec2 pixel =
            glm::vec2(frame_.corner) + sampled_at / glm::vec2(cells_) * glm::vec2(frame_.size);
        mesh_.vertices.push_back({{place.x - 0.5F, 0.5F - place.y, side * kHalfThickness},
                                  normal,
                                  pixel / glm::vec2(image_.width, image_.height)});
    }

    /// Winds the last four corners to face along their normal.
    void close_quad() {
        const auto quad = mesh_.vertices.end() - 4;
        const glm::vec3 front =
            glm::cross(quad[1].position - quad[0].position, quad[2].position - quad[0].position);
        if (glm::dot(front, quad[0].normal) < 0) std::swap(quad[1], quad[3]);
        mesh_.close_quad();
    }

    const media::Image& image_;
    AnimationFrame frame_;
    glm::ivec2 cells_;
    Triangles mesh_;
};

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

AnimationFrame frame_at(const media::Image& image, const world::TileAnimation& animation,
                        double time) {
    using Type = world::TileAnimation::Type;
    const glm::ivec2 whole(image.width, image.height);
    if (animation.type == Type::none || !(animation.seconds > 0)) return {{0, 0}, whole};
    glm::ivec2 grid = glm::max(glm::ivec2(animation.width, animation.height), 1);
    if (animation.type == Type::vertical_strip)
        grid = {1, whole.y / std::max(whole.x * grid.y / grid.x, 1)};
    grid = glm::clamp(grid, glm::ivec2(1), whole);
    const int count = grid.x * grid.y;
    const double loop = double{animation.seconds} * (animation.type == Type::sheet ? count : 1);
    const int index = std::min<int>(glm::fract(time / loop) * count, count - 1);
    return {glm::ivec2(index % grid.x, index / grid.x) * (whole / grid), whole / grid};
}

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
        icon.solid->size = glm::vec3(kIconSheetSize);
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
    // The mesh has the node's own colour and palette in it.
    int param2 = item.place_param2.value_or(0);
    const bool on_wall = node.param2_type == world::Param2Type::wallmounted ||
                         node.param2_type == world::Param2Type::colour_wallmounted;
    const bool shaped = node.draw_type == DrawType::nodebox || node.draw_type == DrawType::mesh;
    const bool hung = node.draw_type == DrawType::signlike || node.draw_type == DrawType::torchlike;
    if (param2 == 0 && (hung || (on_wall && shaped))) param2 = on_wall ? 4 : 1;
    if (!std::exchange(look.palette, {}).empty()) param2 |= look.palette_index;
    if (look.colour == item.colour) look.colour = kWhite;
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
    batch.colour = *colour;
    batch.blend = render::Batch::Blend::clip;
    batch.cull_back = true;
    if (look.node) {
        const NodeMesh& mesh = node_mesh(*look.node);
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

const ItemLooks::NodeMesh& ItemLooks::node_mesh(world::Node node) {
    if (node_meshes_.size() > kMaxItemMeshes) node_meshes_.clear();
    NodeMesh& kept = node_meshes_[{node.content, node.param2}];
    if (kept.solid) return kept;
    const mesh::BlockMesh made = mesh::mesh_single_node(node.content, node.param2, appearances_);
    Triangles solid, see_through;
    for (int pass = 0; pass < mesh::kPassCount; ++pass)
        add_quads(made.passes[pass], pass < mesh::kWater ? solid : see_through);
    return kept = {std::make_shared<Triangles>(std::move(solid)),
                   std::make_shared<Triangles>(std::move(see_through))};
}

ItemLooks::Mesh ItemLooks::extrusion(const std::shared_ptr<const media::Image>& image,
                                     const world::TileAnimation& animation, double time) {
    if (extrusions_.size() > kMaxItemMeshes) extrusions_.clear();
    const AnimationFrame frame = frame_at(*image, animation, time);
    Extrusion& kept =
        extrusions_[{image.get(), {frame.corner.x, frame.corner.y, frame.size.x, frame.size.y}}];
    if (kept.image.expired())
        kept = {image, std::make_shared<Triangles>(Extruder(*image, frame).run())};
    return kept.mesh;
}

}  // namespace goanna::client
