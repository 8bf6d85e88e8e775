#pragma once

#include <deque>
#include <functional>

#include "net/interface_messages.h"
#include "ui/form/style.h"

namespace goanna::ui::form {

/// The newest formspec version that is understood. Newer forms may have surplus arguments.
constexpr int kFormVersion = 11;
/// Of a form's text, and again of what its elements hold, counting shared styles for each.
constexpr size_t kMaxFormBytes = 4 << 20;
constexpr size_t kMaxFormElements = 16384;
constexpr size_t kMaxContainerDepth = 64;
/// Further ones are not reported.
constexpr size_t kMaxFormProblems = 16;

enum class Kind : uint8_t {
    background,
    box,
    image,
    animated_image,
    item_image,
    model,
    label,
    vertlabel,
    list,
    button,
    image_button,
    item_button,
    checkbox,
    tabheader,
    field,
    pwdfield,
    textarea,
    hypertext,
    dropdown,
    table,
    textlist,
    scrollbar,
    scroll_container,
    tooltip,
    hypertip
};

struct ScrollOptions {
    enum class Arrows : uint8_t { if_room, shown, hidden };

    int min = 0, max = 1000, small_step = 10, large_step = 100, thumb = 1;
    Arrows arrows = Arrows::if_room;
};

/// Something that a form shows. Its arguments are named in grammar.cpp.
struct Element {
    Kind kind = Kind::box;
    std::string_view type, name;
    /// Whether its numbers are in real coordinates.
    bool real = false;
    bool noclip = false;
    /// With the offset of the containers around it. One without a position has its `row`.
    glm::vec2 position{0}, offset{0};
    std::optional<glm::vec2> size;
    std::optional<int> row;
    std::vector<std::pair<std::string_view, std::string_view>> arguments;
    /// By state for a button, else one.
    std::vector<Style> styles;
    ScrollOptions scroll;
    /// Of a scroll container.
    std::vector<Element> children;

    bool has(std::string_view key) const;
    /// Empty if it is not given.
    std::string_view raw(std::string_view key) const;
    std::string text(std::string_view key) const { return unescape(raw(key)); }
    /// Of a list with commas.
    std::vector<std::string> texts(std::string_view key) const;
    const Style& style() const { return styles[0]; }
};

/// What a form's text says. It points into its own copy of that text.
struct Tree {
    Tree() = default;
    Tree(Tree&&) = default;
    Tree& operator=(Tree&&) = default;

    std::optional<glm::vec2> size;
    bool real = false, fixed_size = false, may_close = true;
    glm::vec2 position{0.5F}, anchor{0.5F}, padding{0.05F};
    /// Of fields that have no position.
    int rows = 0;

    Rgba colour{0, 0, 0, 140}, screen_colour{0, 0, 0, 140};
    bool fills_form = true, fills_screen = false;
    Rgba slot_colour{128, 128, 128}, slot_hover_colour{192, 192, 192};
    std::optional<Rgba> slot_border;
    Rgba tip_colour{110, 130, 60}, tip_ink = kWhite;

    /// Each from back to front.
    std::vector<Element> backgrounds, elements;
    std::vector<net::SlotAddress> ring;
    std::map<std::string_view, bool> closes_on_enter;
    std::optional<std::string_view> focus;
    bool forces_focus = false;

    /// Why elements were skipped.
    std::vector<std::string> problems;
    std::deque<std::string> storage;
};

struct Source {
    std::string text, prepend;
    /// The inventory that "context" means.
    std::string context;
    /// Gives the value for "${key}". Only a node's form has it.
    std::function<std::string(std::string_view key)> metadata;
};

/// Takes untrusted text, and skips what is malformed or past a limit.
Tree parse(const Source& source);

}  // namespace goanna::ui::form
