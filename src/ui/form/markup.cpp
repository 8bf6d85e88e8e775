#include "ui/form/markup.h"

#include <map>

#include "media/colour_string.h"
#include "media/escapes.h"
#include "ui/text_layout.h"

namespace goanna::ui::form {
namespace {

using Attributes = std::map<std::string, std::string>;
using Span = Markup::Span;

/// Scripts from here on have no spaces between words.
constexpr char32_t kFirstIdeograph = 0x2e80;

struct Tag {
    std::string name;
    bool closes = false;
    Attributes attributes;
};

std::string_view take_until(std::string_view& text, std::string_view stops) {
    const std::string_view taken = text.substr(0, text.find_first_of(stops));
    text.remove_prefix(taken.size());
    return taken;
}

bool take(std::string_view& text, char wanted) {
    const bool found = text.starts_with(wanted);
    text.remove_prefix(found);
    return found;
}

std::string take_value(std::string_view& text) {
    const char quote = text.empty() ? ' ' : text.front();
    if (!take(text, '"') && !take(text, '\'')) return std::string(take_until(text, " >"));
    std::string value;
    while (!text.empty() && !take(text, quote)) {
        if (text.size() > 1) take(text, '\\');
        value += text.front();
        text.remove_prefix(1);
    }
    return value;
}

/// From behind the "<" to behind the ">".
std::optional<Tag> take_tag(std::string_view& text) {
    Tag tag{.closes = take(text, '/')};
    tag.name = take_until(text, " ><");
    for (;;) {
        while (take(text, ' ')) continue;
        if (take(text, '>')) return tag;
        const std::string key(take_until(text, " =><"));
        while (take(text, ' ')) continue;
        if (key.empty() || !take(text, '=')) return std::nullopt;
        tag.attributes[key] = take_value(text);
    }
}

std::optional<Markup::Align> align_of(std::string_view name) {
    constexpr std::string_view kNames[] = {"left", "center", "right", "justify"};
    const auto* found = std::find(kNames, std::end(kNames), name);
    if (found == std::end(kNames)) return std::nullopt;
    return static_cast<Markup::Align>(found - kNames);
}

/// "X,Y,Z", or else none.
glm::vec3 whole_triple(std::string_view text, float most) {
    const Pieces parts = split_escaped(text, ',');
    glm::vec3 triple(0);
    for (int axis = 0; axis < 3 && parts.size() == 3; ++axis)
        triple[axis] = std::clamp(std::trunc(number(parts[axis])), -most, most);
    return triple;
}

ItemTurn turn_of(std::string_view angle, std::string_view rotate) {
    // A speed is a percentage of one turn in five seconds.
    constexpr float kDegreesPerSecond = 0.72F;
    return {whole_triple(angle, 180),
            whole_triple(rotate == "yes" ? "0,100,0" : rotate, 1000) * kDegreesPerSecond};
}

/// What a tag changes. It is read once, as every later tag applies all the open ones again.
struct Restyle {
    void read(const Attributes& attributes) {
        for (const auto& [key, value] : attributes) {
            if (key == "color") colour = media::parse_colour(value);
            if (key == "hovercolor") hover_colour = media::parse_colour(value);
            if (key == "size" && integer(value) > 0)
                pixels = std::min(integer(value), kMaxFontPixels);
            if (key == "font" && (value == "mono" || value == "normal")) mono = value == "mono";
            if (key == "bold") bold = is_yes(value);
            if (key == "italic") italic = is_yes(value);
            if (key == "underline") underline = is_yes(value);
            if (key == "halign") align = align_of(value);
            if (key == "paragraph") paragraph = is_yes(value);
        }
    }

    void apply_to(Markup::Look& look) const {
        look.colour = colour.value_or(look.colour);
        look.hover_colour = hover_colour.value_or(look.hover_colour);
        look.font = {pixels.value_or(look.font.pixels), bold.value_or(look.font.bold),
                     italic.value_or(look.font.italic), mono.value_or(look.font.mono)};
        look.underline = underline.value_or(look.underline);
        look.align = align.value_or(look.align);
    }

    std::optional<Rgba> colour, hover_colour;
    std::optional<int> pixels;
    std::optional<bool> mono, bold, italic, underline;
    std::optional<Markup::Align> align;
    bool paragraph = false;
};

Restyle restyle_of(const Attributes& attributes) {
    Restyle style;
    style.read(attributes);
    return style;
}

class Reader {
public:
    explicit Reader(Rgba colour) : root_{.colour = colour}, look_(root_) {
        constexpr const char* kBuiltIn[][3] = {
            {"b", "bold", "yes"},     {"i", "italic", "yes"},      {"u", "underline", "yes"},
            {"mono", "font", "mono"}, {"normal", "size", "16"},    {"big", "size", "24"},
            {"bigger", "size", "36"}, {"action", "color", "blue"}, {"action", "underline", "yes"}};
        for (const auto& [name, key, value] : kBuiltIn)
            defined_[name].read(Attributes{{key, value}});
        for (const char* name : {"left", "center", "right", "justify"})
            defined_[name].read(Attributes{{"halign", name}, {"paragraph", "yes"}});
    }

    Markup read(std::string_view text) {
        while (!text.empty() && spans_ < kMaxMarkupSpans) {
            if (text[0] == '\r' || text[0] == '\n') {
                text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
                new_line();
            } else if (take(text, media::kEscape)) {
                media::take_escape(text);
            } else if (!read_tag(text)) {
                if (text.size() > 1 && text[1] != '\n') take(text, '\\');
                const std::string_view before = text;
                const char32_t code = take_letter(text);
                add_letter(before.substr(0, before.size() - text.size()), code);
            }
        }
        return std::move(markup_);
    }

private:
    struct Open {
        std::string name;
        Restyle style;
        int action;
    };

    bool read_tag(std::string_view& text) {
        if (!text.starts_with('<') || text.size() > unread_) return false;
        std::string_view rest = text.substr(1, kMaxTagBytes);
        std::optional<Tag> tag = take_tag(rest);
        unread_ = text.size() - (rest.data() - text.data());
        if (!tag || !obey(*tag)) return false;
        text.remove_prefix(rest.data() - text.data());
        joins_ = false;
        look_ = root_;
        for (const Open& open : open_) {
            open.style.apply_to(look_);
            if (open.action >= 0) look_.action = open.action;
        }
        return true;
    }

    bool obey(Tag& tag) {
        auto& [name, closes, attributes] = tag;
        const bool picture = name == "img" || name == "item";
        if (closes && (picture || name == "global" || name == "tag")) return false;
        if (!closes && (picture || name == "tag" || name == "action") &&
            !attributes.contains("name"))
            return false;
        if (picture) {
            Span& span = add_span(name == "img" ? Span::Type::image : Span::Type::item);
            span.text = attributes["name"];
            span.size = {std::max(number(attributes["width"]), 0.F),
                         std::max(number(attributes["height"]), 0.F)};
            if (attributes["float"] == "left" || attributes["float"] == "right")
                span.side = align_of(attributes["float"]);
            span.turn = turn_of(attributes["angle"], attributes["rotate"]);
            blank_ = false;
        } else if (name == "global") {
            set_globals(attributes);
        } else if (name == "tag") {
            defined_[attributes["name"]] = restyle_of(attributes);
        } else if (name == "style" || defined_.contains(name)) {
            toggle(tag);
        } else {
            return false;
        }
        return true;
    }

    void set_globals(const Attributes& attributes) {
        restyle_of(attributes).apply_to(root_);
        for (const auto& [key, value] : attributes) {
            if (key == "margin") markup_.margin = std::trunc(number(value));
            if (key == "valign")
                markup_.valign = value == "middle" ? 0.5F : value == "bottom" ? 1 : 0;
            if (key == "background") markup_.background = media::parse_colour(value);
        }
    }

    void toggle(Tag& tag) {
        const Restyle style = tag.name == "style" ? restyle_of(tag.attributes) : defined_[tag.name];
        if (style.paragraph) end_paragraph(true);
        if (tag.closes) {
            const auto last = std::find_if(open_.rbegin(), open_.rend(),
                                           [&](const Open& open) { return open.name == tag.name; });
            if (last != open_.rend()) open_.erase(std::next(last).base());
        } else if (open_.size() < kMaxOpenTags) {
            open_.push_back({tag.name, style,
                             tag.name == "action" ? static_cast<int>(markup_.actions.size()) : -1});
            if (tag.name == "action")
                markup_.actions.push_back({tag.attributes["name"], tag.attributes["url"]});
        }
    }

    /// A newline beside a paragraph's tag adds no empty line.
    void end_paragraph(bool by_tag) {
        if (!std::exchange(in_paragraph_, false)) return;
        if (blank_ && (by_tag || ended_by_tag_)) markup_.paragraphs.pop_back();
        ended_by_tag_ = by_tag;
        blank_ = true;
    }

    void new_line() {
        if (!in_paragraph_) return;
        end_paragraph(false);
        add_span(Span::Type::space);
    }

    Span& add_span(Span::Type type) {
        if (!std::exchange(in_paragraph_, true)) markup_.paragraphs.push_back({look_.align});
        ++spans_;
        return markup_.paragraphs.back().spans.emplace_back(Span{type, look_});
    }

    void add_letter(std::string_view bytes, char32_t code) {
        const Span::Type type =
            code == U' ' || code == U'\t' ? Span::Type::space : Span::Type::word;
        if (type == Span::Type::space && blank_) return;
        if (blank_ || !joins_ || markup_.paragraphs.back().spans.back().type != type)
            add_span(type);
        markup_.paragraphs.back().spans.back().text += bytes;
        blank_ = false;
        joins_ = code < kFirstIdeograph;
    }

    Markup markup_;
    Markup::Look root_, look_;
    std::map<std::string, Restyle> defined_;
    std::vector<Open> open_;
    bool in_paragraph_ = false, blank_ = true, ended_by_tag_ = false;
    /// Whether the next letter may go into the last span.
    bool joins_ = false;
    size_t spans_ = 0;
    /// The bytes behind the last attempt at a tag. What that covered is not tried again.
    size_t unread_ = SIZE_MAX;
};

}  // namespace

Markup parse_markup(std::string_view text, Rgba colour) {
    return Reader(colour).read(text);
}

}  // namespace goanna::ui::form
