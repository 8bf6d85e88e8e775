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

struct Film {
    std::vector<media::Image> frames;
    double frame_seconds = 0;
};

/// Of an animation with too many frames, an even choice.
Film cut_frames(media::Image image, const world::TileAnimation& animation) {
    using Type = world::TileAnimation::Type;
    if (animation.type == Type::none || animation.width < 1 || animation.height < 1) {
        return {{std::move(image)}};
    }
    const bool is_sheet = animation.type == Type::sheet;
    const int64_t strip_height = int64_t{image.width} * animation.height / animation.width;
    const int columns = is_sheet ? std::min(animation.width, image.width) : 1;
    const int rows =
        is_sheet
            ? std::min(animation.height, image.height)
            : image.height / static_cast<int>(std::clamp<int64_t>(strip_height, 1, image.height));
    const int count = columns * rows, kept = std::min(count, kMaxFramesPerTile);
    Film film{.frame_seconds = double{animation.seconds} * (is_sheet ? count : 1) / kept};
    for (int i = 0; i < kept; ++i) {
        const int frame = i * count / kept;
        film.frames.push_back(
            media::cell_of(image, columns, rows, frame % columns, frame / columns));
    }
    return film;
}

AlphaMode alpha_needed(const std::vector<media::Image>& frames) {
    AlphaMode needed = AlphaMode::opaque;
    for (const media::Image& frame : frames) {
        for (const Rgba pixel : frame.pixels) {
            if (pixel.a == 0) {
                needed = AlphaMode::clip;
            } else if (pixel.a != 255) {
                return AlphaMode::blend;
            }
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
    PictureKey key{tile.texture,     animation.type,    animation.width,
                   animation.height, animation.seconds, opaque};
    if (const auto found = pictures_.find(key); found != pictures_.end()) return found->second;

    const size_t misses = textures_.misses();
    Film film = cut_frames(
        textures_.evaluate(tile.texture.empty() ? "no_texture.png" : tile.texture), animation);
    if (opaque) {
        for (media::Image& frame : film.frames) {
            for (Rgba& pixel : frame.pixels) pixel.a = 255;
        }
    }
    const bool awaited = textures_.misses() > misses && awaited_.size() < kMaxAwaitedTiles;
    const AlphaMode needs = awaited ? AlphaMode::blend : alpha_needed(film.frames);
    TileMotion motion;
    if (film.frames.size() > 1) {
        motion.later_frames.assign(film.frames.begin() + 1, film.frames.end());
        motion.frame_ms = std::clamp<double>(film.frame_seconds * 1000, 1, kLongestFrameMs);
    }
    const Picture result{tiles_.add(film.frames[0], std::move(motion), !awaited), needs};
    if (awaited) awaited_.push_back({result.tile, tile, opaque});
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
    return {found.tile, pass, !tile.colour && uses_palette(node), kStill,
            tile.colour.value_or(node.colour)};
}

Surface SurfaceMaker::surface(const NodeDef& node, const TileDef& base, const TileDef& overlay) {
    Surface result;
    result.base = layer(node, base, node.alpha);
    if (!overlay.texture.empty()) {
        result.overlay = layer(node, overlay, std::min(node.alpha, AlphaMode::clip));
    }
    result.two_sided = !base.backface_culling || base.texture.empty();
    if (base.alignment != TileDef::Alignment::node) {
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
