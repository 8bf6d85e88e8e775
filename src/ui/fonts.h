#pragma once

#include <compare>
#include <memory>
#include <string>

#include "media/picture.h"
#include "ui/rect.h"

namespace goanna::ui {

constexpr int kMaxFontPixels = 256;
/// When it is full, it is emptied before the next frame.
constexpr int kGlyphSheetSide = 1024;

struct Font {
    /// The height of the em square, as Luanti's font_size.
    int pixels = 16;
    bool bold = false, italic = false, mono = false;

    friend auto operator<=>(const Font&, const Font&) = default;
};

struct Glyph {
    float advance = 0;
    /// From the pen, at the top of the line.
    Rect box;
    /// In the sheet, from 0 to 1.
    Rect uv;
};

/// Draws each letter once, into one sheet. A letter that the font lacks comes from any installed
/// font that has it. Needs no window.
class Fonts {
public:
    /// Within a patch of the sheet that is opaque white.
    static constexpr float kWhiteUv = 2.F / kGlyphSheetSide;

    /// Throws Error if the system has no font.
    Fonts();
    ~Fonts();

    const Glyph& glyph(Font font, char32_t letter);
    float line_height(Font font);

    /// Uses a server's TrueType or WOFF file for one style; null brings the system's back. Returns
    /// false if it is not a font. Takes effect at next_frame().
    bool replace(Font style, std::shared_ptr<const std::string> file);
    /// Returns whether the glyphs given out so far are void.
    bool next_frame();
    const media::Picture& sheet() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace goanna::ui
