#pragma once

#include <array>
#include <map>

#include "ui/fonts.h"
#include "ui/form/syntax.h"

namespace goanna::ui::form {

enum class Property : uint8_t {
    alpha,
    bgcolor,
    bgimg,
    bgimg_middle,
    border,
    bordercolors,
    borderwidths,
    colors,
    content_offset,
    fgimg,
    fgimg_middle,
    font,
    font_size,
    halign,
    noclip,
    padding,
    size,
    sound,
    spacing,
    textcolor,
    valign,
    count
};

/// Bits of an index into a button's styles.
enum State : uint8_t { kFocused = 1, kHovered = 2, kPressed = 4, kStates = 8 };

/// Its values point into the form's text. An empty one means the default.
class Style {
public:
    void set(Property property, std::string_view value);
    /// Takes what `other` has set.
    void add(const Style& other);
    bool any() const { return set_ != 0; }
    size_t bytes() const;

    std::string_view raw(Property property) const { return values_[static_cast<int>(property)]; }
    std::string text(Property property) const { return unescape(raw(property)); }
    bool flag(Property property, bool otherwise) const;
    std::optional<Rgba> colour(Property property) const;
    /// From one, two or four values: clockwise from the top, or from the top left corner.
    std::array<std::string, 4> sides(Property property) const;
    /// Of halign or valign: 0, 0.5 or 1.
    float alignment(Property property) const;
    Font font(float scale) const;

private:
    std::array<std::string_view, static_cast<int>(Property::count)> values_;
    uint32_t set_ = 0;
};

/// What style[] and style_type[] have said so far.
class StyleSheet {
public:
    /// Throws DecodeError if a property has no value; then nothing has changed.
    void add(const Pieces& arguments, bool by_type);
    /// For each of the first `states` states, what is said of exactly that one.
    std::vector<Style> find(std::string_view parent_type, std::string_view type,
                            std::string_view name, int states) const;

private:
    std::map<std::pair<bool, std::string_view>, std::map<int, Style>> rules_;
};

/// Of a button in that state: every style that shares a bit with it applies.
Style style_in_state(const std::vector<Style>& styles, int state);

}  // namespace goanna::ui::form
