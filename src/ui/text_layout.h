#pragma once

#include <string_view>
#include <vector>

#include "ui/fonts.h"

namespace goanna::ui {

/// Of one text. The rest is left out.
constexpr size_t kMaxTextLetters = 1 << 16;

struct TextStyle {
    Font font;
    /// Until a colour escape changes it.
    Rgba colour = kWhite;
    /// Lines are broken to fit it, between words where possible. 0 breaks only at newlines.
    float wrap_width = 0;
    /// Of each line among the others: 0 is left, 0.5 centred and 1 right.
    float justify = 0;
    bool shadow = true;
};

struct TextLayout {
    struct Letter {
        char32_t code;
        /// The pen, from the text's top left corner.
        glm::vec2 at;
        Rgba colour;
    };

    TextStyle style;
    std::vector<Letter> letters;
    glm::vec2 size{0};
};

/// Removes the first letter of UTF-8 text that is not empty. A bad sequence gives U+FFFD.
char32_t take_letter(std::string_view& text);

/// Follows colour escapes and drops the others, so translate first.
TextLayout lay_out(Fonts& fonts, std::string_view text, const TextStyle& style);

}  // namespace goanna::ui
