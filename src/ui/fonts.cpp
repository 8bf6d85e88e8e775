#include "ui/fonts.h"

#include <ft2build.h>
#include FT_FREETYPE_H

#include <utility>

#include "ui/typefaces.h"

namespace goanna::ui {
namespace {

constexpr int kWhiteSide = 4;
/// FreeType measures in 64ths of a pixel.
constexpr float kPixel = 64;
constexpr size_t kMaxGlyphs = 1 << 16;

Font bounded(Font font) {
    font.pixels = std::clamp(font.pixels, 1, kMaxFontPixels);
    return font;
}

uint64_t key_of(Font font, char32_t letter) {
    return uint64_t{letter} << 32 | font.pixels << 3 | font.bold << 2 | font.italic << 1 |
           font.mono;
}

}  // namespace

struct Fonts::State {
    struct Line {
        float baseline, height;
    };

    void clear();
    Line line(Font font);
    Glyph draw(Font font, char32_t letter);
    std::optional<glm::ivec2> find_room(glm::ivec2 size);

    Typefaces faces;
    std::shared_ptr<media::Image> image = std::make_shared<media::Image>();
    media::Picture sheet{image, 0, true};
    std::unordered_map<uint64_t, Glyph> glyphs;
    std::unordered_map<uint64_t, Line> lines;
    /// Glyphs stand side by side on shelves.
    glm::ivec2 pen{0};
    int shelf_height = 0;
    bool stale = false;
};

void Fonts::State::clear() {
    *image = media::Image::filled(kGlyphSheetSide, kGlyphSheetSide, {255, 255, 255, 0});
    for (int i = 0; i < kWhiteSide * kWhiteSide; ++i)
        image->at(i % kWhiteSide, i / kWhiteSide) = kWhite;
    pen = {kWhiteSide + 1, 0};
    shelf_height = kWhiteSide + 1;
    glyphs.clear();
    lines.clear();
    stale = false;
    ++sheet.revision;
}

Fonts::State::Line Fonts::State::line(Font font) {
    const auto [entry, is_new] = lines.try_emplace(key_of(font, 0));
    if (is_new) {
        FT_Face face = faces.main(font);
        FT_Set_Pixel_Sizes(face, 0, font.pixels);
        const FT_Size_Metrics& metrics = face->size->metrics;
        const auto pixels = [&](FT_Pos length) {
            return std::clamp(std::ceil(length / kPixel), 0.F, 2.F * font.pixels);
        };
        entry->second = {pixels(metrics.ascender),
                         std::max(1.F, pixels(metrics.ascender - metrics.descender))};
    }
    return entry->second;
}

std::optional<glm::ivec2> Fonts::State::find_room(glm::ivec2 size) {
    if (pen.x + size.x >= kGlyphSheetSide) pen = {0, pen.y + std::exchange(shelf_height, 0)};
    if (pen.y + size.y >= kGlyphSheetSide) return std::nullopt;
    shelf_height = std::max(shelf_height, size.y + 1);
    return std::exchange(pen, {pen.x + size.x + 1, pen.y});
}

Glyph Fonts::State::draw(Font font, char32_t letter) {
    const float baseline = line(font).baseline;
    FT_Face face = faces.having(font, letter);
    FT_Set_Pixel_Sizes(face, 0, font.pixels);
    if (FT_Load_Char(face, letter, FT_LOAD_NO_BITMAP) != 0) return {};
    const FT_GlyphSlot slot = face->glyph;
    Glyph glyph{std::round(slot->advance.x / kPixel)};
    // A server's font may claim any size.
    if (std::max(slot->metrics.width, slot->metrics.height) > 3 * kPixel * font.pixels ||
        FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) != 0) {
        return glyph;
    }
    const FT_Bitmap& bitmap = slot->bitmap;
    const glm::ivec2 size(bitmap.width, bitmap.rows);
    const std::optional<glm::ivec2> corner = find_room(size);
    stale |= !corner;
    if (!corner) return glyph;
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x)
            image->at(corner->x + x, corner->y + y).a = bitmap.buffer[y * bitmap.pitch + x];
    }
    ++sheet.revision;
    glyph.box = Rect::at({slot->bitmap_left, baseline - slot->bitmap_top}, size);
    glyph.uv = Rect::at(glm::vec2(*corner) / float{kGlyphSheetSide},
                        glm::vec2(size) / float{kGlyphSheetSide});
    return glyph;
}

Fonts::Fonts() : state_(std::make_unique<State>()) {
    state_->clear();
    line_height({});
}

Fonts::~Fonts() = default;

const Glyph& Fonts::glyph(Font font, char32_t letter) {
    font = bounded(font);
    const auto [entry, is_new] = state_->glyphs.try_emplace(key_of(font, letter));
    if (is_new) entry->second = state_->draw(font, letter);
    return entry->second;
}

float Fonts::line_height(Font font) {
    return state_->line(bounded(font)).height;
}

bool Fonts::replace(Font style, std::shared_ptr<const std::string> file) {
    state_->stale = true;
    return state_->faces.replace(style, std::move(file));
}

bool Fonts::next_frame() {
    if (!state_->stale && state_->glyphs.size() < kMaxGlyphs) return false;
    state_->clear();
    return true;
}

const media::Picture& Fonts::sheet() const {
    return state_->sheet;
}

}  // namespace goanna::ui
