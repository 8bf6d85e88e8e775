#include "ui/menu/backdrop.h"

#include <algorithm>

#include <cmath>

namespace goanna::ui {
namespace {

constexpr int kWidth = 640, kHeight = 360, kSunX = 468, kSunY = 150, kSunRadius = 13;
constexpr Rgba kSunlight{255, 236, 196};

struct Ridge {
    /// In pixels: of a block, of the lowest ground from the top, of the relief, and between peaks.
    int block, foot, relief, wavelength;
    Rgba crest, mist;
    /// What part of its blocks bear a pine, and above what part of its relief snow lies.
    float pines, snow_line;
};

constexpr Ridge kRidges[] = {
    {1, 212, 62, 80, {176, 142, 160}, {240, 184, 152}, 0, 0.55F},
    {2, 242, 84, 118, {118, 106, 146}, {204, 156, 150}, 0, 0.6F},
    {3, 268, 62, 140, {76, 80, 122}, {146, 122, 142}, 0, 2},
    {4, 304, 56, 170, {44, 58, 92}, {84, 88, 120}, 0.4F, 2},
    {7, 340, 52, 210, {22, 36, 58}, {36, 50, 76}, 0.45F, 2},
    {12, 366, 58, 260, {10, 18, 32}, {10, 18, 32}, 0.3F, 2},
};

/// From 0 to 1.
float scatter(int place, int seed) {
    uint32_t bits = place * 0x9e3779b1U + seed * 0x7f4a7c15U;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
    return ((bits ^ bits >> 13) & 0xffff) / 65535.F;
}

/// From 0 to 1, with sharp peaks.
float relief(float x, int seed) {
    float sum = 0;
    for (const float weight : {0.58F, 0.27F, 0.11F, 0.04F}) {
        const int cell = std::floor(x);
        sum += weight * std::lerp(scatter(cell, seed), scatter(cell + 1, seed), x - cell);
        x = x * 2.3F + 5;
    }
    return sum;
}

int share(float part) {
    return std::clamp(static_cast<int>(part * 255), 0, 255);
}

void paint(media::Image& image, int left, int top, int right, int bottom, Rgba colour,
           int opacity = 255) {
    for (int y = std::max(top, 0); y < std::min(bottom, kHeight); ++y) {
        for (int x = std::max(left, 0); x < std::min(right, kWidth); ++x)
            image.at(x, y) = opacity == 255 ? colour : mix(image.at(x, y), colour, opacity);
    }
}

void paint_sky(media::Image& image) {
    constexpr Rgba kBands[] = {
        {20, 30, 62}, {44, 62, 108}, {104, 104, 146}, {214, 152, 144}, {255, 198, 142}};
    constexpr int kBandHeight = 50, kLowest = 220;
    for (int y = 0; y < kLowest; ++y) {
        const int band = std::min(y / kBandHeight, 3);
        const Rgba colour =
            mix(kBands[band], kBands[band + 1], share(1.F * y / kBandHeight - band));
        for (int x = 0; x < kWidth; ++x) {
            const int distance = (x - kSunX) * (x - kSunX) / 2 + (y - kSunY) * (y - kSunY);
            image.at(x, y) = mix(colour, kSunlight, 200 * 1500 / (1500 + distance));
        }
    }
    for (int i = 0; i < 70; ++i) {
        const int x = scatter(i, 40) * kWidth, y = scatter(i, 41) * 80;
        paint(image, x, y, x + 1, y + 1, kWhite, (80 - y) * 2 * scatter(i, 42));
    }
    paint(image, kSunX - kSunRadius, kSunY - kSunRadius, kSunX + kSunRadius, kSunY + kSunRadius,
          {255, 250, 230});
    for (int i = 0; i < 14; ++i) {
        const int x = 250 + scatter(i, 50) * 380, y = 52 + i * 6, length = 24 + scatter(i, 51) * 60;
        const int thickness = 2 + (14 - i) / 5;
        paint(image, x, y, x + length, y + thickness, {255, 208, 186}, 40 + i * 5);
        paint(image, x + length / 4, y - thickness, x + length * 2 / 3, y, {255, 208, 186},
              30 + i * 4);
    }
}

void paint_pine(media::Image& image, int x, int ground, int size, Rgba colour) {
    paint(image, x, ground - 8 * size, x + size, ground, colour);
    for (int tier = 0; tier < 6; ++tier) {
        const int reach = (tier % 2 == 0 ? 2 - tier / 4 : 1 - tier / 5) * size;
        const int bottom = ground - (1 + tier) * size;
        paint(image, x - reach, bottom - size, x + size + reach, bottom, colour);
    }
}

void paint_ridge(media::Image& image, const Ridge& ridge, int seed) {
    const int summit = ridge.foot - ridge.relief;
    for (int left = 0; left < kWidth; left += ridge.block) {
        const float x = 1.F * left / ridge.wavelength, height = relief(x, seed);
        const int top =
            (ridge.foot - static_cast<int>(height * ridge.relief)) / ridge.block * ridge.block;
        const int snow = ridge.foot - ridge.relief * (ridge.snow_line - 0.2F * relief(9 * x, 7));
        for (int y = top; y < std::min(ridge.foot + 40, kHeight); ++y) {
            Rgba colour = mix(ridge.crest, ridge.mist, share((y - summit - 20.F) / ridge.relief));
            if (y < snow) colour = mix(colour, {255, 226, 216}, 130);
            paint(image, left, y, left + ridge.block, y + 1, colour);
        }
        if (scatter(left, seed) < ridge.pines * 2 * relief(3 * x, seed + 20) - 0.1F) {
            const Rgba colour =
                mix(ridge.crest, ridge.mist, share((top - summit - 20.F) / ridge.relief));
            paint_pine(image, left, top, std::max(1, ridge.block / 3), colour);
        }
    }
}

}  // namespace

const ImagePtr& backdrop() {
    static const ImagePtr kPicture = [] {
        auto image = std::make_shared<media::Image>(
            media::Image::filled(kWidth, kHeight, std::end(kRidges)[-1].mist));
        paint_sky(*image);
        int seed = 10;
        for (const Ridge& ridge : kRidges) paint_ridge(*image, ridge, ++seed);
        return image;
    }();
    return kPicture;
}

void draw_backdrop(Canvas canvas) {
    const glm::vec2 cover = canvas.frame().size() / glm::vec2(kWidth, kHeight);
    canvas.image(backdrop(), canvas.frame(), kWhite,
                 Rect::around({0.5F, 0.5F}, cover / std::max(cover.x, cover.y)));
}

}  // namespace goanna::ui
