#include "ui/hud/map_scene.h"

#include <glm/trigonometric.hpp>

#include "ui/theme.h"

namespace goanna::ui {
namespace {

constexpr Rgba kEdge{14, 20, 28};

}  // namespace

glm::vec2 turned(glm::vec2 offset, float degrees) {
    const float sine = std::sin(glm::radians(degrees)), cosine = std::cos(glm::radians(degrees));
    return {offset.x * cosine + offset.y * sine, offset.y * cosine - offset.x * sine};
}

void draw_turned(Canvas& canvas, const ImagePtr& image, Rect rect, float degrees) {
    std::vector<Canvas::Corner> corners;
    for (const glm::vec2 uv : {glm::vec2(0, 0), {1, 0}, {1, 1}, {0, 1}})
        corners.push_back({rect.centre() + turned(uv - 0.5F, degrees) * rect.size(), uv});
    canvas.polygon({image}, corners);
}

void draw_arrow(Canvas& canvas, glm::vec2 at, float radius, float degrees) {
    const auto point = [&](float x, float y) {
        return at + turned({x * radius, y * radius}, degrees);
    };
    const glm::vec2 tip = point(0, -1), notch = point(0, 0.4F);
    const glm::vec2 left = point(-0.7F, 0.85F), right = point(0.7F, 0.85F);
    for (const glm::vec2 wing : {left, right}) {
        for (const glm::vec2 end : {tip, notch}) canvas.line(wing - 0.5F, end - 0.5F, kEdge, 3);
    }
    canvas.triangle(tip, notch, left, kWhite);
    canvas.triangle(tip, right, notch, theme::kAccent);
}

void draw_dot(Canvas& canvas, glm::vec2 at, float radius, Rgba colour) {
    const Rect dot = Rect{at, at}.grown(radius);
    canvas.fill(dot.grown(1), kEdge, radius + 1);
    canvas.fill(dot, colour, radius);
}

}  // namespace goanna::ui
