#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "media/image.h"

// The inside of Textures: what follows a '[' in a texture expression.
namespace goanna::media {

/// A modifier's arguments, read from the left. Bad ones throw DecodeError.
class Arguments {
public:
    explicit Arguments(std::string_view text) : rest_(text) {}

    bool at_end() const { return rest_.empty(); }
    std::string_view rest() const { return rest_; }

    /// Up to the next `end` that no backslash escapes, with one level of escapes removed.
    std::string text(char end = ':');
    /// As lenient as Luanti: whatever follows the digits is ignored, and no digits make 0.
    int number(char end = ':');
    int number_or(int fallback) { return at_end() ? fallback : number(); }
    Rgba colour();

private:
    std::string_view rest_;
};

/// What a modifier may ask of the evaluation that it is part of.
class Workshop {
public:
    virtual ~Workshop() = default;
    virtual Image nested(std::string_view expression) = 0;
    /// Throws DecodeError once the budget is spent.
    virtual void spend(size_t pixels) = 0;
};

/// Changes `image`, which is empty at the start of an expression.
using Modifier = void (*)(Image& image, Arguments& arguments, Workshop& workshop);

struct NamedModifier {
    std::string_view name;
    Modifier apply;
    bool needs_image = true;
};

/// Those that move, cut and join images.
std::optional<NamedModifier> find_layout_modifier(std::string_view name);
/// Those that change each pixel where it is.
std::optional<NamedModifier> find_colour_modifier(std::string_view name);

/// As resized(), and spends the work, which for a wide image made tall is far more than the pixels
/// of either.
Image rescaled(const Image& image, int width, int height, Workshop& workshop);
/// Enlarges the one with fewer pixels to the other's size.
void match_sizes(Image& first, Image& second, Workshop& workshop);
/// The `^` operator.
void overlay(Image& base, Image top, Workshop& workshop);

}  // namespace goanna::media
