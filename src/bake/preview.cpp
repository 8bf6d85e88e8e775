#include "bake/preview.h"

#include <png.h>

#include "bake/filters.h"
#include "base/error.h"

namespace goanna::bake {
namespace {

using Rgb = std::array<float, 3>;

constexpr Rgb kDesert{222, 196, 140};
constexpr Rgb kSteppe{178, 174, 112};
constexpr Rgb kGrass{124, 164, 86};
constexpr Rgb kForest{66, 124, 66};
constexpr Rgb kTundra{142, 138, 116};
constexpr Rgb kRock{136, 128, 122};
constexpr Rgb kSnow{244, 246, 250};
constexpr Rgb kShallows{92, 164, 200};
constexpr Rgb kDeeps{20, 52, 104};
constexpr Rgb kMarker{230, 30, 40};

Rgb blend(const Rgb& from, const Rgb& to, float share) {
    return {mix(from[0], to[0], share), mix(from[1], to[1], share), mix(from[2], to[2], share)};
}

Field quantities(const Bake& bake, Plane plane) {
    const Grid<int16_t>& grid = bake.planes[plane];
    Field field(grid.width, grid.height);
    const double divisor = bake.divisor(plane);
    for (int cell = 0; cell < grid.size(); ++cell) field[cell] = grid[cell] / divisor;
    return field;
}

class Painter {
public:
    explicit Painter(const Bake& bake)
        : bake_(bake),
          height_(quantities(bake, kElevation)),
          temperature_(quantities(bake, kTemperature)),
          rain_(quantities(bake, kPrecipitation)) {}

    /// The mean colour of a block of `factor` × `factor` pixels.
    Rgb block(int x, int z, int factor) const {
        const Pixel spawn = bake_.spawn();
        const float from_spawn = distance({spawn.x / factor, spawn.z / factor}, {x, z});
        if (from_spawn < 2 || std::abs(from_spawn - 7) < 1) return kMarker;
        Rgb mean{};
        for (int i = 0; i < factor * factor; ++i) {
            mean = blend(mean, colour(x * factor + i % factor, z * factor + i / factor),
                         1.0f / (i + 1));
        }
        return mean;
    }

private:
    Rgb colour(int x, int z) const {
        if (height_(x, z) < 0) return water(-height_(x, z));
        if (bake_.planes[kWaterDistance](x, z) == 0) {
            return water(bake_.planes[kWaterLevel](x, z) - height_(x, z) + 8);
        }
        return shaded(ground(x, z), x, z);
    }

    static Rgb water(float depth) {
        return blend(kShallows, kDeeps, std::sqrt(std::clamp(depth / 500, 0.0f, 1.0f)));
    }

    /// Applies the mod's default lapse rate and orographic rain.
    Rgb ground(int x, int z) const {
        const float scale = static_cast<float>(rain_.width) / height_.width;
        const float km = height_(x, z) / 1000;
        const float warmth = sample(temperature_, x * scale - 0.5f, z * scale - 0.5f) - 6 * km;
        const float rain = sample(rain_, x * scale - 0.5f, z * scale - 0.5f) * (1 + km / 4);
        const float moisture = rain / (300 + 30 * std::max(warmth, 0.0f));
        Rgb colour = blend(kDesert, kSteppe, ramp(0.25f, 0.55f, moisture));
        colour = blend(colour, kGrass, ramp(0.65f, 1.0f, moisture));
        colour = blend(colour, kForest, ramp(1.1f, 1.6f, moisture));
        colour = blend(colour, kTundra, ramp(1, -2, warmth));
        colour = blend(colour, kRock, ramp(0.8f, 1.2f, slope_at(height_, x, z) / pixel_m()));
        return blend(colour, kSnow, ramp(-4, -6, warmth));
    }

    /// Lit from the north-west, as maps are.
    Rgb shaded(const Rgb& colour, int x, int z) const {
        const float east = (height_.clamped(x + 1, z) - height_.clamped(x - 1, z)) / pixel_m() / 2;
        const float north = (height_.clamped(x, z + 1) - height_.clamped(x, z - 1)) / pixel_m() / 2;
        const float sun =
            (1 + 0.7f * (east - north)) / std::sqrt(1 + 0.5f * (east * east + north * north));
        return blend({20, 30, 60}, colour, 0.42f + 0.5f * std::max(sun, -0.2f));
    }

    float pixel_m() const { return static_cast<float>(bake_.manifest.pixel_m); }

    const Bake& bake_;
    Field height_;
    Field temperature_;
    Field rain_;
};

std::string encode_png(const std::vector<uint8_t>& rgb, int side) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = image.height = side;
    image.format = PNG_FORMAT_RGB;
    image.flags = PNG_IMAGE_FLAG_FAST;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    if (!png_image_write_to_memory(&image, bytes.data(), &size, 0, rgb.data(), 0, nullptr)) {
        throw Error("cannot encode the preview: {}", static_cast<const char*>(image.message));
    }
    bytes.resize(size);
    return bytes;
}

}  // namespace

std::string preview_png(const Bake& bake, int most_pixels) {
    const Painter painter(bake);
    const int factor = (bake.manifest.side() - 1) / most_pixels + 1;
    const int side = bake.manifest.side() / factor;
    std::vector<uint8_t> rgb;
    for (int z = side - 1; z >= 0; --z) {
        for (int x = 0; x < side; ++x) {
            for (const float channel : painter.block(x, z, factor)) {
                rgb.push_back(static_cast<uint8_t>(std::fmin(std::fmax(channel, 0.0f), 255.0f)));
            }
        }
    }
    return encode_png(rgb, side);
}

}  // namespace goanna::bake
