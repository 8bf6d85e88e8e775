#include "client/map_sources.h"

#include "client/object_scene.h"
#include "client/player.h"
#include "ui/hud/hud_layout.h"

namespace goanna::client {
namespace {

/// Nodes above and below the player that a map takes in. Games keep other worlds beyond them.
constexpr int kRadarNodes = 16, kMinimapNodesAbove = 256, kWorldNodesAbove = 8192,
              kNodesBelow = 512;
/// The heights move in such steps, so that not every jump has a map drawn again.
constexpr int kHeightStep = 64;
constexpr Rgba kObjectMarker{235, 70, 60};

}  // namespace

MapSources::MapSources(const VisitParts& visit, far::Terrain& terrain)
    : visit_(visit), terrain_(terrain), keepers_(kKinds, {terrain, visit.workers}) {}

ui::MapScene MapSources::scene(ui::Resources& resources, const ui::HudState& hud, double now) {
    for (size_t kind = 0; kind < kKinds; ++kind) {
        if (!std::exchange(asked_[kind], false)) keepers_[kind].rest();
    }
    const far::TerrainStatus status = terrain_.status();
    ui::MapScene scene{.resources = resources,
                       .sheet =
                           [this, now](ui::MapKind kind, ui::Rect land, float nodes_per_pixel) {
                               return sheet(kind, land, nodes_per_pixel, now);
                           },
                       .feet = visit_.player.base(),
                       .reach = static_cast<float>(
                           std::max(status.reach, visit_.settings.get_int("viewing_range"))),
                       .has_horizon = status.tiles > 0};
    for (const auto& [id, object] : visit_.objects.objects().all()) {
        if (object.is_local || !object.properties.show_on_minimap ||
            scene.objects.size() == kMaxMapMarkers)
            continue;
        const glm::vec3 at = object.position;
        scene.objects.push_back(
            {{at.x, at.z}, at.y - static_cast<float>(scene.feet.y), "", kObjectMarker});
    }
    for (const net::HudElement* element : hud.elements()) {
        if (element->type != net::HudElement::Type::waypoint ||
            scene.waypoints.size() == kMaxMapMarkers)
            continue;
        scene.waypoints.push_back(
            {{element->world_position[0], element->world_position[2]},
             0,
             resources.translate(element->name.substr(0, kMaxMarkerNameBytes)),
             ui::HudLayout(*element, {0, 0}, 1).text_style().colour});
    }
    return scene;
}

ui::MapSheet MapSources::sheet(ui::MapKind kind, ui::Rect land, float nodes_per_pixel, double now) {
    const int feet = std::lround(visit_.player.base().y);
    const int level = floor_div(feet, kHeightStep) * kHeightStep;
    land = land.moved(glm::vec2(far::kGridOffset));
    far::ChartRequest request{
        .min = land.min,
        .max = land.max,
        .cell_nodes = nodes_per_pixel,
        .bottom = std::min(level, 0) - kNodesBelow,
        .top = level + (kind == ui::MapKind::surface ? kMinimapNodesAbove : kWorldNodesAbove),
        .radar = kind == ui::MapKind::radar,
        .fetches = kind == ui::MapKind::world};
    if (request.radar) {
        request.bottom = feet - kRadarNodes;
        request.top = feet + kRadarNodes - 1;
    }
    asked_[static_cast<size_t>(kind)] = true;
    const auto& [image, box] = keepers_[static_cast<size_t>(kind)].update(request, now);
    if (!image) return {};
    const ui::Rect shown{{box.min.x, box.min.z}, {box.max.x, box.max.z}};
    // Single nodes stay crisp when they are large.
    const bool crisp = shown.width() == image->width && nodes_per_pixel < 0.3F;
    return {{image, 0, !crisp}, shown.moved(glm::vec2(-far::kGridOffset))};
}

}  // namespace goanna::client
