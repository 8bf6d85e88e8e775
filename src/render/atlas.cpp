#include "render/atlas.h"

#include <algorithm>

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
    const size_t stride = 2 * appearances.tile_size * appearances.tile_size;
    Atlas atlas{appearances.tile_size, std::vector<Rgba>(stride * appearances.tiles.size())};
    for (size_t tile = 0; tile < appearances.tiles.size(); ++tile) {
        for (media::Image mipmap = appearances.tiles[tile];; mipmap = halve(mipmap)) {
            std::ranges::copy(mipmap.pixels, &atlas.texels[tile * stride + mipmap.pixels.size()]);
            if (mipmap.width == 1) break;
        }
    }
    return atlas;
}

}  // namespace goanna::render
