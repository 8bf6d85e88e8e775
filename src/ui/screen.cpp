#include "ui/screen.h"

#include <imgui_internal.h>

#include <utility>

#include "ui/imgui_types.h"

namespace goanna::ui {

static_assert(static_cast<int>(Key::z) == ImGuiKey_Z);

Screen::Screen() {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    // ImGui insists on a font of its own. It is never drawn: Fonts supplies every glyph.
    io.Fonts->Flags |= ImFontAtlasFlags_NoBakedLines | ImFontAtlasFlags_NoMouseCursors;
    io.Fonts->Build();
    for (int key = 0; key < ImGuiKey_COUNT; ++key) io.KeyMap[key] = key;
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {0, 0};
    style.WindowBorderSize = 0;
}

Screen::~Screen() {
    ImGui::DestroyContext();
}

void Screen::begin(glm::vec2 size, float scale, double now, Events events) {
    constexpr double kShortestFrame = 1e-4, kLongestFrame = 0.1;
    ImGuiIO& io = ImGui::GetIO();
    io.DeltaTime = std::clamp(now - std::exchange(now_, now), kShortestFrame, kLongestFrame);
    io.DisplaySize = to_imgui(size);
    scale_ = scale;
    events_ = std::move(events);
    feed_imgui();

    if (fonts_.next_frame()) {
        for (const auto& entry : editing_fonts_) entry.second->ClearOutputData();
    }
    pictures_ = {fonts_.sheet()};
    io.Fonts->SetTexID(nullptr);
    io.Fonts->TexUvWhitePixel = {Fonts::kWhiteUv, Fonts::kWhiteUv};

    ImGui::NewFrame();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(io.DisplaySize);
    ImGui::Begin("screen", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                     ImGuiWindowFlags_NoNav);
}

void Screen::feed_imgui() {
    ImGuiIO& io = ImGui::GetIO();
    io.MousePos = to_imgui(events_.pointer);
    io.MouseDown[ImGuiMouseButton_Left] = events_.left.held;
    io.MouseWheel = events_.wheel;
    io.KeyShift = events_.shift;
    io.KeyCtrl = events_.ctrl;
    // The system repeats keys, so to ImGui each is a fresh press.
    for (int key = 0; key < ImGuiKey_COUNT; ++key) {
        io.KeysDown[key] = events_.has(static_cast<Key>(key));
        io.KeysDownDuration[key] = -1;
    }
    io.AddInputCharactersUTF8(events_.typed.c_str());
}

ImDrawData* Screen::end() {
    ImGui::End();
    ImGui::Render();
    pictures_.front() = fonts_.sheet();
    return ImGui::GetDrawData();
}

Canvas Screen::canvas() {
    return {*ImGui::GetWindowDrawList(), fonts_, pictures_};
}

Font Screen::font(float units) const {
    return {static_cast<int>(std::lround(units * scale_))};
}

ImFont* Screen::editing_font(Font font, std::string_view text) {
    font.pixels = std::clamp(font.pixels, 1, kMaxFontPixels);
    std::unique_ptr<ImFont>& known = editing_fonts_[font];
    if (!known) known = std::make_unique<ImFont>();
    known->ContainerAtlas = ImGui::GetIO().Fonts;
    known->FontSize = fonts_.line_height(font);
    // ImGui needs the first two for passwords and missing letters.
    for (std::string_view rest : {std::string_view("*? "), text, std::string_view(events_.typed)}) {
        while (!rest.empty()) {
            const char32_t code = take_letter(rest);
            if (code < U' ' || code > IM_UNICODE_CODEPOINT_MAX || known->FindGlyphNoFallback(code))
                continue;
            const auto [advance, box, uv] = fonts_.glyph(font, code);
            known->AddGlyph(nullptr, code, box.min.x, box.min.y, box.max.x, box.max.y, uv.min.x,
                            uv.min.y, uv.max.x, uv.max.y, advance);
            known->GrowIndex(code + 1);
            known->IndexLookup[code] = known->Glyphs.size() - 1;
        }
    }
    if (known->DirtyLookupTables) known->BuildLookupTable();
    return known.get();
}

}  // namespace goanna::ui
