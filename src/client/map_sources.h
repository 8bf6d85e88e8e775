#pragma once

#include "client/interface_parts.h"
#include "far/chart_keeper.h"
#include "ui/hud/hud_state.h"
#include "ui/hud/map_scene.h"

namespace goanna::client {

/// On a map. The rest are left out.
constexpr size_t kMaxMapMarkers = 256, kMaxMarkerNameBytes = 256;

/// Supplies the minimap and the world map with the land, the player and the markers.
class MapSources {
public:
    MapSources(const VisitParts& visit, far::Terrain& terrain);

    /// Once a frame. A map that the last one was not asked for is no longer kept up to date.
    ui::MapScene scene(ui::Resources& resources, const ui::HudState& hud, double now);

private:
    static constexpr size_t kKinds = 4;

    ui::MapSheet sheet(ui::MapKind kind, ui::Rect land, float nodes_per_pixel, double now);

    VisitParts visit_;
    far::Terrain& terrain_;
    /// By ui::MapKind.
    std::vector<far::ChartKeeper> keepers_;
    std::array<bool, kKinds> asked_{};
};

}  // namespace goanna::client
