#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <utility>

#include "base/encoding.h"
#include "base/error.h"
#include "base/text.h"
#include "media/image_formats.h"
#include "media/image_ops.h"
#include "media/modifiers.h"

namespace goanna::media {
namespace {

void combine(Image& image, Arguments& arguments, Workshop& workshop) {
    const int width = arguments.number('x'), height = arguments.number();
    if (image.pixels.empty()) {
        image = Image::filled(width, height);
        workshop.spend(image.pixels.size());  // now, or each level of a nest would hold a canvas
    }
    while (!arguments.at_end()) {
        const int left = arguments.number(','), upper = arguments.number('=');
        paint(image, workshop.nested(arguments.text()), left, upper);
    }
}

void fill(Image& image, Arguments& arguments, Workshop& workshop) {
    const int width = arguments.number('x'), height = arguments.number();
    const bool placed = arguments.rest().find(',') != std::string_view::npos;
    const int left = placed ? arguments.number(',') : 0, upper = placed ? arguments.number() : 0;
    Image patch = Image::filled(width, height, arguments.colour());
    workshop.spend(patch.pixels.size());
    if (image.pixels.empty()) {
        image = std::move(patch);
    } else {
        paint(image, patch, left, upper);
    }
}

void png(Image& image, Arguments& arguments, Workshop& workshop) {
    // A damaged file may take as long as the largest good one.
    try {
        overlay(image, decode_png(base64_decode(arguments.rest())), workshop);
    } catch (const DecodeError&) {
        workshop.spend(kMaxImagePixels);
        throw;
    }
}

void resize(Image& image, Arguments& arguments, Workshop& workshop) {
    const int width = arguments.number('x'), height = arguments.number();
    image = rescaled(image, width, height, workshop);
}

void sheet(Image& image, Arguments& arguments, Workshop&) {
    const int columns = arguments.number('x'), rows = arguments.number();
    const int column = arguments.number(','), row = arguments.number();
    image = cell_of(image, columns, rows, column, row);
}

void vertical_frame(Image& image, Arguments& arguments, Workshop&) {
    const int frames = arguments.number();
    image = cell_of(image, 1, frames, 0, arguments.number());
}

void low_part(Image& image, Arguments& arguments, Workshop& workshop) {
    const int percent = std::clamp(arguments.number(), 0, 100);
    Image top = workshop.nested(arguments.text());
    if (image.pixels.empty()) image = Image::filled(top.width, top.height);
    match_sizes(image, top, workshop);
    const int first_row = image.height * (100 - percent) / 100;
    if (first_row == image.height) return;
    paint(image, cropped(top, 0, first_row, top.width, top.height - first_row), 0, first_row);
}

/// Paints one stage of the crack strip on each frame of the image, `repeats` times each way.
template <bool only_on_opaque>
void crack(Image& image, Arguments& arguments, Workshop& workshop) {
    int repeats = 1, frames = arguments.number(), stage = arguments.number();
    if (!arguments.at_end()) {
        repeats = std::exchange(frames, std::exchange(stage, arguments.number()));
    }
    frames = std::clamp(frames, 1, image.height);
    const int frame_height = image.height / frames;
    if (stage < 0 || repeats < 1 || repeats > std::min(image.width, frame_height)) return;

    const Image strip = workshop.nested("crack_anylength.png");
    const Image mark =
        rescaled(cell_of(strip, 1, std::max(strip.height / strip.width, 1), 0, stage),
                 image.width / repeats, frame_height / repeats, workshop);
    Image cover = Image::filled(image.width, image.height);
    workshop.spend(cover.pixels.size());
    for (int y = 0; y < frames * frame_height; ++y) {
        if (y % frame_height >= repeats * mark.height) continue;
        for (int x = 0; x < repeats * mark.width; ++x) {
            if (only_on_opaque && image.at(x, y).a != 255) continue;
            cover.at(x, y) = mark.at(x % mark.width, y % frame_height % mark.height);
        }
    }
    paint(image, cover);
}

/// One side of a cube seen from a corner.
struct CubeSide {
    /// In pixels: its top left corner, divided by its texels across; and a texel's two edges.
    std::array<float, 2> corner, right, down;
    float brightness;
};

void paint_side(Image& image, const Image& texture, const CubeSide& side) {
    const auto size = static_cast<float>(texture.width);
    const float area = side.right[0] * side.down[1] - side.right[1] * side.down[0];
    const auto grey = static_cast<uint8_t>(255 * side.brightness);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const float across = x + 0.5F - side.corner[0] * size;
            const float below = y + 0.5F - side.corner[1] * size;
            const float u = (across * side.down[1] - below * side.down[0]) / area;
            const float v = (below * side.right[0] - across * side.right[1]) / area;
            if (std::min(u, v) < 0 || std::max(u, v) >= size) continue;
            image.at(x, y) = multiply(texture.at(static_cast<int>(u), static_cast<int>(v)),
                                      {grey, grey, grey, 255});
        }
    }
}

/// Takes the top, left and right sides, each after a brace and with & for ^.
void inventory_cube(Image& image, Arguments& arguments, Workshop& workshop) {
    constexpr CubeSide kSides[] = {{{4.5F, 0}, {4, 2}, {-4, 2}, 1},
                                   {{0.5F, 2}, {4, 2}, {0, 5}, 0.837F},
                                   {{4.5F, 4}, {4, -2}, {0, 5}, 0.671F}};
    constexpr int kPixelsPerTexel = 9, kSmallest = 4, kLargest = 64;
    std::string names(arguments.rest());
    std::ranges::replace(names, '&', '^');
    const std::vector<std::string_view> parts = split(names, '{');
    std::array<Image, 3> textures;
    unsigned size = kSmallest;
    for (size_t i = 0; i < textures.size(); ++i) {
        textures[i] = workshop.nested(i + 1 < parts.size() ? parts[i + 1] : "");
        size = std::max<unsigned>(size, std::max(textures[i].width, textures[i].height));
    }
    const int side = std::min<int>(std::bit_ceil(size), kLargest);
    image = Image::filled(kPixelsPerTexel * side, kPixelsPerTexel * side);
    for (size_t i = 0; i < textures.size(); ++i) {
        workshop.spend(image.pixels.size());
        paint_side(image, resized(textures[i], side, side), kSides[i]);
    }
}

/// Luanti's client asks this of itself, to suit its texture filters.
void apply_filters(Image&, Arguments&, Workshop&) {}

/// A mirroring, if any, and then quarter turns.
struct Symmetry {
    bool flip = false;
    int turns = 0;

    void then(int code) {
        if (code >= 4) {
            flip = !flip;
            turns = -turns;
        }
        turns = (turns + code) & 3;
    }
};

/// Removes one transform's name or digit from `text`, and gives its number.
std::optional<int> take_transform(std::string_view& text) {
    constexpr std::pair<std::string_view, int> kNames[] = {
        {"i", 0}, {"r90", 1}, {"r180", 2}, {"r270", 3}, {"fx", 4}, {"fy", 6}, {"0", 0},
        {"1", 1}, {"2", 2},   {"3", 3},    {"4", 4},    {"5", 5},  {"6", 6},  {"7", 7}};
    for (const auto& [name, code] : kNames) {
        if (!text.starts_with(name)) continue;
        text.remove_prefix(name.size());
        return code;
    }
    return std::nullopt;
}

void transform(Image& image, Arguments& arguments, Workshop&) {
    std::string names(arguments.rest());
    for (char& letter : names) letter = std::tolower(static_cast<unsigned char>(letter));
    Symmetry symmetry;
    std::string_view rest = names;
    while (const std::optional<int> code = take_transform(rest)) symmetry.then(*code);
    if (symmetry.flip) image = flipped(image);
    for (int i = 0; i < symmetry.turns; ++i) image = turned(image);
}

constexpr NamedModifier kModifiers[] = {
    {"combine", combine, false},
    {"fill", fill, false},
    {"png", png, false},
    {"lowpart", low_part, false},
    {"resize", resize},
    {"sheet", sheet},
    {"transform", transform},
    {"verticalframe", vertical_frame},
    {"crack", crack<false>},
    {"cracko", crack<true>},
    {"inventorycube", inventory_cube, false},
    {"applyfiltersformesh", apply_filters},
};

}  // namespace

std::optional<NamedModifier> find_layout_modifier(std::string_view name) {
    const auto* found = std::ranges::find(kModifiers, name, &NamedModifier::name);
    return found == std::end(kModifiers) ? std::nullopt : std::optional(*found);
}

}  // namespace goanna::media
