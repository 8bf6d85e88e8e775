#include "ui/form/tooltip.h"

#include <glm/common.hpp>

#include "media/colour_string.h"

namespace goanna::ui::form {
namespace {

class Tooltip : public Widget {
public:
    using Widget::Widget;

    void draw(Frame& frame) override {
        draw_tooltip(frame, site, site.resources.translate(element.text("label")),
                     media::parse_colour(element.raw("colour")).value_or(site.tree.tip_colour),
                     media::parse_colour(element.raw("ink")).value_or(site.tree.tip_ink));
    }
};

}  // namespace

void draw_tooltip(Frame& frame, const Site& site, std::string_view translated, Rgba colour,
                  Rgba ink) {
    constexpr std::string_view kBackground = "\x1b(b@";
    if (const size_t start = translated.rfind(kBackground); start != translated.npos) {
        const std::string_view rest = translated.substr(start + kBackground.size());
        colour = media::parse_colour(rest.substr(0, rest.find(')'))).value_or(colour);
    }
    const float gap = site.metrics.half_button;
    const glm::vec2 screen = frame.canvas.frame().size(), pointer = frame.events.pointer;
    const TextLayout text =
        lay_out(site.fonts, translated, {site.plain_font(), ink, screen.x - 2 * gap, 0.5F});
    if (text.letters.empty()) return;
    const glm::vec2 size = text.size + glm::vec2(gap, 6), last = screen - size - gap / 2;
    glm::vec2 corner = glm::min(pointer + gap, last);
    // In the bottom right corner it would hide what it is about.
    if (corner.x < pointer.x && corner.y < pointer.y) corner.y = pointer.y - size.y - gap / 2;
    const Rect pane = Rect::at(glm::floor(glm::max(corner, 0.F)), size);
    draw_sunken(frame.canvas, pane, colour);
    draw_aligned(frame.canvas, text, pane, {0.5F, 0.5F});
}

WidgetPtr make_tooltip(const Element& element, const Site& site) {
    return WidgetPtr(new Tooltip(element, site));
}

}  // namespace goanna::ui::form
