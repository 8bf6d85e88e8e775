#include "mesh/appearances.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/log.h"
#include "media/image_ops.h"
#include "media/model_loader.h"
#include "mesh/stages.h"
#include "mesh/surface_maker.h"

namespace goanna::mesh {
namespace {

using world::DrawType;
using world::NodeBox;
using world::NodeDef;

constexpr size_t kContentIds = 65536;

Shape shape_of(const NodeDef& def, const LookOptions& options) {
    switch (def.draw_type) {
        case DrawType::normal:
            return Shape::cube;
        case DrawType::airlike:
            return Shape::none;
        case DrawType::liquid:
        case DrawType::flowing_liquid:
            return Shape::liquid;
        case DrawType::glasslike:
            return Shape::glass;
        case DrawType::glasslike_framed:
            return Shape::framed_glass;
        case DrawType::glasslike_framed_optional:
            return options.connected_glass ? Shape::framed_glass : Shape::glass;
        case DrawType::allfaces:
        case DrawType::allfaces_optional:
            return def.visual_scale == 1 ? Shape::leaves : Shape::boxes;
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
            return Shape::fence;
        case DrawType::nodebox:
            return Shape::boxes;
        case DrawType::mesh:
            return Shape::model;
    }
    return Shape::cube;
}

bool is_leaves(const NodeDef& def) {
    return def.draw_type == DrawType::allfaces || def.draw_type == DrawType::allfaces_optional;
}

Traits traits_of(const NodeDef& def, Shape shape) {
    int flags = def.stores_light ? Traits::kStoresLight : 0;
    if (shape == Shape::cube) {
        flags |= Traits::kSolid;
    } else if (shape == Shape::rooted_plant) {
        flags |= Traits::kSolid | Traits::kDetailed;
    } else if (shape == Shape::leaves || shape == Shape::glass) {
        flags |= Traits::kFoliage;
    } else if (shape == Shape::framed_glass || is_leaves(def)) {
        flags |= Traits::kFoliage | Traits::kDetailed;
    } else if (shape == Shape::liquid) {
        flags |= Traits::kLiquid;
    } else if (shape != Shape::none) {
        flags |= Traits::kDetailed;
    }
    return {static_cast<uint8_t>(flags), std::min<uint8_t>(def.light_source, 15)};
}

NodeBox limited(NodeBox boxes) {
    const auto limit = [](world::Boxes& list) {
        list.resize(std::min(list.size(), kMaxBoxesPerList));
    };
    for (world::Boxes* list : {&boxes.fixed, &boxes.alone, &boxes.no_sides}) limit(*list);
    std::ranges::for_each(boxes.connected, limit);
    std::ranges::for_each(boxes.disconnected, limit);
    return boxes;
}

/// Each drawtype reads the `waving` field in its own way.
Wave wave_of(const NodeDef& def) {
    constexpr Wave kByNumber[] = {kStill, kSways, kRustles, kSwells};
    if (def.waving == 0) return kStill;
    switch (def.draw_type) {
        case DrawType::allfaces_optional:
            return kRustles;
        case DrawType::plantlike:
            return kSways;
        case DrawType::liquid:
        case DrawType::flowing_liquid:
            return def.waving == 3 ? kSwells : kStill;
        case DrawType::plantlike_rooted:
            return def.waving < 3 ? kByNumber[def.waving] : kStill;
        case DrawType::nodebox:
        case DrawType::mesh:
            return def.waving <= 3 ? kByNumber[def.waving] : kStill;
        default:
            return kStill;
    }
}

/// Resolves node definitions, loading each texture and model once.
class LookMaker {
public:
    LookMaker(const world::NodeDefs& defs, const media::Library& library, LookOptions options)
        : defs_(defs), options_(options), surfaces_(library), loader_(library) {}

    NodeLook look(world::ContentId id) {
        const NodeDef& def = defs_[id];
        NodeLook look{.shape = shape_of(def, options_), .param2_type = def.param2_type};
        look.connect_sides = def.connect_sides;
        if (look.shape == Shape::none) return look;

        look.palette = surfaces_.palette(def);
        look.scale = std::clamp(def.visual_scale, 0.0F, kMaxNodeReach);
        add_surfaces(def, look);
        if (look.shape == Shape::liquid) {
            look.liquid_family = defs_.find(def.liquid_source).value_or(id);
            look.flowing = def.draw_type == DrawType::flowing_liquid;
            look.liquid_range = std::clamp<uint8_t>(def.liquid_range, 1, 8);
        } else if (def.draw_type == DrawType::nodebox) {
            look.boxes = limited(def.node_box);
            look.leveled = def.leveled;
            look.leveled_max = def.leveled_max;
            look.connects_to = def.connects_to;
        } else if (look.shape == Shape::rail) {
            const auto group = def.groups.find("connect_to_raillike");
            look.rail_group = group == def.groups.end() ? 0 : group->second;
        } else if (look.shape == Shape::model) {
            look.model = model(def.mesh);
        }
        return look;
    }

    const SurfaceMaker& surfaces() const { return surfaces_; }

private:
    Surface face_surface(const NodeDef& def, Shape shape, int face) {
        if (def.draw_type == DrawType::flowing_liquid) {
            const world::TileDef& special = def.special_tiles[face == kUp || face == kDown ? 0 : 1];
            if (!special.texture.empty()) return surfaces_.surface(def, special);
        }
        const bool one_tile = shape == Shape::glass || shape == Shape::plant ||
                              shape == Shape::fire || shape == Shape::fence;
        const int index = one_tile ? 0 : face;
        return surfaces_.surface(def, def.tiles[index], def.overlay_tiles[index]);
    }

    void add_surfaces(const NodeDef& def, NodeLook& look) {
        const bool rooted = look.shape == Shape::rooted_plant;
        const Wave wave = options_.waving ? wave_of(def) : kStill;
        for (int face = 0; face < kFaceCount; ++face) {
            Surface& surface = look.faces[face] = face_surface(def, look.shape, face);
            if (!rooted) surface.base.wave = wave;
            if (look.shape == Shape::cube || rooted) surface.two_sided = false;
        }
        look.has_special =
            rooted || (look.shape == Shape::framed_glass && !def.special_tiles[0].texture.empty());
        if (!look.has_special) return;
        look.special = surfaces_.surface(def, def.special_tiles[0]);
        look.special.base.wave = wave;
    }

    std::shared_ptr<const NodeModel> model(const std::string& name) {
        std::shared_ptr<const NodeModel>& known = models_[name];
        if (!known) known = std::make_shared<NodeModel>(name.empty() ? NodeModel{} : load(name));
        return known;
    }

    NodeModel load(const std::string& name) {
        if (model_quads_ >= kMaxModelQuads) return node_model(media::placeholder_model());
        NodeModel loaded = node_model(*loader_.load(name));
        model_quads_ += loaded.quads.size();
        if (model_quads_ >= kMaxModelQuads)
            log::warning("node models after {:.80} are not shown: there are too many faces", name);
        return loaded;
    }

    const world::NodeDefs& defs_;
    LookOptions options_;
    SurfaceMaker surfaces_;
    media::ModelLoader loader_;
    std::map<std::string, std::shared_ptr<const NodeModel>> models_;
    size_t model_quads_ = 0;
};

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
            const media::Image& base = result.tiles[surface.base.tile];
            media::Image cover;
            if (overlay >= 0)
                cover = media::resized(result.tiles[overlay], base.width, base.height);
            entry->second = measure(base, overlay < 0 ? nullptr : &cover);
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

Appearances build_appearances(const world::NodeDefs& defs, const media::Library& library,
                              const LookOptions& options) {
    LookMaker maker(defs, library, options);
    Appearances result;
    const NodeDef& unknown = defs[world::kUnknown];
    result.looks.push_back(maker.look(world::kUnknown));
    result.look_of.assign(kContentIds, 0);
    result.traits.assign(kContentIds, traits_of(unknown, result.looks[0].shape));
    for (size_t id = 0; id < defs.size(); ++id) {
        if (&defs[id] == &unknown) continue;
        result.look_of[id] = result.looks.size();
        result.looks.push_back(maker.look(id));
        result.traits[id] = traits_of(defs[id], result.looks.back().shape);
    }
    result.traits[world::kIgnore] = {Traits::kAbsent};

    result.palettes = maker.surfaces().palettes();
    maker.surfaces().tiles().finish(result);
    result.awaited = maker.surfaces().awaited();
    measure_means(result);
    return result;
}

Appearances with_pushed_tiles(const Appearances& appearances, const media::Library& library) {
    SurfaceMaker maker(library);
    std::vector<uint16_t> places;
    for (const AwaitedTile& awaited : appearances.awaited)
        places.push_back(maker.picture(awaited.def, awaited.opaque).tile);
    Appearances fresh, result{.tiles = appearances.tiles, .motions = appearances.motions};
    maker.tiles().finish(fresh);
    for (size_t i = 0; i < places.size(); ++i) {
        result.tiles[appearances.awaited[i].tile] = fresh.tiles[places[i]];
        result.motions[appearances.awaited[i].tile] = fresh.motions[places[i]];
    }
    return result;
}

}  // namespace goanna::mesh
