#include "client/heads_up.h"

#include <glm/mat3x3.hpp>

#include "client/live_map.h"
#include "client/map_sources.h"
#include "client/object_scene.h"
#include "client/offer.h"
#include "client/player.h"
#include "client/player_items.h"
#include "client/server_fonts.h"
#include "ui/hud/chat.h"
#include "ui/hud/hud.h"
#include "ui/hud/world_map.h"
#include "ui/items.h"
#include "world/pointing.h"

namespace goanna::client {
namespace {

using Flag = net::HudFlags::Flag;

std::optional<glm::vec2> project(const render::Camera& camera, glm::dvec3 position) {
    const glm::vec3 place = glm::vec3(position + double{far::kGridOffset} - camera.eye) *
                            glm::mat3(camera.right(), camera.up(), camera.forward());
    if (!(place.z >= render::kNearPlane)) return std::nullopt;
    return glm::vec2(camera.size) / 2.F + glm::vec2(place.x, -place.y) * (camera.focal() / place.z);
}

}  // namespace

struct HeadsUp::State {
    std::string switch_minimap(bool shape);
    std::string infotext() const;
    void draw_hud(ui::Screen& screen, const render::Camera& camera, const ui::MapScene& map_scene);

    /// The keys turn these from what the setting says.
    bool hud_shown() const { return visit.settings.get_bool("show_hud") != hud_toggled; }
    bool chat_shown() const { return visit.settings.get_bool("show_hud") != chat_toggled; }
    bool allows_world_map() const {
        return hud.allows(Flag::kMinimap) && hud.has_minimap() && minimap.has_surface_mode();
    }

    VisitParts visit;
    ui::Resources& resources;
    ui::Items& items;
    std::optional<WorldParts> world;
    std::optional<MapSources> maps;
    ServerFonts fonts;

    ui::HudState hud;
    ui::Minimap minimap;
    ui::WorldMap world_map;
    ui::Chat chat;
    bool hud_toggled = false, chat_toggled = false;
    std::optional<world::Pointed> aim;
    float chat_top = 0;
    int wield_index = 0;
    std::optional<double> wielded_at;
};

std::string HeadsUp::State::switch_minimap(bool shape) {
    if (!hud.has_minimap()) return "The game does not allow the minimap now";
    return shape ? minimap.next_shape() : resources.translate(minimap.next_mode());
}

std::string HeadsUp::State::infotext() const {
    if (aim->kind == world::Pointed::Kind::node)
        return resources.translate(world->map.metadata().field(aim->under, "infotext"));
    const world::Object* object = aim->kind == world::Pointed::Kind::object
                                      ? visit.objects.objects().find(aim->object)
                                      : nullptr;
    return object ? resources.translate(object->properties.infotext) : "";
}

void HeadsUp::State::draw_hud(ui::Screen& screen, const render::Camera& camera,
                              const ui::MapScene& map_scene) {
    if (std::exchange(wield_index, visit.items.wield_index()) != visit.items.wield_index())
        wielded_at = screen.now();
    if (aim && hud_shown() && hud.allows(Flag::kCrosshair)) {
        const bool on_object = aim->kind == world::Pointed::Kind::object;
        ui::draw_crosshair(
            screen, resources.game_image(on_object ? "object_crosshair.png" : "crosshair.png"),
            on_object);
    }
    ui::draw_hud(hud, {.screen = screen,
                       .resources = resources,
                       .items = items,
                       .map = map_scene,
                       .minimap = minimap,
                       .project = [&](glm::dvec3 position) { return project(camera, position); },
                       .hotbar_length = visit.items.hotbar_length(),
                       .wield_index = wield_index,
                       .wielded_at = wielded_at,
                       .hidden = !hud_shown()});
}

HeadsUp::HeadsUp(const VisitParts& visit, ui::Resources& resources, ui::Items& items)
    : state_(new State{visit, resources, items}) {}

HeadsUp::~HeadsUp() = default;

void HeadsUp::receive(const net::ServerMessage& message) {
    if (const auto* joined = std::get_if<net::Joined>(&message))
        state_->hud.set_protocol(joined->protocol);
    if (const auto* chat = std::get_if<net::Chat>(&message))
        state_->chat.add(chat->type == net::Chat::Type::normal ? chat->sender : "", chat->text);
    std::visit(
        [&](const auto& content) {
            offer(state_->hud, content);
            offer(state_->minimap, content);
            offer(state_->chat, content);
        },
        message);
}

void HeadsUp::enter(const WorldParts& world) {
    state_->world.emplace(world);
    state_->maps.emplace(state_->visit, world.terrain);
}

std::string HeadsUp::update(const Controls& controls, const world::Pointed* aim) {
    State& state = *state_;
    if (state.visit.hides_interface) return {};
    state.aim = aim ? std::optional(*aim) : std::nullopt;
    state.minimap.allow_radar(state.hud.allows(Flag::kRadar));
    state.minimap.prefer_round(state.visit.settings.get_bool("minimap_shape_round"));
    state.hud_toggled ^= controls.toggle_hud;
    state.chat_toggled ^= controls.toggle_chat;

    if (controls.open_chat) state.chat.open(ui::Chat::Opening::message);
    if (controls.open_command) state.chat.open(ui::Chat::Opening::command);
    if (controls.open_console) state.chat.open(ui::Chat::Opening::console);
    if (controls.open_map) state.world_map.open();
    if (state.world_map.is_open() && !state.allows_world_map()) {
        state.world_map.close();
        return "The game does not allow the map now";
    }
    if (controls.toggle_hud) return state.hud_shown() ? "HUD shown" : "HUD hidden";
    if (controls.toggle_chat && !state.hud.allows(Flag::kChat))
        return "The game has hidden the chat";
    if (controls.toggle_chat) return state.chat_shown() ? "Chat shown" : "Chat hidden";
    return controls.next_minimap && state.hud_shown() ? state.switch_minimap(controls.sneak) : "";
}

void HeadsUp::leave_room_at_top(float pixels) {
    state_->chat_top = pixels;
}

std::string HeadsUp::show(ui::Screen& screen, const render::Camera& camera, bool covering) {
    State& state = *state_;
    const Settings& settings = state.visit.settings;
    const float chat_top = std::exchange(state.chat_top, 0);
    state.fonts.update(state.visit.assets, screen.fonts());
    if (covering) {
        state.chat.close();
        state.world_map.close();
    }
    ui::MapScene map_scene = state.maps->scene(state.resources, state.hud, screen.now());
    map_scene.yaw = camera.yaw;
    map_scene.tells_position = tells_position();
    if (state.world_map.is_open()) {
        state.world_map.show(screen, map_scene, settings.get_string("keymap_world_map"));
        return {};
    }

    state.draw_hud(screen, camera, map_scene);
    if (state.aim && state.hud_shown() && !covering && !state.chat.is_open())
        ui::draw_infotext(screen, state.infotext());
    if (state.chat.is_open()) {
        auto [line, link] = state.chat.show_console(screen, state.resources);
        if (!line.empty()) state.visit.session.send(net::ChatSend{std::move(line)});
        return link;
    }
    if (state.chat_shown() && state.hud.allows(Flag::kChat)) {
        state.chat.draw_recent(screen, state.resources, settings.get_int("recent_chat_messages"),
                               chat_top);
    }
    return {};
}

bool HeadsUp::has_focus() const {
    return state_->chat.is_open() || state_->world_map.is_open();
}

bool HeadsUp::is_shown() const {
    return state_->hud_shown();
}

bool HeadsUp::shows_hand() const {
    return is_shown() && state_->hud.allows(Flag::kWieldedItem);
}

bool HeadsUp::tells_position() const {
    return state_->hud.allows(Flag::kBasicDebug) || state_->visit.player.may("debug");
}

}  // namespace goanna::client
