#pragma once

#include "ui/fonts.h"
#include "ui/form/syntax.h"
#include "ui/item_turn.h"

namespace goanna::ui::form {

/// Further tags have no effect until one is closed.
constexpr size_t kMaxOpenTags = 64;
/// A longer tag is text.
constexpr size_t kMaxTagBytes = 4096;
/// Words, spaces and images in one text. The rest is left out.
constexpr size_t kMaxMarkupSpans = 1 << 16;

/// What a hypertext says.
struct Markup {
    enum class Align : uint8_t { left, centre, right, justify };

    struct Look {
        /// Its size is in units of the interface.
        Font font;
        Rgba colour = kWhite, hover_colour{255, 0, 0};
        bool underline = false;
        Align align = Align::left;
        /// An index into `actions`, or -1.
        int action = -1;
    };

    struct Span {
        enum class Type : uint8_t { word, space, image, item };

        Type type = Type::word;
        Look look;
        /// Or the texture, or the item.
        std::string text;
        /// 0 where it is not given.
        glm::vec2 size{0};
        /// Only for one that floats.
        std::optional<Align> side;
        ItemTurn turn;
    };

    struct Paragraph {
        Align align = Align::left;
        std::vector<Span> spans;
    };

    struct Action {
        std::string name, url;
    };

    std::vector<Paragraph> paragraphs;
    std::vector<Action> actions;
    std::optional<Rgba> background;
    float margin = 3;
    /// 0 is the top and 1 the bottom.
    float valign = 0;
};

/// Takes untrusted text. What is not a known tag stays text.
Markup parse_markup(std::string_view text, Rgba colour);

}  // namespace goanna::ui::form
