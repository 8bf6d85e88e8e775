#include "ui/hud/minimap.h"

#include <fmt/core.h>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "ui/theme.h"

namespace goanna::ui {
namespace {

using Type = Minimap::Mode::Type;
using Corners = std::vector<Canvas::Corner>;

constexpr int kRoundCorners = 48;
/// Objects show this far above and below the player.
constexpr float kSurfaceMarkerNodes = 128, kRadarMarkerNodes = 16;

/// The part of a convex shape whose image coordinates lie from 0 to 1.
Corners within_image(Corners shape) {
    for (int edge = 0; edge < 4; ++edge) {
        const auto inset = [&](const Canvas::Corner& corner) {
            return edge < 2 ? corner.uv[edge] : 1 - corner.uv[edge - 2];
        };
        Corners kept;
        for (size_t i = 0; i < shape.size(); ++i) {
            const Canvas::Corner &from = shape[i], &to = shape[(i + 1) % shape.size()];
            if (inset(from) >= 0) kept.push_back(from);
            if ((inset(from) >= 0) == (inset(to) >= 0)) continue;
            const float share = inset(from) / (inset(from) - inset(to));
            kept.push_back({glm::mix(from.at, to.at, share), glm::mix(from.uv, to.uv, share)});
        }
        shape = std::move(kept);
    }
    return shape;
}

}  // namespace

Minimap::Minimap() : modes_{{Type::off}} {
    for (const int size : {256, 128, 64}) modes_.push_back({Type::surface, "", size});
    for (const int size : {512, 256, 128}) modes_.push_back({Type::radar, "", size});
}

void Minimap::receive(const net::MinimapModes& message) {
    modes_ = message.modes;
    if (modes_.empty()) modes_.emplace_back();
    for (Mode& mode : modes_) {
        mode.size = std::clamp(mode.size, 1, mode.type == Type::radar ? kMaxRadarNodes : INT_MAX);
        mode.scale = mode.type == Type::texture ? std::max(mode.scale, 1) : 1;
    }
    selected_ = message.selected < modes_.size() ? message.selected : 0;
}

void Minimap::allow_radar(bool allowed) {
    radar_allowed_ = allowed;
    if (!allowed && mode().type == Type::radar) selected_ = 0;
}

std::string Minimap::next_mode() {
    do {
        selected_ = (selected_ + 1) % modes_.size();
    } while (selected_ != 0 && mode().type == Type::radar && !radar_allowed_);
    if (!mode().label.empty()) return mode().label;
    if (mode().type == Type::off) return "Minimap hidden";
    return fmt::format("{}, {} nodes across", mode().type == Type::radar ? "Radar" : "Minimap",
                       int64_t{mode().size} * mode().scale);
}

std::string Minimap::next_shape() {
    round_ = !round_;
    shape_switched_ = !shape_switched_;
    return round_ ? "Minimap turns with you" : "Minimap keeps north at the top";
}

bool Minimap::has_surface_mode() const {
    return std::ranges::count(modes_, Type::surface, &Mode::type) > 0;
}

MapSheet Minimap::sheet(const MapScene& scene, float nodes, float pixels) const {
    if (mode().type != Type::texture) {
        return scene.sheet(mode().type == Type::radar ? MapKind::radar : MapKind::surface,
                           Rect::around(scene.player(), {nodes, nodes}), nodes / pixels / 2);
    }
    const ImagePtr image = scene.resources.image(mode().texture);
    if (!image) return {};
    return {{image},
            Rect::around(
                {0, 0}, glm::vec2(image->width, image->height) * static_cast<float>(mode().scale))};
}

void Minimap::draw(Screen& screen, const MapScene& scene, Rect rect) const {
    const bool radar = mode().type == Type::radar;
    if (mode().type == Type::off || (radar && !radar_allowed_)) return;
    if (!(rect.width() > 0 && rect.height() > 0)) return;
    if (round_)
        rect = Rect::around(rect.centre(), glm::vec2(std::min(rect.width(), rect.height())));
    const float nodes = static_cast<float>(mode().size) * mode().scale;
    const float turn = round_ ? scene.yaw : 0;
    const glm::vec2 to_land(nodes, -nodes);

    Canvas canvas = screen.canvas();
    canvas.fill(rect, {10, 16, 24, 215}, round_ ? rect.width() / 2 : 0);
    const auto [picture, land] = sheet(scene, nodes, rect.width());
    Corners shape;
    for (int i = 0, count = round_ ? kRoundCorners : 4; i < count && picture.image; ++i) {
        const glm::vec2 offset = turned({0.5F, round_ ? 0 : 0.5F}, 360.F * i / count);
        const glm::vec2 share =
            (scene.player() + turned(offset, turn) * to_land - land.min) / land.size();
        shape.push_back({rect.centre() + offset * rect.size(), {share.x, 1 - share.y}});
    }
    canvas.polygon(picture, within_image(shape));

    for (const MapMarker& marker : scene.objects) {
        const glm::vec2 offset = turned((marker.at - scene.player()) / to_land, -turn);
        const float out =
            round_ ? glm::length(offset) : std::max(std::abs(offset.x), std::abs(offset.y));
        if (out < 0.48F &&
            std::abs(marker.height) <= (radar ? kRadarMarkerNodes : kSurfaceMarkerNodes))
            draw_dot(canvas, rect.centre() + offset * rect.size(), 3 * screen.scale(),
                     marker.colour);
    }
    draw_frame(screen, scene, rect);
}

void Minimap::draw_frame(Screen& screen, const MapScene& scene, Rect rect) const {
    Canvas canvas = screen.canvas();
    const float unit = screen.scale(), turn = round_ ? scene.yaw : 0;
    if (const ImagePtr frame = scene.resources.game_image(round_ ? "minimap_overlay_round.png"
                                                                 : "minimap_overlay_square.png")) {
        draw_turned(canvas, frame, rect, -turn);
    } else {
        const float rounding = round_ ? rect.width() : unit;
        canvas.outline(rect.grown(2 * unit), {14, 20, 28}, 4 * unit, rounding);
        canvas.outline(rect.grown(unit), {206, 196, 172}, 1.5F * unit, rounding);
        const glm::vec2 north = rect.centre() + turned({0, -0.5F}, -turn) * rect.size();
        draw_dot(canvas, north, 7 * unit, {14, 20, 28});
        canvas.text("N", north + 0.5F, {{screen.font(11).pixels, true}, theme::kAccent},
                    {0.5F, 0.5F});
    }
    if (const ImagePtr marker = scene.resources.game_image("player_marker.png")) {
        draw_turned(canvas, marker, rect, scene.yaw - turn);
    } else {
        draw_arrow(canvas, rect.centre(), 7 * unit, scene.yaw - turn);
    }
}

}  // namespace goanna::ui
