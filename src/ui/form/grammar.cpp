#include "ui/form/grammar.h"

#include "base/error.h"
#include "base/text.h"

namespace goanna::ui::form {
namespace {

struct Rule {
    std::string_view type;
    Kind kind;
    /// The arguments may end where a name has "?" in front. "extent" is a size or a single number.
    std::string_view names;
    bool real_only = false;
};

constexpr std::string_view kButton = "at size name label", kLink = "at size name label url";
constexpr std::string_view kImageButton = "at size texture name label ?noclip border ?pressed";
constexpr std::string_view kBackground = "at size texture ?clip ?middle";

/// The rules of one type go from the shortest to the longest.
constexpr Rule kRules[] = {
    {"animated_image", Kind::animated_image, "at size name texture frames duration ?first ?middle"},
    {"background", Kind::background, kBackground},
    {"background9", Kind::background, kBackground},
    {"box", Kind::box, "at size colour"},
    {"button", Kind::button, kButton},
    {"button_exit", Kind::button, kButton},
    {"button_url", Kind::button, kLink},
    {"button_url_exit", Kind::button, kLink},
    {"checkbox", Kind::checkbox, "at name label ?selected"},
    {"dropdown", Kind::dropdown, "at extent name items selected ?by_index"},
    {"field", Kind::field, "name label value ?unused"},
    {"field", Kind::field, "at size name label value"},
    {"hypertext", Kind::hypertext, "at size name value"},
    {"hypertip", Kind::hypertip, "target place width name value"},
    {"hypertip", Kind::hypertip, "at size place width name value"},
    {"image", Kind::image, "at texture"},
    {"image", Kind::image, "at size texture ?middle"},
    {"image_button", Kind::image_button, kImageButton},
    {"image_button_exit", Kind::image_button, kImageButton},
    {"item_image", Kind::item_image, "at size item"},
    {"item_image_button", Kind::item_button, "at size item name label"},
    {"label", Kind::label, "at label"},
    {"label", Kind::label, "at size label", true},
    {"list", Kind::list, "inventory list at size ?first"},
    {"model", Kind::model, "at size name mesh textures ?rotation ?spins ?dragged ?frames ?speed"},
    {"pwdfield", Kind::pwdfield, "at size name label"},
    {"scroll_container", Kind::scroll_container, "at size bar orientation ?factor ?padding"},
    {"scrollbar", Kind::scrollbar, "at size orientation name start"},
    {"tabheader", Kind::tabheader, "at name items selected ?transparent border"},
    {"tabheader", Kind::tabheader, "at extent name items selected transparent border", true},
    {"table", Kind::table, "at size name items ?selected"},
    {"textarea", Kind::field, "name label value ?unused"},
    {"textarea", Kind::textarea, "at size name label value"},
    {"textlist", Kind::textlist, "at size name items ?selected ?transparent"},
    {"tooltip", Kind::tooltip, "target label ?colour ink"},
    {"tooltip", Kind::tooltip, "at size label ?colour ink"},
    {"vertlabel", Kind::vertlabel, "at label"},
};

Element bind(const Rule& rule, const Pieces& names, const Pieces& arguments, bool real) {
    Element element{.kind = rule.kind, .type = rule.type, .real = real};
    for (size_t i = 0; i < std::min(names.size(), arguments.size()); ++i) {
        const std::string_view key = names[i].substr(names[i].starts_with('?')),
                               value = arguments[i];
        element.arguments.emplace_back(key, value);
        if (key == "name") element.name = value;
        if (key == "extent") element.size = number_pair(value);
        if (key != "at" && key != "size") continue;
        const std::optional<glm::vec2> pair = number_pair(value);
        if (!pair) throw DecodeError("'{:.40}' is not two numbers", value);
        (key == "at" ? element.position : element.size.emplace()) = *pair;
    }
    return element;
}

}  // namespace

Element read_element(std::string_view type, const Pieces& arguments, bool real, int version) {
    const Rule* longest = nullptr;
    const size_t count = arguments.size();
    for (const Rule& rule : kRules) {
        if (rule.type != type || (rule.real_only && !real)) continue;
        longest = &rule;
        const Pieces names = split(rule.names, ' ');
        if (count == names.size() || (count < names.size() && names[count].starts_with('?')))
            return bind(rule, names, arguments, real);
    }
    if (!longest) throw DecodeError("there is no such element");
    const Pieces names = split(longest->names, ' ');
    if (version <= kFormVersion || count < names.size())
        throw DecodeError("it cannot have {} arguments", count);
    return bind(*longest, names, arguments, real);
}

std::string_view parent_type(const Element& element) {
    switch (element.kind) {
        case Kind::animated_image:
            return "image";
        case Kind::button:
            return "button";
        case Kind::image_button:
        case Kind::item_button:
            return "image_button";
        case Kind::pwdfield:
            return "field";
        case Kind::vertlabel:
            return "label";
        default:
            return element.type;
    }
}

int old_layer(Kind kind) {
    switch (kind) {
        case Kind::box:
            return -1;
        case Kind::image:
            return 1;
        case Kind::item_image:
        case Kind::item_button:
            return 2;
        case Kind::list:
            return 3;
        case Kind::label:
            return 4;
        default:
            return 0;
    }
}

bool Element::has(std::string_view key) const {
    for (const auto& argument : arguments) {
        if (argument.first == key) return true;
    }
    return false;
}

std::string_view Element::raw(std::string_view key) const {
    for (const auto& argument : arguments) {
        if (argument.first == key) return argument.second;
    }
    return {};
}

std::vector<std::string> Element::texts(std::string_view key) const {
    std::vector<std::string> all;
    for (const std::string_view piece : split_escaped(raw(key), ','))
        all.push_back(unescape(piece));
    return all;
}

}  // namespace goanna::ui::form
