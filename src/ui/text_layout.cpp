#include "ui/text_layout.h"

#include <bit>

#include "media/escapes.h"

namespace goanna::ui {
namespace {

constexpr char32_t kReplacement = 0xfffd, kLastLetter = 0x10ffff;
/// Scripts from here on have no spaces between words.
constexpr char32_t kFirstIdeograph = 0x2e80;
constexpr int kTabSpaces = 4;

/// Collects letters into lines.
class Typesetter {
public:
    Typesetter(Fonts& fonts, const TextStyle& style)
        : fonts_(fonts), layout_{style}, line_height_(fonts.line_height(style.font)) {}

    void add(char32_t code, Rgba colour) {
        std::vector<TextLayout::Letter>& letters = layout_.letters;
        if (code == U'\n') return end_line({letters.size(), x_, x_});
        const bool blank = code == U' ' || code == U'\t';
        if (!blank && code < U' ') return;
        const float advance = fonts_.glyph(layout_.style.font, blank ? U' ' : code).advance *
                              (code == U'\t' ? kTabSpaces : 1);
        if (blank) {
            const bool follows_blank = gap_ && gap_->next == letters.size();
            gap_ = Gap{letters.size(), follows_blank ? gap_->left : x_, x_ + advance};
        } else {
            const float limit = layout_.style.wrap_width;
            if (code >= kFirstIdeograph && x_ > 0) gap_ = Gap{letters.size(), x_, x_};
            while (limit > 0 && x_ > 0 && x_ + advance > limit)
                end_line(gap_.value_or(Gap{letters.size(), x_, x_}));
            if (letters.size() < kMaxTextLetters) letters.push_back({code, {x_, 0}, colour});
        }
        x_ += advance;
    }

    TextLayout finish() {
        end_line({layout_.letters.size(), x_, x_});
        size_t next = 0;
        for (const Gap& end : line_ends_) {
            const float indent = std::floor((layout_.size.x - end.left) * layout_.style.justify);
            for (; next < end.next; ++next)
                layout_.letters[next].at += glm::vec2(indent, layout_.size.y);
            layout_.size.y += line_height_;
        }
        return std::move(layout_);
    }

private:
    /// Where a line may end: before the letter `next`, leaving out `left` to `right`.
    struct Gap {
        size_t next;
        float left, right;
    };

    void end_line(Gap gap) {
        if (line_ends_.size() < kMaxTextLetters) line_ends_.push_back(gap);
        layout_.size.x = std::max(layout_.size.x, gap.left);
        for (size_t i = gap.next; i < layout_.letters.size(); ++i)
            layout_.letters[i].at.x -= gap.right;
        x_ -= gap.right;
        gap_.reset();
    }

    Fonts& fonts_;
    TextLayout layout_;
    float line_height_, x_ = 0;
    std::optional<Gap> gap_;
    std::vector<Gap> line_ends_;
};

}  // namespace

char32_t take_letter(std::string_view& text) {
    const auto lead = static_cast<uint8_t>(text.front());
    text.remove_prefix(1);
    const int length = std::countl_one(lead);
    if (length == 0) return lead;
    if (length == 1 || length > 4) return kReplacement;
    char32_t code = lead & (0x7f >> length);
    for (int i = 1; i < length; ++i) {
        if (text.empty() || (text.front() & 0xc0) != 0x80) return kReplacement;
        code = code << 6 | (text.front() & 0x3f);
        text.remove_prefix(1);
    }
    return code <= kLastLetter ? code : kReplacement;
}

TextLayout lay_out(Fonts& fonts, std::string_view text, const TextStyle& style) {
    Typesetter setter(fonts, style);
    for (const media::ColourRun& run : media::colour_runs(text, style.colour)) {
        for (std::string_view rest = run.text; !rest.empty();)
            setter.add(take_letter(rest), run.colour);
    }
    return setter.finish();
}

}  // namespace goanna::ui
