#pragma once

#include "ui/hud/hud_state.h"
#include "ui/hud/minimap.h"

namespace goanna::ui {

class Items;

/// Longer text is cut off.
constexpr size_t kMaxInfotextBytes = 2048;
constexpr int kMaxInfotextLines = 8;
/// In one frame. Past either, further elements are not drawn.
constexpr size_t kMaxHudTextBytes = 1 << 18;
constexpr int kMaxHudVertices = 1 << 20;

/// What the HUD is drawn with and of, in one frame.
struct HudScene {
    Screen& screen;
    Resources& resources;
    Items& items;
    const MapScene& map;
    const Minimap& minimap;
    /// Where a point of the world shows, unless it is behind the eye.
    std::function<std::optional<glm::vec2>(glm::dvec3)> project;
    int hotbar_length = 0, wield_index = 0;
    /// When the player last chose a slot.
    std::optional<double> wielded_at;
    /// The player has hidden all that may be hidden.
    bool hidden = false;
};

void draw_hud(const HudState& state, const HudScene& scene);
/// A cross, turned when it is over an object, unless the game has an image for it.
void draw_crosshair(Screen& screen, const ImagePtr& image, bool on_object);
/// What the player points at says of itself.
void draw_infotext(Screen& screen, std::string_view text);

}  // namespace goanna::ui
