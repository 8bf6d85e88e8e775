#include "ui/overlay.h"

#include <glm/common.hpp>

#include "ui/theme.h"

namespace goanna::ui {
namespace {

/// Blocky ridges, paler with distance.
void draw_skyline(Canvas& canvas) {
    constexpr Rgba kRidges[] = {{74, 98, 128}, {46, 68, 92}, {24, 42, 54}};
    const glm::vec2 size = canvas.frame().size();
    canvas.gradient(canvas.frame(), {22, 38, 68}, {112, 138, 168});
    float ridge = 0;
    for (const Rgba colour : kRidges) {
        const int cell = std::max(2, static_cast<int>(size.y / 180 * std::exp2(ridge)));
        for (int left = 0; left < size.x; left += cell) {
            const float t = left / size.y * (5 - ridge) + 2 * ridge;
            const float relief = std::abs(std::sin(t)) + 0.45F * std::abs(std::sin(2.7F * t + 1));
            const float top =
                std::floor(size.y * (0.66F + 0.09F * ridge + 0.09F * relief) / cell) * cell;
            canvas.fill({{left, top}, {left + cell, size.y}}, colour);
        }
        ++ridge;
    }
}

}  // namespace

void draw_loading_screen(Screen& screen, const Progress& progress) {
    Canvas canvas = screen.canvas();
    draw_skyline(canvas);
    const float unit = screen.scale();
    const glm::vec2 size = canvas.frame().size(), middle = size * glm::vec2(0.5F, 0.42F);
    canvas.text("Goanna", middle - glm::vec2(0, 28 * unit), {screen.font(60), theme::kInk},
                {0.5F, 1});
    canvas.text(progress.step, middle + glm::vec2(0, 18 * unit), {screen.font(), theme::kInk},
                {0.5F, 0});

    // With no share to show, a short bar swings to and fro.
    const float from =
        progress.share ? 0 : 0.4F * (1 + static_cast<float>(std::sin(screen.now() * 2.5)));
    const float to = progress.share.value_or(from + 0.2F);
    const Rect bar = Rect::around(middle, {std::min(420 * unit, size.x * 0.7F), 6 * unit});
    canvas.fill(bar, theme::kPanel);
    canvas.fill(
        {{bar.min.x + bar.width() * from, bar.min.y}, {bar.min.x + bar.width() * to, bar.max.y}},
        theme::kAccent);
}

void draw_nametag(Screen& screen, const Nametag& tag) {
    const TextLayout text =
        lay_out(screen.fonts(), tag.text,
                {.font = screen.font(tag.pixels), .colour = tag.colour, .justify = 0.5F});
    const Rect place = Rect::at(glm::floor(glm::vec2(tag.x, tag.y) - text.size / 2.F), text.size);
    Canvas canvas = screen.canvas();
    canvas.fill(place.grown({2, 0}), tag.background);
    canvas.text(text, place.min);
}

void draw_notice(Screen& screen, const std::string& text) {
    Canvas canvas = screen.canvas();
    const glm::vec2 size = canvas.frame().size();
    const TextLayout layout =
        lay_out(screen.fonts(), text, {screen.font(), theme::kInk, size.x * 0.9F, 0.5F});
    const Rect place =
        Rect::at(size * glm::vec2(0.5F, 0.76F) - layout.size * glm::vec2(0.5F, 1), layout.size);
    canvas.fill(place.grown(glm::vec2(14, 8) * screen.scale()), theme::kPanel, 6);
    canvas.text(layout, place.min);
}

float draw_debug_panel(Screen& screen, const std::vector<std::string>& lines,
                       std::span<const float> frame_ms) {
    constexpr float kMargin = 10, kGraphHeight = 60, kBarWidth = 2;
    std::string text;
    for (const std::string& line : lines) text += (text.empty() ? "" : "\n") + line;
    const TextLayout layout = lay_out(screen.fonts(), text, {screen.font(), theme::kInk});
    const float width = std::max(layout.size.x, frame_ms.size() * kBarWidth);
    const float base = kMargin + layout.size.y + kGraphHeight + 4;
    Canvas canvas = screen.canvas();
    canvas.fill({{0, 0}, {width + 2 * kMargin, base + kMargin}}, theme::kPanel);
    canvas.text(layout, {kMargin, kMargin});

    float tallest = 20;
    for (const float ms : frame_ms) tallest = std::max(tallest, ms);
    for (size_t i = 0; i < frame_ms.size(); ++i) {
        const float left = kMargin + i * kBarWidth;
        canvas.fill({{left, base - kGraphHeight * frame_ms[i] / tallest}, {left + kBarWidth, base}},
                    theme::kAccent);
    }
    return base + kMargin;
}

}  // namespace goanna::ui
