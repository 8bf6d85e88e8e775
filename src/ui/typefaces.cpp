#include "ui/typefaces.h"

#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include FT_FREETYPE_H

#include "base/error.h"

namespace goanna::ui {
namespace {

constexpr char32_t kBlockLetters = 128;

int index_of(Font style) {
    return style.bold + 2 * style.italic + 4 * style.mono;
}

/// The path and the face's number in it, or an empty path.
std::pair<std::string, int> match(Font style, char32_t letter) {
    const std::string wish = fmt::format(
        "{}{}{}:scalable=true:color=false:charset={:x}",
        style.mono ? "Cousine,Liberation Mono,monospace" : "Arimo,Liberation Sans,sans\\-serif",
        style.bold ? ":bold" : "", style.italic ? ":italic" : "", static_cast<uint32_t>(letter));
    using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
    const Pattern pattern(FcNameParse(reinterpret_cast<const FcChar8*>(wish.c_str())),
                          FcPatternDestroy);
    if (!pattern) return {};
    FcConfigSubstitute(nullptr, pattern.get(), FcMatchPattern);
    FcDefaultSubstitute(pattern.get());
    FcResult result{};
    const Pattern best(FcFontMatch(nullptr, pattern.get(), &result), FcPatternDestroy);
    FcChar8* path = nullptr;
    int number = 0;
    if (!best || FcPatternGetString(best.get(), FC_FILE, 0, &path) != FcResultMatch) return {};
    FcPatternGetInteger(best.get(), FC_INDEX, 0, &number);
    return {reinterpret_cast<const char*>(path), number};
}

}  // namespace

Typefaces::Typefaces() {
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) throw Error("cannot start FreeType; free some memory");
    library_.reset(library, FT_Done_FreeType);
}

FT_Face Typefaces::find(Font style, char32_t letter) {
    const auto file = match(style, letter);
    const auto [entry, is_new] = files_.try_emplace(file);
    FT_Face face = nullptr;
    if (is_new && FT_New_Face(library_.get(), file.first.c_str(), file.second, &face) == 0)
        entry->second.reset(face, FT_Done_Face);
    return entry->second.get();
}

FT_Face Typefaces::main(Font style) {
    if (const Face& face = replaced_[index_of(style)]) return face.get();
    FT_Face& face = installed_[index_of(style)];
    if (!face) face = find(style, U'a');
    if (!face) throw Error("there is no font; install fonts-croscore");
    return face;
}

FT_Face Typefaces::having(Font style, char32_t letter) {
    const auto has = [&](FT_Face face) { return face && FT_Get_Char_Index(face, letter) != 0; };
    if (has(main(style))) return main(style);
    const auto [entry, is_new] = by_block_.try_emplace({index_of(style), letter / kBlockLetters});
    // A block for which nothing was found is not asked about again.
    if (is_new || (entry->second && !has(entry->second))) {
        FT_Face found = find(style, letter);
        if (has(found)) entry->second = found;
    }
    return has(entry->second) ? entry->second : main(style);
}

bool Typefaces::replace(Font style, std::shared_ptr<const std::string> file) {
    Face& slot = replaced_[index_of(style)];
    slot.reset();
    if (!file) return true;
    FT_Face face = nullptr;
    const auto* bytes = reinterpret_cast<const FT_Byte*>(file->data());
    if (FT_New_Memory_Face(library_.get(), bytes, file->size(), 0, &face) != 0) return false;
    // FreeType reads the file for as long as the face lives.
    slot.reset(face, [kept = std::move(file)](FT_Face done) { FT_Done_Face(done); });
    if (!FT_IS_SCALABLE(face)) slot.reset();
    return slot != nullptr;
}

}  // namespace goanna::ui
