#include "ui/form/style.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "media/colour_string.h"

namespace goanna::ui::form {
namespace {

/// In the order of Property.
constexpr std::string_view kProperties[] = {
    "alpha",  "bgcolor",        "bgimg", "bgimg_middle", "border",  "bordercolors", "borderwidths",
    "colors", "content_offset", "fgimg", "fgimg_middle", "font",    "font_size",    "halign",
    "noclip", "padding",        "size",  "sound",        "spacing", "textcolor",    "valign"};
static_assert(std::size(kProperties) == static_cast<size_t>(Property::count));

/// Of "hovered+pressed" and the like. Empty if one is unknown.
std::optional<int> state_of(std::string_view names) {
    int state = 0;
    for (const std::string_view name : split_escaped(names, '+')) {
        const int bit = (name == "focused") * kFocused + (name == "hovered") * kHovered +
                        (name == "pressed") * kPressed;
        if (bit == 0 && name != "default") return std::nullopt;
        state |= bit;
    }
    return state;
}

}  // namespace

void Style::set(Property property, std::string_view value) {
    values_[static_cast<int>(property)] = value;
    set_ |= 1U << static_cast<int>(property);
}

void Style::add(const Style& other) {
    for (int i = 0; other.set_ >> i != 0; ++i) {
        if (other.set_ >> i & 1) values_[i] = other.values_[i];
    }
    set_ |= other.set_;
}

size_t Style::bytes() const {
    size_t sum = 0;
    for (int i = 0; set_ >> i != 0; ++i) sum += values_[i].size();
    return sum;
}

bool Style::flag(Property property, bool otherwise) const {
    return raw(property).empty() ? otherwise : is_yes(raw(property));
}

std::optional<Rgba> Style::colour(Property property) const {
    return raw(property).empty() ? std::nullopt : media::parse_colour(text(property));
}

std::array<std::string, 4> Style::sides(Property property) const {
    const std::string all = text(property);
    const Pieces given = split(all, ',');
    std::array<std::string, 4> four;
    if (four.size() % given.size() != 0) return four;
    for (size_t i = 0; i < four.size(); ++i) four[i] = trim(given[i % given.size()]);
    return four;
}

float Style::alignment(Property property) const {
    const std::string_view word = raw(property);
    return word == "center" ? 0.5F : word == "right" || word == "bottom" ? 1 : 0;
}

Font Style::font(float scale) const {
    Font font;
    const std::string words = text(Property::font);
    for (const std::string_view word : split(words, ',')) {
        if (word == "normal" || word == "mono") font.mono = word == "mono";
        font.bold |= word == "bold";
        font.italic |= word == "italic";
    }
    const std::string_view size = raw(Property::font_size);
    float units = font.pixels;
    if (size.starts_with('*')) {
        units *= number(size.substr(1));
    } else if (!size.empty()) {
        units = number(size) + (size[0] == '+' || size[0] == '-' ? units : 0);
    }
    font.pixels = std::clamp<int>(std::lround(std::trunc(units) * scale), 1, kMaxFontPixels);
    return font;
}

void StyleSheet::add(const Pieces& arguments, bool by_type) {
    if (arguments.size() < 2) throw DecodeError("it has no property");
    // Names such as bgimg_hovered are the older way to style a state.
    Style plain, hovered, pressed;
    for (size_t i = 1; i < arguments.size(); ++i) {
        if (arguments[i].find('=') == std::string_view::npos)
            throw DecodeError("a property has no value");
        const auto [key, value] = split_option(arguments[i]);
        std::string name = lower_case(key);
        Style& style = name.ends_with("_hovered")   ? hovered
                       : name.ends_with("_pressed") ? pressed
                                                    : plain;
        if (&style != &plain) name.resize(name.rfind('_'));
        const auto property =
            static_cast<Property>(std::ranges::find(kProperties, name) - kProperties);
        if (property != Property::count) style.set(property, trim(value));
    }
    for (const std::string_view selector : split_escaped(arguments[0], ',')) {
        const Pieces parts = split(trim(selector), ':', 2);
        const std::optional<int> state = parts.size() == 2 ? state_of(parts[1]) : 0;
        if (!state) continue;
        std::map<int, Style>& rule = rules_[{by_type, parts[0]}];
        rule[*state].add(plain);
        if (hovered.any()) rule[kHovered].add(hovered);
        if (pressed.any()) rule[kPressed].add(pressed);
    }
}

std::vector<Style> StyleSheet::find(std::string_view parent_type, std::string_view type,
                                    std::string_view name, int states) const {
    std::vector<Style> styles(states);
    using Key = std::pair<bool, std::string_view>;
    for (const Key& key :
         {Key{true, "*"}, {false, "*"}, {true, parent_type}, {true, type}, {false, name}}) {
        const auto rule = rules_.find(key);
        if (rule == rules_.end()) continue;
        for (const auto& [state, style] : rule->second) {
            if (state < states) styles[state].add(style);
        }
    }
    return styles;
}

Style style_in_state(const std::vector<Style>& styles, int state) {
    Style style = styles[0];
    for (int other = 1; other <= state; ++other) {
        if (other & state) style.add(styles[other]);
    }
    return style;
}

}  // namespace goanna::ui::form
