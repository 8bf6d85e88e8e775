#pragma once

#include <functional>
#include <glm/vec3.hpp>
#include <optional>

#include "ui/resources.h"
#include "ui/screen.h"

namespace goanna::ui {

enum class MapKind : uint8_t { surface, radar, world, overview };

/// A picture of the land from above, with north at the top.
struct MapSheet {
    media::Picture picture;
    /// X and Z.
    Rect land;
};

struct MapMarker {
    /// X and Z.
    glm::vec2 at;
    /// Above the player's feet.
    float height = 0;
    /// Translated.
    std::string name;
    Rgba colour;
};

/// What maps show, in one frame.
struct MapScene {
    Resources& resources;
    /// Asks for a sheet of some land, and gives the latest that is ready, which may have no image.
    std::function<MapSheet(MapKind, Rect land, float nodes_per_pixel)> sheet;
    glm::dvec3 feet{0};
    float yaw = 0;
    /// How far from the player land can be known.
    float reach = 0;
    /// Whether the server sends land that nobody has explored.
    bool has_horizon = false;
    bool tells_position = true;
    std::vector<MapMarker> objects, waypoints;

    glm::vec2 player() const { return {feet.x, feet.z}; }
};

/// Anticlockwise, on the screen.
glm::vec2 turned(glm::vec2 offset, float degrees);
void draw_turned(Canvas& canvas, const ImagePtr& image, Rect rect, float degrees);
/// Points up, turned anticlockwise.
void draw_arrow(Canvas& canvas, glm::vec2 at, float radius, float degrees);
void draw_dot(Canvas& canvas, glm::vec2 at, float radius, Rgba colour);

}  // namespace goanna::ui
