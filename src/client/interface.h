#pragma once

#include <memory>

#include "client/controls.h"
#include "client/interface_parts.h"
#include "net/messages.h"

namespace goanna::render {
struct Camera;
}
namespace goanna::ui {
class Screen;
}

namespace goanna::client {

class HeadsUp;

/// Wires together what a game shows over its world: HUD, chat, maps, forms and inventories.
class Interface {
public:
    explicit Interface(const VisitParts& visit);
    ~Interface();

    void receive(const net::ServerMessage& message);
    void enter(const WorldParts& world);

    /// Acts on the frame's controls and on the screen's events, and draws.
    void show(ui::Screen& screen, const Controls& controls, const render::Camera& camera);
    /// Whether something is open that needs the pointer and the keyboard.
    bool has_focus() const;
    HeadsUp& heads_up() const;
    /// Answers the death screen, in a run with nobody at the keyboard.
    void respawn();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace goanna::client
