#include "mesh/surface_maker.h"

#include <algorithm>

#include "media/image_ops.h"

namespace goanna::mesh {
namespace {

using world::AlphaMode;
using world::NodeDef;
using world::TileDef;

bool uses_palette(const NodeDef& node) {
    using enum world::Param2Type;
    const world::Param2Type type = node.param2_type;
    return !node.palette.empty() &&
           (type == colour || type == colour_facedir || type == colour_wallmounted ||
            type == colour_degrotate || type == colour_four_dir);
}

bool is_liquid(const NodeDef& node) {
    return node.draw_type == world::DrawType::liquid ||
           node.draw_type == world::DrawType::flowing_liquid;
}

media::Image first_frame(media::Image image, const world::TileAnimation& animation) {
    using Type = world::TileAnimation::Type;
    if (animation.type == Type::sheet) {
        return media::cell_of(image, animation.width, animation.height, 0, 0);
    }
    if (animation.type == Type::none || animation.width < 1) return image;
    const int64_t height = int64_t{image.width} * animation.height / animation.width;
    return media::cropped(image, 0, 0, image.width, std::clamp<int64_t>(height, 1, image.height));
}

AlphaMode alpha_needed(const media::Image& image) {
    AlphaMode needed = AlphaMode::opaque;
    for (const Rgba pixel : image.pixels) {
        if (pixel.a == 0) {
            needed = AlphaMode::clip;
        } else if (pixel.a != 255) {
            return AlphaMode::blend;
        }
    }
    return needed;
}

/// Each pixel takes an equal run of entries. Those left over are white.
Palette stretched(const media::Image& image) {
    Palette palette;
    const size_t colours = std::min(image.pixels.size(), palette.size());
    const size_t run = palette.size() / colours;
    for (size_t i = 0; i < palette.size(); ++i) {
        palette[i] = i / run < colours ? image.pixels[i / run] : kWhite;
        palette[i].a = 255;
    }
    return palette;
}

}  // namespace

SurfaceMaker::Picture SurfaceMaker::picture(const TileDef& tile, bool opaque) {
    const world::TileAnimation& animation = tile.animation;
    PictureKey key{tile.texture, animation.type, animation.width, animation.height, opaque};
    if (const auto found = pictures_.find(key); found != pictures_.end()) return found->second;

    media::Image image = tile.texture.empty()
                             ? media::placeholder_image()
                             : first_frame(textures_.evaluate(tile.texture), animation);
    if (opaque) {
        for (Rgba& pixel : image.pixels) pixel.a = 255;
    }
    const Picture result{tiles_.add(image), alpha_needed(image)};
    pictures_.emplace(std::move(key), result);
    return result;
}

Layer SurfaceMaker::layer(const NodeDef& node, const TileDef& tile, AlphaMode alpha) {
    const Picture found = picture(tile, alpha == AlphaMode::opaque);
    // The modes run from dearest to cheapest.
    alpha = std::max(alpha, found.needs);
    const Pass pass = alpha == AlphaMode::opaque ? kOpaque
                      : is_liquid(node)          ? kWater
                      : alpha == AlphaMode::clip ? kCutout
                                                 : kBlended;
    return {found.tile, pass, !tile.colour && uses_palette(node),
            tile.colour.value_or(node.colour)};
}

Surface SurfaceMaker::surface(const NodeDef& node, const TileDef& base, const TileDef& overlay) {
    Surface result;
    result.base = layer(node, base, node.alpha);
    if (!overlay.texture.empty()) {
        result.overlay = layer(node, overlay, std::min(node.alpha, AlphaMode::clip));
    }
    result.two_sided = !base.backface_culling;
    if (base.alignment == TileDef::Alignment::world) {
        result.world_span = std::max<uint8_t>(base.scale, 1);
    }
    return result;
}

uint16_t SurfaceMaker::palette(const NodeDef& node) {
    if (!uses_palette(node)) return 0;
    const auto [entry, fresh] = palette_indices_.try_emplace(node.palette, palettes_.size());
    if (fresh) palettes_.push_back(stretched(textures_.evaluate(node.palette)));
    return entry->second;
}

}  // namespace goanna::mesh
