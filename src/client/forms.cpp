#include "client/forms.h"

#include <SDL.h>

#include "base/log.h"
#include "base/settings.h"
#include "client/interaction.h"
#include "ui/form/link_prompt.h"

namespace goanna::client {
namespace {

/// From Luanti 5.10 the server shows this one.
constexpr std::string_view kDeathFormName = "__builtin:death";
/// Older servers leave it to the client.
constexpr const char* kDeathForm =
    "formspec_version[3]size[6,3]no_prepend[]bgcolor[#180808d0;both;#500000a0]"
    "style_type[label;font=bold;font_size=28;halign=center;valign=center]"
    "label[0,0.3;6,1.2;You died]button_exit[1.5,1.7;3,0.8;respawn;Respawn]";
/// Someone who dies in a fight is still clicking.
constexpr double kShortestDeathSeconds = 0.5;

void open_in_browser(const std::string& address) {
    if (SDL_OpenURL(address.c_str()) != 0)
        log::warning("cannot open a browser: {}", SDL_GetError());
}

}  // namespace

struct Forms::State {
    struct Owner {
        enum class Kind : uint8_t { inventory, server, node, death };

        Kind kind = Kind::server;
        std::string name;
        Vec3i node;

        friend bool operator==(const Owner&, const Owner&) = default;
    };
    using enum Owner::Kind;

    void open(const Owner& wanted, std::string_view wanted_text);
    void close();
    void send(net::FormFields fields);
    /// Follows the player's keys and the changes that do not come as a form.
    void choose(const Controls& controls);
    void report_window(ui::Screen& screen, float gui_scaling);
    void show_form(ui::Screen& screen, float gui_scaling);
    void offer_link(std::string_view link) {
        if (!link.empty()) prompt.emplace(link, resources, items, open_in_browser);
    }

    VisitParts visit;
    ui::Resources& resources;
    ui::Items& items;
    std::optional<WorldParts> world;
    int protocol = 0;
    std::string inventory_text, prepend;
    net::WindowInfo reported;

    Owner owner;
    std::string text;
    std::optional<ui::form::Form> form;
    std::optional<ui::form::LinkPrompt> prompt;
    /// When the form was first shown.
    std::optional<double> shown_at;
};

void Forms::State::open(const Owner& wanted, std::string_view wanted_text) {
    if (wanted_text.empty()) return close();
    const bool continues = form && wanted == owner;
    if (continues && wanted_text == text) return;
    owner = wanted;
    text = wanted_text;
    ui::form::Source source{text, prepend, "current_player"};
    if (owner.kind == node) {
        source.context = fmt::format("nodemeta:{},{},{}", owner.node.x, owner.node.y, owner.node.z);
        source.metadata = [this](std::string_view key) {
            return std::string(world->map.metadata().field(owner.node, key));
        };
    }
    if (!form) form.emplace(resources, items);
    if (!continues) {
        items.let_go();
        shown_at.reset();
    }
    form->set(std::move(source), continues);
}

void Forms::State::close() {
    if (form) items.let_go();
    form.reset();
}

void Forms::State::send(net::FormFields fields) {
    if (owner.kind == node)
        return visit.session.send(net::NodeFields{owner.node, std::move(fields)});
    if (owner.kind != death)
        return visit.session.send(net::InventoryFields{owner.name, std::move(fields)});
    if (std::ranges::count(fields, "quit", &net::FormFields::value_type::first) != 0)
        visit.player.respawn();
}

void Forms::State::choose(const Controls& controls) {
    const world::NodeMetadata& metadata = world->map.metadata();
    if (const std::optional<Vec3i> place = world->interaction.take_form_request())
        open({.kind = node, .node = *place}, metadata.field(*place, "formspec"));
    if (!form && controls.open_inventory && !visit.player.dead()) open({inventory}, inventory_text);
    if (!form && visit.player.awaits_respawn()) open({death}, kDeathForm);
    if (form && owner.kind == node) open(owner, metadata.field(owner.node, "formspec"));
    if (form && owner.kind == death && !visit.player.awaits_respawn()) close();
}

void Forms::State::report_window(ui::Screen& screen, float gui_scaling) {
    const glm::vec2 size = screen.canvas().frame().size();
    const glm::vec2 slots = size / ui::form::preferred_slot({size, screen.scale(), gui_scaling});
    const net::WindowInfo now{static_cast<int>(size.x),
                              static_cast<int>(size.y),
                              screen.scale(),
                              screen.scale(),
                              slots.x,
                              slots.y};
    if (protocol >= net::WindowInfo::kFirstProtocol && std::exchange(reported, now) != now)
        visit.session.send(now);
}

void Forms::State::show_form(ui::Screen& screen, float gui_scaling) {
    ui::Events& events = screen.events();
    shown_at = shown_at.value_or(screen.now());
    const bool of_death = owner.kind == death || owner.name == kDeathFormName;
    if (of_death && screen.now() < *shown_at + kShortestDeathSeconds)
        events = {.pointer = events.pointer};
    const int close_key =
        SDL_GetScancodeFromName(visit.settings.get_string("keymap_inventory").c_str());
    const ui::Events kept = prompt ? std::exchange(events, {}) : ui::Events{};
    ui::form::Form::Outcome outcome =
        form->show(screen, gui_scaling, close_key != 0 && events.scancode == close_key);
    if (prompt) events = kept;
    if (outcome.fields) send(std::move(*outcome.fields));
    if (outcome.closed) close();
    offer_link(outcome.link);
}

Forms::Forms(const VisitParts& visit, ui::Resources& resources, ui::Items& items)
    : state_(new State{visit, resources, items}) {}

Forms::~Forms() = default;

void Forms::receive(const net::Joined& message) {
    state_->protocol = message.protocol;
}

void Forms::receive(const net::ShowFormspec& message) {
    State& state = *state_;
    if (!message.text.empty()) {
        // One with no name stands in for the inventory.
        state.open({message.name.empty() ? State::inventory : State::server, message.name},
                   message.text);
    } else if (message.name.empty() || message.name == state.owner.name) {
        state.close();
    }
}

void Forms::receive(const net::InventoryFormspec& message) {
    State& state = *state_;
    state.inventory_text = message.text;
    if (state.form && state.owner.kind == State::inventory) state.open(state.owner, message.text);
}

void Forms::receive(const net::FormspecPrepend& message) {
    state_->prepend = message.text;
}

void Forms::receive(const net::DeathScreen& /*message*/) {
    state_->open({State::death}, kDeathForm);
}

void Forms::enter(const WorldParts& world) {
    state_->world.emplace(world);
}

void Forms::offer_link(std::string_view link) {
    state_->offer_link(link);
}

void Forms::show(ui::Screen& screen, const Controls& controls) {
    State& state = *state_;
    const float gui_scaling = state.visit.settings.get_float("gui_scaling");
    state.report_window(screen, gui_scaling);
    state.choose(controls);
    if (state.form) state.show_form(screen, gui_scaling);
    if (state.prompt && !state.prompt->show(screen, gui_scaling)) state.prompt.reset();
}

bool Forms::is_open() const {
    return state_->form || state_->prompt;
}

void Forms::respawn() {
    State& state = *state_;
    state.visit.player.respawn();
    // A game may show a death screen of its own, and closing any form brings that back.
    if (!state.form || (!state.visit.player.dead() && state.owner.name != kDeathFormName)) return;
    state.send({{"quit", "true"}});
    state.close();
}

}  // namespace goanna::client
