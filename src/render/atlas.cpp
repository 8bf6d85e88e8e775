#include "render/atlas.h"

namespace goanna::render {
namespace {

/// Weighted by alpha, as the mean colours of far land are.
media::Image halve(const media::Image& image) {
    media::Image half = media::Image::filled(image.width / 2, image.height / 2);
    for (int y = 0; y < half.height; ++y) {
        for (int x = 0; x < half.width; ++x) {
            int red = 0, green = 0, blue = 0, alpha = 0, total = 0;
            for (int i = 0; i < 4; ++i) {
                const Rgba texel = image.at(2 * x + i % 2, 2 * y + i / 2);
                const int weight = texel.a + 1;
                red += texel.r * weight;
                green += texel.g * weight;
                blue += texel.b * weight;
                alpha += texel.a;
                total += weight;
            }
            const auto mean = [](int sum, int count) {
                return static_cast<uint8_t>((sum + count / 2) / count);
            };
            half.at(x, y) = {mean(red, total), mean(green, total), mean(blue, total),
                             mean(alpha, 4)};
        }
    }
    return half;
}

}  // namespace

Atlas Atlas::pack(const mesh::Appearances& appearances) {
    Atlas atlas{.tile_size = appearances.tile_size};
    const int tiles = appearances.tiles.size(), size = atlas.tile_size;
    while (atlas.tiles_across * atlas.tiles_across < tiles) atlas.tiles_across *= 2;

    media::Image sheet = media::Image::filled(atlas.tiles_across * size, atlas.tiles_across * size);
    for (int tile = 0; tile < tiles; ++tile) {
        const int left = tile % atlas.tiles_across * size, top = tile / atlas.tiles_across * size;
        for (int y = 0; y < size; ++y) {
            std::copy_n(&appearances.tiles[tile].at(0, y), size, &sheet.at(left, top + y));
        }
    }
    atlas.mipmaps.push_back(std::move(sheet));
    while (atlas.mipmaps.back().width > atlas.tiles_across) {
        atlas.mipmaps.push_back(halve(atlas.mipmaps.back()));
    }
    return atlas;
}

}  // namespace goanna::render
