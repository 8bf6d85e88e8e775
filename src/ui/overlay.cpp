#include "ui/overlay.h"

#include <glm/common.hpp>

#include "ui/theme.h"

namespace goanna::ui {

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
    // Clear of the hotbar and the rows that games put over it.
    const glm::vec2 foot(size.x / 2, std::max(size.y * 0.7F, size.y - 170 * screen.scale()));
    const Rect place = Rect::at(foot - layout.size * glm::vec2(0.5F, 1), layout.size);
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
