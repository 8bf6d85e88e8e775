#include <algorithm>
#include <cmath>
#include <numbers>

#include "media/modifiers.h"

namespace goanna::media {
namespace {

uint8_t to_byte(float value) {
    return static_cast<uint8_t>(std::clamp(value + 0.5F, 0.0F, 255.0F));
}

/// Replaces red, green and blue by `change(own, other's)`.
template <typename Change>
void change_colour(Rgba& pixel, Rgba other, Change change) {
    pixel.r = change(pixel.r, other.r);
    pixel.g = change(pixel.g, other.g);
    pixel.b = change(pixel.b, other.b);
}

int multiplied(int p, int q) {
    return p * q / 255;
}

int screened(int p, int q) {
    return 255 - multiplied(255 - p, 255 - q);
}

int overlaid(int base, int blend) {
    return base < 128 ? 2 * base * blend / 255 : 255 - 2 * (255 - base) * (255 - blend) / 255;
}

template <int (*blend)(int, int)>
void blend_colour(Image& image, Arguments& arguments, Workshop&) {
    const Rgba colour = arguments.colour();
    for (Rgba& pixel : image.pixels) change_colour(pixel, colour, blend);
}

/// Hard light is an overlay with the two images swapped, so the alpha is the other's.
template <bool hard>
void overlay_image(Image& image, Arguments& arguments, Workshop& workshop) {
    Image other = workshop.nested(arguments.text());
    match_sizes(image, other, workshop);
    if (hard) std::swap(image, other);
    for (size_t i = 0; i < image.pixels.size(); ++i) {
        change_colour(image.pixels[i], other.pixels[i], overlaid);
    }
}

void mask(Image& image, Arguments& arguments, Workshop& workshop) {
    Image other = workshop.nested(arguments.text());
    match_sizes(image, other, workshop);
    for (size_t i = 0; i < image.pixels.size(); ++i) {
        change_colour(image.pixels[i], other.pixels[i], [](int p, int q) { return p & q; });
        image.pixels[i].a &= other.pixels[i].a;
    }
}

void brighten(Image& image, Arguments&, Workshop&) {
    for (Rgba& pixel : image.pixels) {
        change_colour(pixel, kWhite, [](int p, int q) { return (p + q) / 2; });
    }
}

void no_alpha(Image& image, Arguments&, Workshop&) {
    for (Rgba& pixel : image.pixels) pixel.a = 255;
}

void make_alpha(Image& image, Arguments& arguments, Workshop&) {
    const int red = arguments.number(','), green = arguments.number(','), blue = arguments.number();
    for (Rgba& pixel : image.pixels) {
        if (pixel.r == red && pixel.g == green && pixel.b == blue) pixel.a = 0;
    }
}

void opacity(Image& image, Arguments& arguments, Workshop&) {
    const int ratio = std::clamp(arguments.number(), 0, 255);
    for (Rgba& pixel : image.pixels) pixel.a = (pixel.a * ratio + 127) / 255;
}

void invert(Image& image, Arguments& arguments, Workshop&) {
    const auto bits = [channels = arguments.rest()](char channel) -> uint8_t {
        return channels.find(channel) == std::string_view::npos ? 0 : 255;
    };
    const Rgba flips{bits('r'), bits('g'), bits('b'), bits('a')};
    for (Rgba& pixel : image.pixels) {
        change_colour(pixel, flips, [](int p, int q) { return p ^ q; });
        pixel.a ^= flips.a;
    }
}

void colorize(Image& image, Arguments& arguments, Workshop&) {
    const Rgba colour = arguments.colour();
    const bool keep_alpha = arguments.rest() == "alpha";
    const bool has_ratio = arguments.rest().find_first_of("0123456789") == 0;
    const int ratio = has_ratio ? std::min(arguments.number(), 255) : colour.a;
    for (Rgba& pixel : image.pixels) {
        const uint8_t alpha = pixel.a;
        if (alpha == 0) continue;
        pixel = mix(pixel, colour, ratio);
        if (keep_alpha && ratio == 255) pixel.a = alpha;
    }
}

/// Hue in degrees; the others from 0 to 1.
struct Hsl {
    float hue, saturation, lightness;
};

Hsl to_hsl(Rgba pixel) {
    const float red = pixel.r / 255.0F, green = pixel.g / 255.0F, blue = pixel.b / 255.0F;
    const float most = std::max({red, green, blue}), least = std::min({red, green, blue});
    const float chroma = most - least, lightness = (most + least) / 2;
    if (chroma == 0) return {0, 0, lightness};
    const float sixths = most == red     ? (green - blue) / chroma
                         : most == green ? (blue - red) / chroma + 2
                                         : (red - green) / chroma + 4;
    return {sixths * 60, chroma / (1 - std::abs(2 * lightness - 1)), lightness};
}

Rgba from_hsl(Hsl hsl, uint8_t alpha) {
    const float reach =
        std::clamp(hsl.saturation, 0.0F, 1.0F) * std::min(hsl.lightness, 1 - hsl.lightness);
    const auto channel = [&](float offset) {
        const float turn = offset + hsl.hue / 30;
        const float twelfths = turn - 12 * std::floor(turn / 12);
        const float side = std::clamp(std::min(twelfths - 3, 9 - twelfths), -1.0F, 1.0F);
        return to_byte(255 * (hsl.lightness - reach * side));
    };
    return {channel(0), channel(8), channel(4), alpha};
}

/// Toward black at -100 percent and white at 100.
float lightened(float lightness, int percent) {
    const float share = std::clamp(percent, -100, 100) / 100.0F;
    return lightness + share * (share < 0 ? lightness : 1 - lightness);
}

void adjust_hsl(Image& image, Arguments& arguments, Workshop&) {
    const int hue = arguments.number(), saturation = arguments.number(), light = arguments.number();
    for (Rgba& pixel : image.pixels) {
        const Hsl old = to_hsl(pixel);
        pixel = from_hsl({old.hue + hue, old.saturation * (1 + saturation / 100.0F),
                          lightened(old.lightness, light)},
                         pixel.a);
    }
}

void colorize_hsl(Image& image, Arguments& arguments, Workshop&) {
    const float hue = arguments.number(), saturation = arguments.number_or(50) / 100.0F;
    const int light = arguments.number();
    for (Rgba& pixel : image.pixels) {
        const float grey = (0.3F * pixel.r + 0.59F * pixel.g + 0.11F * pixel.b) / 255;
        pixel = from_hsl({hue, saturation, lightened(grey, light)}, pixel.a);
    }
}

/// Brightness flattens the line from old to new values just enough that nothing clips; contrast
/// then turns it toward level or upright.
void contrast(Image& image, Arguments& arguments, Workshop&) {
    constexpr float kMiddle = 127.5F;
    const float turn = std::clamp(arguments.number(), -127, 127) / 128.0F;
    const float brightness = std::clamp(arguments.number(), -127, 127) / 127.0F;
    const float angle = std::atan(1 - std::abs(brightness));
    const float room = turn < 0 ? angle : std::numbers::pi_v<float> / 2 - angle;
    const float slope = std::tan(angle + turn * room);
    const float lift = brightness * kMiddle * std::max(slope, 1.0F);
    for (Rgba& pixel : image.pixels) {
        change_colour(pixel, {},
                      [&](int p, int) { return to_byte((p - kMiddle) * slope + kMiddle + lift); });
    }
}

constexpr NamedModifier kModifiers[] = {
    {"brighten", brighten},
    {"colorize", colorize},
    {"colorizehsl", colorize_hsl},
    {"contrast", contrast},
    {"hardlight", overlay_image<true>},
    {"hsl", adjust_hsl},
    {"invert", invert},
    {"makealpha", make_alpha},
    {"mask", mask},
    {"multiply", blend_colour<multiplied>},
    {"noalpha", no_alpha},
    {"opacity", opacity},
    {"overlay", overlay_image<false>},
    {"screen", blend_colour<screened>},
};

}  // namespace

std::optional<NamedModifier> find_colour_modifier(std::string_view name) {
    const auto* found = std::ranges::find(kModifiers, name, &NamedModifier::name);
    return found == std::end(kModifiers) ? std::nullopt : std::optional(*found);
}

}  // namespace goanna::media
