#include "render/atlas.h"

#include <algorithm>
#include <bit>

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

void append_frame(std::vector<Rgba>& texels, media::Image mipmap) {
    const size_t start = texels.size();
    texels.resize(start + 2 * mipmap.pixels.size());
    for (;; mipmap = halve(mipmap)) {
        std::ranges::copy(mipmap.pixels, &texels[start + mipmap.pixels.size()]);
        if (mipmap.width == 1) break;
    }
}

}  // namespace

Atlas Atlas::pack(const mesh::Appearances& appearances) {
    static_assert(mesh::kMaxFramesPerTile < 1 << 10 && mesh::kLongestFrameMs < 1 << 18);
    Atlas atlas;
    for (size_t tile = 0; tile < appearances.tiles.size(); ++tile) {
        const media::Image& first = appearances.tiles[tile];
        const mesh::TileMotion& motion = appearances.motions[tile];
        const uint32_t log_size = std::countr_zero(static_cast<unsigned>(first.width));
        const uint32_t frames = motion.later_frames.size() + 1;
        const uint32_t frame_ms = std::max(motion.frame_ms, 1);
        atlas.index.push_back(
            {static_cast<uint32_t>(atlas.texels.size()), log_size | frames << 4 | frame_ms << 14});
        append_frame(atlas.texels, first);
        for (const media::Image& frame : motion.later_frames) append_frame(atlas.texels, frame);
    }
    return atlas;
}

}  // namespace goanna::render
