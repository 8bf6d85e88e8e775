#include "ui/overlay.h"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <utility>

#include "base/text.h"

namespace goanna::ui {
namespace {

constexpr const char* kFontFiles[] = {
    "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
    "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
    "/usr/share/fonts/TTF/DejaVuSans.ttf",
};
constexpr float kTextPixels = 18, kTitlePixels = 64;
constexpr ImU32 kInk = IM_COL32(240, 244, 248, 255), kPanel = IM_COL32(10, 16, 24, 170);
constexpr ImU32 kAccent = IM_COL32(244, 190, 110, 255);

ImFont* load_font(float pixels) {
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    for (const char* file : kFontFiles) {
        std::error_code ignored;
        if (std::filesystem::is_regular_file(file, ignored))
            return fonts.AddFontFromFileTTF(file, pixels);
    }
    ImFontConfig config;
    config.SizePixels = pixels;
    return fonts.AddFontDefault(&config);
}

ImVec2 measure(ImFont* font, const std::string& text) {
    return font->CalcTextSizeA(font->FontSize, FLT_MAX, 0, text.c_str());
}

void write(ImFont* font, ImVec2 at, const std::string& text) {
    ImGui::GetBackgroundDrawList()->AddText(
        font, font->FontSize, {std::floor(at.x), std::floor(at.y)}, kInk, text.c_str());
}

void write_centred(ImFont* font, float y, const std::string& text) {
    write(font, {(ImGui::GetIO().DisplaySize.x - measure(font, text).x) / 2, y}, text);
}

ImU32 packed(Rgba colour) {
    return IM_COL32(colour.r, colour.g, colour.b, colour.a);
}

/// Blocky ridges, paler with distance.
void draw_skyline(ImDrawList& canvas, ImVec2 size) {
    constexpr ImU32 kHigh = IM_COL32(22, 38, 68, 255), kLow = IM_COL32(112, 138, 168, 255);
    constexpr ImU32 kRidges[] = {IM_COL32(74, 98, 128, 255), IM_COL32(46, 68, 92, 255),
                                 IM_COL32(24, 42, 54, 255)};
    canvas.AddRectFilledMultiColor({0, 0}, size, kHigh, kHigh, kLow, kLow);
    float ridge = 0;
    for (const ImU32 colour : kRidges) {
        const int cell = std::max(2, static_cast<int>(size.y / 180 * std::exp2(ridge)));
        for (int left = 0; left < size.x; left += cell) {
            const float t = left / size.y * (5 - ridge) + 2 * ridge;
            const float relief = std::abs(std::sin(t)) + 0.45F * std::abs(std::sin(2.7F * t + 1));
            const float top =
                std::floor(size.y * (0.66F + 0.09F * ridge + 0.09F * relief) / cell) * cell;
            canvas.AddRectFilled(ImVec2(left, top), ImVec2(left + cell, size.y), colour);
        }
        ++ridge;
    }
}

}  // namespace

Overlay::Overlay() {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    text_font_ = load_font(kTextPixels);
    title_font_ = load_font(kTitlePixels);
}

Overlay::~Overlay() {
    ImGui::DestroyContext();
}

void Overlay::begin(int width, int height, double now) {
    now_ = now;
    ImGui::GetIO().DisplaySize = ImVec2(width, height);
    ImGui::NewFrame();
}

ImDrawData* Overlay::end() {
    ImGui::Render();
    return ImGui::GetDrawData();
}

void Overlay::loading_screen(const Progress& progress) {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    draw_skyline(canvas, size);
    const float middle = size.y * 0.42F, width = std::min(420.F, size.x * 0.7F),
                left = (size.x - width) / 2;
    write_centred(title_font_, middle - kTitlePixels - 28, "Goanna");
    write_centred(text_font_, middle + 20, progress.step);

    // With no share to show, a short bar swings to and fro.
    const float from = progress.share ? 0 : 0.4F * (1 + static_cast<float>(std::sin(now_ * 2.5)));
    const float to = progress.share.value_or(from + 0.2F);
    canvas.AddRectFilled({left, middle}, {left + width, middle + 6}, kPanel);
    canvas.AddRectFilled({left + width * from, middle}, {left + width * to, middle + 6}, kAccent);
}

void Overlay::nametag(const Nametag& tag) {
    struct Piece {
        ImVec2 at;
        std::string_view text;
        Rgba colour;
    };
    ImFont* font = tag.pixels > 1.5F * kTextPixels ? title_font_ : text_font_;
    const float pixels = tag.pixels * kTextPixels / kPlainNametagPixels;
    std::vector<Piece> pieces;
    ImVec2 pen{0, 0};
    float width = 0;
    for (const Nametag::Run& run : tag.runs) {
        bool continues = true;
        for (const std::string_view line : split(run.text, '\n')) {
            if (!std::exchange(continues, false)) pen = {0, pen.y + pixels};
            pieces.push_back({pen, line, run.colour});
            pen.x += font->CalcTextSizeA(pixels, FLT_MAX, 0, line.begin(), line.end()).x;
            width = std::max(width, pen.x);
        }
    }
    const float height = pen.y + pixels;
    const float left = std::floor(tag.x - width / 2), top = std::floor(tag.y - height / 2);
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    canvas.AddRectFilled({left - 2, top}, {left + width + 2, top + height}, packed(tag.background));
    for (const auto& [at, text, colour] : pieces) {
        canvas.AddText(font, pixels, {left + at.x + 1, top + at.y + 1},
                       IM_COL32(0, 0, 0, colour.a / 2), text.begin(), text.end());
        canvas.AddText(font, pixels, {left + at.x, top + at.y}, packed(colour), text.begin(),
                       text.end());
    }
}

void Overlay::notice(const std::string& text) {
    const ImVec2 size = ImGui::GetIO().DisplaySize, extent = measure(text_font_, text);
    const ImVec2 at{(size.x - extent.x) / 2, size.y * 0.92F - extent.y};
    ImGui::GetBackgroundDrawList()->AddRectFilled(
        {at.x - 14, at.y - 8}, {at.x + extent.x + 14, at.y + extent.y + 8}, kPanel, 6);
    write(text_font_, at, text);
}

void Overlay::crosshair(bool on_object) {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const ImVec2 centre{std::floor(size.x / 2), std::floor(size.y / 2)};
    const ImVec2 arm = on_object ? ImVec2{6, 6} : ImVec2{8, 0};
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    for (const auto& [colour, width] :
         {std::pair{IM_COL32(0, 0, 0, 110), 3.F}, {IM_COL32_WHITE, 1.F}}) {
        for (const ImVec2 half : {arm, ImVec2{-arm.y, arm.x}}) {
            canvas.AddLine({centre.x - half.x, centre.y - half.y},
                           {centre.x + half.x, centre.y + half.y}, colour, width);
        }
    }
}

void Overlay::debug_panel(const std::vector<std::string>& lines, std::span<const float> frame_ms) {
    constexpr float kMargin = 10, kGraphHeight = 60, kLineHeight = kTextPixels + 2, kBarWidth = 2;
    float width = frame_ms.size() * kBarWidth;
    for (const std::string& line : lines) width = std::max(width, measure(text_font_, line).x);
    const float base = kMargin + lines.size() * kLineHeight + kGraphHeight + 4;
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    canvas.AddRectFilled({0, 0}, {width + 2 * kMargin, base + kMargin}, kPanel);
    for (size_t i = 0; i < lines.size(); ++i)
        write(text_font_, {kMargin, kMargin + i * kLineHeight}, lines[i]);

    float tallest = 20;
    for (const float ms : frame_ms) tallest = std::max(tallest, ms);
    for (size_t i = 0; i < frame_ms.size(); ++i) {
        const float left = kMargin + i * kBarWidth;
        canvas.AddRectFilled({left, base - kGraphHeight * frame_ms[i] / tallest},
                             {left + kBarWidth, base}, kAccent);
    }
}

}  // namespace goanna::ui
