#include "media/modifiers.h"

#include <algorithm>
#include <cstdlib>

#include "base/error.h"
#include "media/colour_string.h"
#include "media/image_ops.h"

namespace goanna::media {

std::string Arguments::text(char end) {
    std::string result;
    size_t i = 0;
    for (; i < rest_.size() && rest_[i] != end; ++i) {
        if (rest_[i] == '\\' && i + 1 < rest_.size()) ++i;
        result += rest_[i];
    }
    rest_.remove_prefix(std::min(i + 1, rest_.size()));
    return result;
}

int Arguments::number(char end) {
    // Far outside any image, yet safe to add to a size or multiply by 100.
    constexpr long kLargest = 1 << 20;
    const long value = std::strtol(text(end).c_str(), nullptr, 10);
    return static_cast<int>(std::clamp(value, -kLargest, kLargest));
}

Rgba Arguments::colour() {
    const std::string name = text();
    if (const std::optional<Rgba> colour = parse_colour(name)) return *colour;
    throw DecodeError("'{:.40}' is not a colour", name);
}

Image rescaled(const Image& image, int width, int height, Workshop& workshop) {
    // Afterwards, so that an impossible size costs nothing.
    Image result = resized(image, width, height);
    workshop.spend(static_cast<size_t>(std::max(image.width, width)) *
                   std::max(image.height, height));
    return result;
}

void match_sizes(Image& first, Image& second, Workshop& workshop) {
    const bool first_is_smaller = first.pixels.size() < second.pixels.size();
    Image& smaller = first_is_smaller ? first : second;
    const Image& larger = first_is_smaller ? second : first;
    if (smaller.width == larger.width && smaller.height == larger.height) {
        workshop.spend(larger.pixels.size());
    } else {
        smaller = rescaled(smaller, larger.width, larger.height, workshop);
    }
}

void overlay(Image& base, Image top, Workshop& workshop) {
    if (top.pixels.empty()) return;
    if (base.pixels.empty()) {
        base = std::move(top);
        return;
    }
    match_sizes(base, top, workshop);
    paint(base, top);
}

}  // namespace goanna::media
