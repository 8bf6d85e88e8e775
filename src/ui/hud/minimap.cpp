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
/// Of the map's width, for a game's own marker.
constexpr float kMarkerShare = 0.05F;
constexpr Rgba kUnknownLand{10, 16, 24, 215};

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

MapSheet Minimap::sheet(const MapScene& scene, float pixels) const {
    if (mode().type != Type::texture) {
        const float nodes = nodes_across();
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
    follow_mask(scene.resources);
    draw_land(screen.canvas(), scene, rect);
    draw_objects(screen, scene, rect);
    draw_frame(screen, scene, rect);
}

void Minimap::follow_mask(Resources& resources) const {
    const ImagePtr image =
        resources.game_image(round_ ? "minimap_mask_round.png" : "minimap_mask_square.png");
    if (!image) return mask_.reset();
    if (!mask_ || mask_->image() != image) mask_.emplace(image);
}

void Minimap::draw_land(Canvas canvas, const MapScene& scene, Rect rect) const {
    static const ImagePtr plain =
        std::make_shared<media::Image>(media::Image::filled(1, 1, kWhite));
    const float turn = round_ ? scene.yaw : 0;
    const MapSheet map = sheet(scene, rect.width());
    // From a place on the map with north at the top.
    const auto corner_at = [&](glm::vec2 place) -> Canvas::Corner {
        const glm::vec2 at = rect.centre() + turned(place, -turn) * rect.size();
        if (!map.picture.image) return {at};
        const glm::vec2 spot = scene.player() + glm::vec2(place.x, -place.y) * nodes_across();
        const glm::vec2 share = (spot - map.land.min) / map.land.size();
        return {at, {share.x, 1 - share.y}};
    };

    std::vector<Corners> shapes;
    if (mask_) {
        for (const auto& [min, max] : mask_->pieces()) {
            shapes.push_back({corner_at(min), corner_at({max.x, min.y}), corner_at(max),
                              corner_at({min.x, max.y})});
            canvas.polygon({plain}, shapes.back(), kUnknownLand);
        }
    } else {
        shapes.emplace_back();
        for (int i = 0, count = round_ ? kRoundCorners : 4; i < count; ++i)
            shapes[0].push_back(corner_at(turned({0.5F, round_ ? 0 : 0.5F}, 360.F * i / count)));
        canvas.fill(rect, kUnknownLand, round_ ? rect.width() / 2 : 0);
    }
    for (const Corners& shape : shapes) canvas.polygon(map.picture, within_image(shape));
}

void Minimap::draw_objects(Screen& screen, const MapScene& scene, Rect rect) const {
    Canvas canvas = screen.canvas();
    const ImagePtr image = scene.resources.game_image("object_marker_red.png");
    const float reach = mode().type == Type::radar ? kRadarMarkerNodes : kSurfaceMarkerNodes;
    for (const MapMarker& marker : scene.objects) {
        const glm::vec2 place = (marker.at - scene.player()) * glm::vec2(1, -1) / nodes_across();
        const float out =
            round_ ? glm::length(place) : std::max(std::abs(place.x), std::abs(place.y));
        if (!(mask_ ? mask_->shows(place) : out < 0.48F) || std::abs(marker.height) > reach)
            continue;
        const glm::vec2 at = rect.centre() + turned(place, round_ ? -scene.yaw : 0) * rect.size();
        if (image) {
            canvas.image(image, Rect::around(at, glm::vec2(kMarkerShare * rect.width())));
        } else {
            draw_dot(canvas, at, 3 * screen.scale(), marker.colour);
        }
    }
}

void Minimap::draw_frame(Screen& screen, const MapScene& scene, Rect rect) const {
    Canvas canvas = screen.canvas();
    const float unit = screen.scale(), turn = round_ ? scene.yaw : 0;
    if (const ImagePtr frame = scene.resources.game_image(round_ ? "minimap_overlay_round.png"
                                                                 : "minimap_overlay_square.png")) {
        draw_turned(canvas, frame, rect, -turn);
    } else if (!mask_) {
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
