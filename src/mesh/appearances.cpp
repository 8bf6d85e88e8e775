#include "mesh/appearances.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "mesh/surface_maker.h"

namespace goanna::mesh {
namespace {

using world::DrawType;
using world::NodeBox;
using world::NodeDef;

constexpr size_t kContentIds = 65536;

Shape shape_of(DrawType type) {
    switch (type) {
        case DrawType::normal:
            return Shape::cube;
        case DrawType::airlike:
            return Shape::none;
        case DrawType::liquid:
        case DrawType::flowing_liquid:
            return Shape::liquid;
        case DrawType::glasslike:
        case DrawType::glasslike_framed:
        case DrawType::glasslike_framed_optional:
            return Shape::glass;
        case DrawType::allfaces:
        case DrawType::allfaces_optional:
            return Shape::leaves;
        case DrawType::torchlike:
            return Shape::torch;
        case DrawType::signlike:
            return Shape::sign;
        case DrawType::plantlike:
            return Shape::plant;
        case DrawType::plantlike_rooted:
            return Shape::rooted_plant;
        case DrawType::firelike:
            return Shape::fire;
        case DrawType::raillike:
            return Shape::rail;
        case DrawType::fencelike:
        case DrawType::nodebox:
        case DrawType::mesh:
            return Shape::boxes;
    }
    return Shape::cube;
}

Traits traits_of(const NodeDef& def) {
    const Shape shape = shape_of(def.draw_type);
    int flags = def.stores_light ? Traits::kStoresLight : 0;
    if (shape == Shape::cube) {
        flags |= Traits::kSolid;
    } else if (shape == Shape::rooted_plant) {
        flags |= Traits::kSolid | Traits::kDetailed;
    } else if (shape == Shape::leaves || shape == Shape::glass) {
        flags |= Traits::kFoliage;
    } else if (shape == Shape::liquid) {
        flags |= Traits::kLiquid;
    } else if (shape != Shape::none) {
        flags |= Traits::kDetailed;
    }
    return {static_cast<uint8_t>(flags), std::min<uint8_t>(def.light_source, 15)};
}

/// A post, and two rails to each side.
NodeBox fence_boxes() {
    constexpr float kPost = 1 / 8.0F, kRail = 1 / 16.0F;
    NodeBox fence{.type = NodeBox::Type::connected};
    fence.fixed = {{{-kPost, -0.5F, -kPost}, {kPost, 0.5F, kPost}}};
    for (const float height : {-0.25F, 0.25F}) {
        const float low = height - kRail, high = height + kRail;
        fence.connected[kEast].push_back({{kPost, low, -kRail}, {0.5F, high, kRail}});
        fence.connected[kWest].push_back({{-0.5F, low, -kRail}, {-kPost, high, kRail}});
        fence.connected[kNorth].push_back({{-kRail, low, kPost}, {kRail, high, 0.5F}});
        fence.connected[kSouth].push_back({{-kRail, low, -0.5F}, {kRail, high, -kPost}});
    }
    return fence;
}

/// Models are not loaded, so a mesh node shows the boxes that it is pointed at by.
NodeBox boxes_of(const NodeDef& def) {
    if (def.draw_type == DrawType::fencelike) return fence_boxes();
    NodeBox boxes = def.draw_type == DrawType::mesh ? def.selection_box : def.node_box;
    const auto limit = [](world::Boxes& list) {
        list.resize(std::min(list.size(), kMaxBoxesPerList));
    };
    for (world::Boxes* list : {&boxes.fixed, &boxes.alone, &boxes.no_sides}) limit(*list);
    std::ranges::for_each(boxes.connected, limit);
    std::ranges::for_each(boxes.disconnected, limit);
    return boxes;
}

Surface face_surface(const NodeDef& def, Shape shape, int face, SurfaceMaker& maker) {
    if (def.draw_type == DrawType::flowing_liquid) {
        const world::TileDef& special = def.special_tiles[face == kUp || face == kDown ? 0 : 1];
        if (!special.texture.empty()) return maker.surface(def, special);
    }
    const bool one_tile = shape == Shape::glass || shape == Shape::plant || shape == Shape::fire ||
                          def.draw_type == DrawType::mesh;
    const int index = one_tile ? 0 : face;
    return maker.surface(def, def.tiles[index], def.overlay_tiles[index]);
}

NodeLook look_for(world::ContentId id, const world::NodeDefs& defs, SurfaceMaker& maker) {
    const NodeDef& def = defs[id];
    NodeLook look{.shape = shape_of(def.draw_type), .param2_type = def.param2_type};
    look.connect_sides = def.connect_sides;
    if (look.shape == Shape::none) return look;

    look.palette = maker.palette(def);
    look.scale = std::clamp(def.visual_scale, 0.0F, kMaxNodeReach);
    for (int face = 0; face < kFaceCount; ++face) {
        look.faces[face] = face_surface(def, look.shape, face, maker);
        if (look.shape == Shape::cube || look.shape == Shape::rooted_plant ||
            look.shape == Shape::liquid) {
            look.faces[face].two_sided = false;
        }
    }
    if (look.shape == Shape::rooted_plant) {
        look.shoot = maker.surface(def, def.special_tiles[0]);
    } else if (look.shape == Shape::liquid) {
        look.liquid_family = defs.find(def.liquid_source).value_or(id);
        look.flowing = def.draw_type == DrawType::flowing_liquid;
        look.liquid_range = std::clamp<uint8_t>(def.liquid_range, 1, 8);
    } else if (look.shape == Shape::boxes) {
        look.boxes = boxes_of(def);
        look.leveled = def.leveled;
        look.leveled_max = def.leveled_max;
        look.connects_to = def.connects_to;
        look.fence = def.draw_type == DrawType::fencelike;
    }
    return look;
}

struct Measured {
    NodeLook::Mean mean;
    uint8_t opacity;
};

/// Each texel counts by how much of it shows.
Measured measure(const media::Image& base, const media::Image* overlay) {
    std::array<double, 3> base_sum{}, overlay_sum{};
    double total = 0;
    const auto add = [&total](std::array<double, 3>& sum, Rgba colour, double weight) {
        sum[0] += colour.r * weight;
        sum[1] += colour.g * weight;
        sum[2] += colour.b * weight;
        total += weight;
    };
    for (size_t i = 0; i < base.pixels.size(); ++i) {
        const double cover = overlay ? overlay->pixels[i].a / 255.0 : 0;
        if (overlay) add(overlay_sum, overlay->pixels[i], cover);
        add(base_sum, base.pixels[i], base.pixels[i].a / 255.0 * (1 - cover));
    }
    if (total == 0) return {{}, 0};
    const auto byte = [](double value) { return static_cast<uint8_t>(std::lround(value)); };
    const auto mean = [&](const std::array<double, 3>& sum) {
        return Rgba{byte(sum[0] / total), byte(sum[1] / total), byte(sum[2] / total)};
    };
    return {{mean(base_sum), mean(overlay_sum)}, byte(255 * total / base.pixels.size())};
}

void measure_means(Appearances& result) {
    std::map<std::pair<int, int>, Measured> known;
    const auto measured = [&](const Surface& surface) {
        const int overlay = surface.overlay ? surface.overlay->tile : -1;
        const auto [entry, fresh] = known.try_emplace({surface.base.tile, overlay});
        if (fresh) {
            entry->second = measure(result.tiles[surface.base.tile],
                                    overlay < 0 ? nullptr : &result.tiles[overlay]);
        }
        return entry->second;
    };
    for (NodeLook& look : result.looks) {
        if (look.shape == Shape::none) continue;
        const Measured top = measured(look.faces[kUp]);
        look.mean_top = top.mean;
        look.mean_side = measured(look.faces[kEast]).mean;
        if (look.shape == Shape::liquid) look.mean_opacity = top.opacity;
    }
}

}  // namespace

Bulk Appearances::bulk(world::ContentId id) const {
    const uint8_t flags = traits[id].flags;
    if (flags & Traits::kSolid) return Bulk::opaque;
    if (flags & Traits::kFoliage) return Bulk::foliage;
    return flags & Traits::kLiquid ? Bulk::liquid : Bulk::none;
}

MeanColours Appearances::mean_colours(world::ContentId id, uint8_t param2) const {
    const NodeLook& node = look(id);
    const auto tinted = [&](const NodeLook::Mean& mean, const Surface& surface) {
        const Rgba base = multiply(mean.base, tint(node, surface.base, param2));
        const Rgba over =
            multiply(mean.overlay, surface.overlay ? tint(node, *surface.overlay, param2) : kWhite);
        const auto sum = [](int p, int q) { return static_cast<uint8_t>(std::min(p + q, 255)); };
        return Rgba{sum(base.r, over.r), sum(base.g, over.g), sum(base.b, over.b),
                    node.mean_opacity};
    };
    return {tinted(node.mean_top, node.faces[kUp]), tinted(node.mean_side, node.faces[kEast])};
}

Appearances build_appearances(const world::NodeDefs& defs, const media::Library& library) {
    SurfaceMaker maker(library);
    Appearances result;
    const NodeDef& unknown = defs[world::kUnknown];
    result.looks.push_back(look_for(world::kUnknown, defs, maker));
    result.look_of.assign(kContentIds, 0);
    result.traits.assign(kContentIds, traits_of(unknown));
    for (size_t id = 0; id < defs.size(); ++id) {
        if (&defs[id] == &unknown) continue;
        result.look_of[id] = result.looks.size();
        result.looks.push_back(look_for(id, defs, maker));
        result.traits[id] = traits_of(defs[id]);
    }
    result.traits[world::kIgnore] = {Traits::kAbsent};

    result.palettes = maker.palettes();
    result.tile_size = maker.tiles().common_size();
    result.tiles = maker.tiles().finish();
    measure_means(result);
    return result;
}

}  // namespace goanna::mesh
