#include "client/server_fonts.h"

#include "base/log.h"
#include "client/assets.h"
#include "ui/fonts.h"

namespace goanna::client {
namespace {

using namespace std::literals;

constexpr const char* kNames[] = {"regular", "bold",      "italic",      "bold_italic",
                                  "mono",    "mono_bold", "mono_italic", "mono_bold_italic"};

ui::Font style_of(size_t index) {
    return {.bold = (index & 1) != 0, .italic = (index & 2) != 0, .mono = (index & 4) != 0};
}

}  // namespace

ServerFonts::~ServerFonts() {
    for (size_t i = 0; i < files_.size(); ++i) {
        if (files_[i]) fonts_->replace(style_of(i), nullptr);
    }
}

void ServerFonts::update(Assets& assets, ui::Fonts& fonts) {
    fonts_ = &fonts;
    for (size_t i = 0; i < files_.size(); ++i) {
        std::string name = kNames[i] + ".ttf"s;
        if (!assets.from_server(name)) name = kNames[i] + ".woff"s;
        const auto file = assets.from_server(name) ? assets.file(name) : nullptr;
        if (!file || file == files_[i]) continue;
        files_[i] = file;
        // FreeType reads many more formats, which a stranger has no business sending.
        const bool known_format = file->starts_with("\0\1\0\0"sv) || file->starts_with("wOFF");
        if (!known_format || !fonts.replace(style_of(i), file))
            log::warning("skipped the game's {}: it is not a TrueType or WOFF font", name);
    }
}

}  // namespace goanna::client
