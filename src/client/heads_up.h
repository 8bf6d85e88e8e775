#pragma once

#include <memory>
#include <optional>

#include "client/controls.h"
#include "client/interface_parts.h"
#include "net/messages.h"

namespace goanna::render {
struct Camera;
}
namespace goanna::ui {
class Items;
class Resources;
class Screen;
}  // namespace goanna::ui
namespace goanna::world {
struct Pointed;
}

namespace goanna::client {

/// Wires together the HUD, the chat and the maps, and acts on their keys.
class HeadsUp {
public:
    HeadsUp(const VisitParts& visit, ui::Resources& resources, ui::Items& items);
    ~HeadsUp();

    void receive(const net::ServerMessage& message);
    void enter(const WorldParts& world);

    /// Before each frame. `aim` is null where there is no crosshair. Returns what to tell the
    /// player of a key that they pressed, or nothing.
    std::string update(const Controls& controls, const world::Pointed* aim);
    /// Keeps the chat below something else, in the next show().
    void leave_room_at_top(float pixels);
    /// While a form is `covering` the world, the chat and the map close and no infotext shows.
    /// Returns the link that the player has clicked in the chat, or nothing.
    std::string show(ui::Screen& screen, const render::Camera& camera, bool covering);

    bool has_focus() const;
    /// False while the player has hidden the HUD.
    bool is_shown() const;
    bool shows_hand() const;
    /// Whether the game lets the player know where they are.
    bool tells_position() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace goanna::client
