#pragma once

#include "net/interface_messages.h"
#include "ui/hud/map_mask.h"
#include "ui/hud/map_scene.h"

namespace goanna::ui {

/// Nodes across. A mode that asks for more gets this.
constexpr int kMaxRadarNodes = 512;

/// The small map of the HUD, and the modes that the player steps through.
class Minimap {
public:
    using Mode = net::MinimapModes::Mode;

    Minimap();

    void receive(const net::MinimapModes& message);
    /// The shape until next_shape().
    void prefer_round(bool round) { round_ = round != shape_switched_; }
    /// A radar that is showing goes off when it is forbidden.
    void allow_radar(bool allowed);

    // These return what to tell the player.
    std::string next_mode();
    std::string next_shape();

    const Mode& mode() const { return modes_[selected_]; }
    /// Whether the game lets it show the real land.
    bool has_surface_mode() const;

    void draw(Screen& screen, const MapScene& scene, Rect rect) const;

private:
    MapSheet sheet(const MapScene& scene, float pixels) const;
    float nodes_across() const { return static_cast<float>(mode().size) * mode().scale; }
    void follow_mask(Resources& resources) const;
    void draw_land(Canvas canvas, const MapScene& scene, Rect rect) const;
    void draw_objects(Screen& screen, const MapScene& scene, Rect rect) const;
    void draw_frame(Screen& screen, const MapScene& scene, Rect rect) const;

    /// Never empty.
    std::vector<Mode> modes_;
    size_t selected_ = 0;
    bool round_ = true, shape_switched_ = false, radar_allowed_ = true;
    /// The game's own, for the present shape.
    mutable std::optional<MapMask> mask_;
};

}  // namespace goanna::ui
