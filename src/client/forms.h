#pragma once

#include <memory>

#include "client/controls.h"
#include "client/interface_parts.h"
#include "net/messages.h"

namespace goanna::ui {
class Items;
class Resources;
class Screen;
}  // namespace goanna::ui

namespace goanna::client {

/// Decides which form is open (the inventory, a node's, one that the server shows, or the death
/// screen), and sends the server what is done in it.
class Forms {
public:
    Forms(const VisitParts& visit, ui::Resources& resources, ui::Items& items);
    ~Forms();

    void receive(const net::Joined& message);
    void receive(const net::ShowFormspec& message);
    void receive(const net::InventoryFormspec& message);
    void receive(const net::FormspecPrepend& message);
    void receive(const net::DeathScreen& message);
    void enter(const WorldParts& world);

    /// Asks the player whether to open an untrusted address, unless it is empty.
    void offer_link(std::string_view link);
    void show(ui::Screen& screen, const Controls& controls);
    bool is_open() const;
    /// For a run with nobody at the keyboard: closes what a dead player is shown.
    void respawn();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace goanna::client
