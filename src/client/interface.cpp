#include "client/interface.h"

#include "client/forms.h"
#include "client/game_items.h"
#include "client/game_resources.h"
#include "client/heads_up.h"
#include "client/offer.h"
#include "ui/screen.h"

namespace goanna::client {

struct Interface::Parts {
    VisitParts visit;
    GameResources resources{visit.assets, visit.sounds};

    // Inventories.
    GameItems items{visit, resources};

    // HUD, chat and maps.
    HeadsUp heads_up{visit, resources, items};

    // Forms.
    Forms forms{visit, resources, items};
};

Interface::Interface(const VisitParts& visit) : parts_(new Parts{visit}) {}

Interface::~Interface() = default;

void Interface::receive(const net::ServerMessage& message) {
    std::visit(
        [&](const auto& content) {
            offer(parts_->items, content);
            offer(parts_->forms, content);
        },
        message);
    parts_->heads_up.receive(message);
}

void Interface::enter(const WorldParts& world) {
    parts_->items.enter(world);
    parts_->heads_up.enter(world);
    parts_->forms.enter(world);
}

void Interface::show(ui::Screen& screen, const Controls& controls, const render::Camera& camera) {
    if (parts_->visit.hides_interface) return;
    parts_->forms.offer_link(parts_->heads_up.show(screen, camera, parts_->forms.is_open()));
    parts_->forms.show(screen, controls);
}

bool Interface::has_focus() const {
    return parts_->heads_up.has_focus() || parts_->forms.is_open();
}

HeadsUp& Interface::heads_up() const {
    return parts_->heads_up;
}

void Interface::respawn() {
    parts_->forms.respawn();
}

}  // namespace goanna::client
