#pragma once

#include "ui/hud/map_scene.h"

namespace goanna::ui {

/// Which land a frame shows, with north at the top.
struct MapView {
    /// X and Z.
    glm::vec2 centre{0};
    float nodes_per_pixel = 1;
    glm::vec2 frame{1};

    glm::vec2 to_land(glm::vec2 pixel) const;
    glm::vec2 to_pixel(glm::vec2 land) const;
    Rect land() const { return Rect::around(centre, frame * nodes_per_pixel); }
    /// The centre stays within the world.
    void drag(glm::vec2 pixels);
    /// The land at `pixel` stays there. It stops at large nodes, and at the whole world.
    void zoom(float factor, glm::vec2 pixel);
};

/// The map that fills the frame.
class WorldMap {
public:
    /// On the player, and at the last zoom.
    void open() { open_ = recentre_ = true; }
    void close() { open_ = false; }
    bool is_open() const { return open_; }

    /// Acts on the events and draws. The key named `own_key` closes it as Escape does.
    void show(Screen& screen, const MapScene& scene, std::string_view own_key);

private:
    void steer(const Events& events);
    void draw_markers(Screen& screen, const MapScene& scene) const;
    void draw_grid(Screen& screen) const;
    void draw_legend(Screen& screen, const MapScene& scene) const;

    MapView view_;
    std::optional<glm::vec2> dragged_from_;
    bool open_ = false, recentre_ = false, zoom_chosen_ = false;
};

}  // namespace goanna::ui
