#include "ui/hud/world_map.h"

#include <fmt/core.h>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <utility>

#include "ui/theme.h"

namespace goanna::ui {
namespace {

constexpr float kWorldNodes = 65536, kFewestNodesPerPixel = 1 / 8.F;
/// From top to bottom, when it first opens.
constexpr float kHorizonNodes = 6000, kExploredNodes = 800;
constexpr float kZoomPerNotch = 1.4F, kShareOfFramePerKey = 1 / 8.F;
constexpr float kOverviewPixels = 256;
constexpr Rgba kUnknownLand{18, 26, 36}, kLegend{10, 16, 24, 215}, kFaintInk{240, 244, 248, 170};

/// The least of 1, 2 or 5 times a power of ten that is as long.
float round_length(float nodes) {
    const float power = std::pow(10.F, std::floor(std::log10(nodes)));
    return power * (nodes <= 2 * power ? 2 : nodes <= 5 * power ? 5 : 10);
}

std::string coordinates(glm::vec2 land) {
    return fmt::format("X {}   Z {}", std::lround(land.x), std::lround(land.y));
}

}  // namespace

glm::vec2 MapView::to_land(glm::vec2 pixel) const {
    return centre + (pixel - frame / 2.F) * glm::vec2(nodes_per_pixel, -nodes_per_pixel);
}

glm::vec2 MapView::to_pixel(glm::vec2 land) const {
    return frame / 2.F + (land - centre) / glm::vec2(nodes_per_pixel, -nodes_per_pixel);
}

void MapView::drag(glm::vec2 pixels) {
    centre = glm::clamp(to_land(frame / 2.F - pixels), -kWorldNodes / 2, kWorldNodes / 2);
}

void MapView::zoom(float factor, glm::vec2 pixel) {
    const glm::vec2 land = to_land(pixel);
    const float most = 1.1F * kWorldNodes / std::min(frame.x, frame.y);
    nodes_per_pixel = std::clamp(nodes_per_pixel / factor, kFewestNodesPerPixel, most);
    drag(pixel - to_pixel(land));
}

void WorldMap::steer(const Events& events) {
    if (dragged_from_) view_.drag(events.pointer - *dragged_from_);
    dragged_from_ = events.left.held ? std::optional(events.pointer) : std::nullopt;
    if (events.wheel != 0) view_.zoom(std::pow(kZoomPerNotch, events.wheel), events.pointer);

    const auto typed = [&](char letter) { return std::ranges::count(events.typed, letter); };
    view_.zoom(std::pow(kZoomPerNotch, typed('+') + typed('=') - typed('-')), view_.frame / 2.F);
    view_.drag(glm::vec2(events.has(Key::left) - events.has(Key::right),
                         events.has(Key::up) - events.has(Key::down)) *
               view_.frame.y * kShareOfFramePerKey);
    recentre_ |= events.has(Key::space) || events.has(Key::home);
}

void WorldMap::show(Screen& screen, const MapScene& scene, std::string_view own_key) {
    if (!open_) return;
    Canvas canvas = screen.canvas();
    Events& events = screen.events();
    view_.frame = canvas.frame().size();
    if (!std::exchange(zoom_chosen_, true))
        view_.nodes_per_pixel =
            std::min(2 * scene.reach, scene.has_horizon ? kHorizonNodes : kExploredNodes) /
            view_.frame.y;
    steer(events);
    if (std::exchange(recentre_, false)) view_.centre = scene.player();
    const auto same_letter = [](uint8_t a, uint8_t b) {
        return std::tolower(a) == std::tolower(b);
    };
    // A key that only repeats has no scancode.
    if (std::erase(events.keys, Key::escape) > 0 ||
        (events.scancode != 0 && !own_key.empty() &&
         std::ranges::equal(events.pressed, own_key, same_letter))) {
        close();
    }

    canvas.fill(canvas.frame(), kUnknownLand);
    const MapSheet detail = scene.sheet(MapKind::world, view_.land(), view_.nodes_per_pixel);
    // It shows where a drag has outrun the detailed sheet.
    const MapSheet overview =
        scene.sheet(MapKind::overview, Rect{scene.player(), scene.player()}.grown(scene.reach),
                    2 * scene.reach / kOverviewPixels);
    const bool covered =
        detail.land.contains(view_.land().min) && detail.land.contains(view_.land().max);
    for (const MapSheet& sheet : {covered ? MapSheet{} : overview, detail}) {
        canvas.picture(sheet.picture, {view_.to_pixel({sheet.land.min.x, sheet.land.max.y}),
                                       view_.to_pixel({sheet.land.max.x, sheet.land.min.y})});
    }
    if (scene.tells_position) draw_grid(screen);

    const float unit = screen.scale();
    draw_markers(screen, scene);
    // Off the frame, the player waits at its edge.
    const glm::vec2 player = glm::clamp(view_.to_pixel(scene.player()), glm::vec2(0), view_.frame);
    const float pulse = (10 + 14 * static_cast<float>(std::fmod(screen.now() / 1.6, 1))) * unit;
    const auto fading = static_cast<uint8_t>(220 * (24 - pulse / unit) / 14);
    canvas.outline(Rect{player, player}.grown(pulse), {255, 255, 255, fading}, 2 * unit, pulse);
    draw_arrow(canvas, player, 10 * unit, scene.yaw);
    draw_legend(screen, scene);
}

void WorldMap::draw_markers(Screen& screen, const MapScene& scene) const {
    Canvas canvas = screen.canvas();
    const float unit = screen.scale();
    for (const MapMarker& marker : scene.objects)
        draw_dot(canvas, view_.to_pixel(marker.at), 3 * unit, marker.colour);
    std::vector<Rect> names;
    for (const MapMarker& marker : scene.waypoints) {
        const glm::vec2 at = view_.to_pixel(marker.at);
        draw_dot(canvas, at, 4 * unit, marker.colour);
        const TextLayout name = lay_out(screen.fonts(), marker.name, {screen.font(14)});
        const Rect place = Rect::at(at + glm::vec2(-name.size.x / 2, 7 * unit), name.size);
        const auto overlaps = [&](Rect other) {
            return other.grown(name.size / 2.F).contains(place.centre());
        };
        if (std::ranges::any_of(names, overlaps)) continue;
        names.push_back(place);
        canvas.text(name, place.min);
    }
}

void WorldMap::draw_grid(Screen& screen) const {
    Canvas canvas = screen.canvas();
    const float unit = screen.scale(), spacing = round_length(110 * unit * view_.nodes_per_pixel);
    const Rect land = view_.land();
    for (const int axis : {0, 1}) {
        for (int line = std::ceil(land.min[axis] / spacing); line * spacing < land.max[axis];
             ++line) {
            glm::vec2 from(0), to = view_.frame;
            from[axis] = std::floor(view_.to_pixel(glm::vec2(line * spacing))[axis]);
            to[axis] = from[axis] + 1;
            canvas.fill({from, to}, {255, 255, 255, 26});
            canvas.text(fmt::format("{:.0f}", line * spacing), from + 4 * unit,
                        {screen.font(12), kFaintInk});
        }
    }
}

void WorldMap::draw_legend(Screen& screen, const MapScene& scene) const {
    Canvas canvas = screen.canvas();
    const float unit = screen.scale();
    const Rect bar{{0, view_.frame.y - 34 * unit}, view_.frame};
    canvas.fill(bar, kLegend);

    const float nodes = round_length(50 * unit * view_.nodes_per_pixel);
    const Rect ruler = Rect::at(glm::floor(glm::vec2(14 * unit, bar.centre().y - 2 * unit)),
                                {nodes / view_.nodes_per_pixel, 5 * unit});
    canvas.outline(ruler, theme::kInk);
    canvas.fill({ruler.min, {ruler.centre().x, ruler.max.y}}, theme::kInk);
    const Rect length =
        canvas.text(fmt::format("{:.0f} nodes", nodes), {ruler.max.x + 8 * unit, bar.centre().y},
                    {screen.font(14), theme::kInk}, {0, 0.5F});

    const TextLayout help =
        lay_out(screen.fonts(), "Drag to move     Wheel to zoom     Space finds you     Esc closes",
                {screen.font(14), kFaintInk});
    const glm::vec2 help_at(bar.max.x - 14 * unit - help.size.x, bar.centre().y - help.size.y / 2);
    if (help_at.x > length.max.x + 14 * unit) canvas.text(help, help_at);

    const glm::vec2 pointer = screen.events().pointer;
    const bool pointing = canvas.frame().contains(pointer) && !bar.contains(pointer);
    const glm::vec2 spot = pointing ? view_.to_land(pointer) : scene.player();
    std::string text = scene.tells_position ? coordinates(spot) : "";
    if (pointing)
        text += fmt::format("{}{:.0f} nodes away", text.empty() ? "" : "     ",
                            glm::distance(spot, scene.player()));
    if (text.empty()) return;
    const TextLayout place = lay_out(screen.fonts(), text, {screen.font(14), theme::kInk});
    const Rect box = Rect::at(
        glm::vec2(bar.max.x, bar.min.y) - place.size - glm::vec2(22, 16) * unit, place.size);
    canvas.fill(box.grown(glm::vec2(10, 6) * unit), kLegend, 5 * unit);
    canvas.text(place, box.min);
}

}  // namespace goanna::ui
