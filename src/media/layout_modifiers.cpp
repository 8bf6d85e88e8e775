#include <algorithm>
#include <cctype>

#include "base/encoding.h"
#include "base/error.h"
#include "media/image_formats.h"
#include "media/image_ops.h"
#include "media/modifiers.h"

namespace goanna::media {
namespace {

void combine(Image& image, Arguments& arguments, Workshop& workshop) {
    const int width = arguments.number('x'), height = arguments.number();
    if (image.pixels.empty()) image = Image::filled(width, height);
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

void resize(Image& image, Arguments& arguments, Workshop&) {
    const int width = arguments.number('x'), height = arguments.number();
    image = resized(image, width, height);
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
    {"combine", combine, false}, {"fill", fill, false},
    {"png", png, false},         {"lowpart", low_part, false},
    {"resize", resize},          {"sheet", sheet},
    {"transform", transform},    {"verticalframe", vertical_frame},
};

}  // namespace

std::optional<NamedModifier> find_layout_modifier(std::string_view name) {
    const auto* found = std::ranges::find(kModifiers, name, &NamedModifier::name);
    return found == std::end(kModifiers) ? std::nullopt : std::optional(*found);
}

}  // namespace goanna::media
