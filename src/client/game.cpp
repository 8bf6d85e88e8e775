#include "client/game.h"

#include <glm/trigonometric.hpp>

#include "base/error.h"
#include "base/log.h"
#include "client/clock.h"
#include "client/debug_text.h"
#include "client/heads_up.h"
#include "client/offer.h"
#include "client/terrain_setup.h"
#include "media/disk_cache.h"

namespace goanna::client {
namespace {

constexpr double kLongestStepSeconds = 0.25;
/// A busy server may take this long to generate its first block.
constexpr double kFirstBlockSeconds = 15;
/// The mod goanna_local listens on it.
constexpr const char* kPauseChannel = "goanna_local:pause";

template <typename... Handlers>
struct Overloaded : Handlers... {
    using Handlers::operator()...;
};
template <typename... Handlers>
Overloaded(Handlers...) -> Overloaded<Handlers...>;

int worker_count(const Settings& settings) {
    const int chosen = settings.get_int("worker_threads");
    return chosen > 0 ? chosen : std::clamp<int>(std::thread::hardware_concurrency() - 1, 2, 8);
}

net::SessionOptions session_options(const Game::Setup& setup) {
    net::SessionOptions options = setup.destination.session;
    options.language = media::language_code(setup.settings.get_string("language"));
    return options;
}

media::MediaSources media_sources(const Game::Setup& setup) {
    const net::SessionOptions& server = setup.destination.session;
    const std::string host =
        server.host.find(':') == std::string::npos ? server.host : "[" + server.host + "]";
    return {
        .cache = std::make_shared<media::DiskCache>(setup.cache_folder / "media"),
        .web = {.referrer = fmt::format("minetest://{}:{}", host, server.port), .indexed = true},
        .stock_folder = setup.builtin_folder / "textures"};
}

}  // namespace

Game::Game(Setup setup, render::Renderer& renderer)
    : setup_(std::move(setup)),
      renderer_(renderer),
      viewing_range_(setup_.settings.get_int("viewing_range")),
      session_(session_options(setup_)),
      workers_(std::in_place, worker_count(setup_.settings)),
      loader_(std::in_place, session_, media_sources(setup_),
              setup_.settings.get_bool("enable_remote_media_server"), look_options(setup_.settings),
              *workers_),
      player_(session_, setup_.settings, setup_.destination.start_flying),
      weather_(setup_.settings, assets_),
      script_(setup_.view) {
    scene_.tint_layers = setup_.settings.get_bool("tint_layers");
}

Game::~Game() {
    workers_.reset();
    if (terrain_) terrain_->flush();
    disk_.drain();
}

void Game::update(const Controls& input, glm::ivec2 frame_size, double now) {
    const double passed = std::min(now - std::exchange(last_update_, now), kLongestStepSeconds);
    const double seconds = paused_ ? 0 : passed;
    FrameBudget budget(thread_cpu_seconds(), passed, !script_.has_settled());
    receive_messages(budget);
    if (const auto failure = session_.failure()) throw Error("{}", *failure);
    script_.check_deadline(now, waiting_for());
    assets_.update();
    if (loader_) {
        if (const std::optional<Content> content = loader_->poll()) enter(*content, frame_size);
    }
    if (!terrain_ || !player_.in_world()) return;

    if (!report_.entered_at) report_.entered_at = now;
    follow_settings();
    const Controls controls = interaction_->read_tap(input);
    pushed_media_.update(now);
    if (const auto atlas = pushed_media_.take_atlas()) renderer_.set_atlas(*atlas);
    weather_.advance(seconds);
    object_scene_.step(seconds);
    move_player(controls, seconds, now);
    interact(controls, seconds);
    update_hud(controls);
    compose_scene(controls, frame_size, now);
    show_objects(controls, seconds, now);
    add_effects(seconds);
    map_->update(player_.pose().eye, viewing_range_);
    if (!script_.in_place() && !curtain_.has_greeted()) return;
    send_position(now);
    if (!curtain_.has_greeted()) terrain_->greet();
    const bool edited = now < map_->last_edit() + FrameBudget::kEditHurrySeconds;
    update_terrain(now, budget.upload_deadline(thread_cpu_seconds(), edited));
}

void Game::set_paused(bool paused) {
    if (!setup_.destination.own_server || std::exchange(paused_, paused) == paused) return;
    if (paused) session_.send(net::ModChannelJoin{kPauseChannel});
    session_.send(net::ModChannelSend{kPauseChannel, paused ? "pause" : "resume"});
    if (!paused) session_.send(net::ModChannelLeave{kPauseChannel});
}

void Game::follow_settings() {
    const Settings& settings = setup_.settings;
    if (std::exchange(settings_revision_, settings.revision()) == settings.revision()) return;
    viewing_range_ = settings.get_int("viewing_range");
    terrain_->set_detail(terrain_options(settings, setup_.cache_folder).detail);
}

void Game::receive_messages(FrameBudget& budget) {
    for (double now = thread_cpu_seconds();
         budget.allows_message(now) && (!terrain_ || terrain_->has_room());) {
        std::optional<net::ServerMessage> message = session_.poll();
        if (!message) return;
        const bool is_land = std::holds_alternative<net::BlockData>(*message) ||
                             std::holds_alternative<net::ModChannelMessage>(*message);
        receive(std::move(*message));
        const double before = std::exchange(now, thread_cpu_seconds());
        if (!is_land) budget.excuse(now - before);
    }
}

void Game::receive(net::ServerMessage&& message) {
    // Its speed of 0 would outlast the pause by seconds.
    if (paused_ && std::holds_alternative<net::TimeOfDay>(message)) return;
    interface_.receive(message);
    std::visit(Overloaded{[&](net::Joined& joined) {
                              joined_ = joined;
                              report_.protocol = joined.protocol;
                          },
                          [&](net::ModChannelMessage& heard) {
                              if (!terrain_) return;
                              if (!report_.options_at && heard.sender.empty() &&
                                  heard.channel == far::kChannel &&
                                  far::Grant::is_options(heard.message)) {
                                  report_.options_at = seconds_now();
                              }
                              terrain_->receive(heard.channel, heard.sender,
                                                std::move(heard.message));
                          },
                          [&](net::Privileges& privileges) {
                              player_.receive(privileges);
                              if (terrain_) terrain_->set_privileges(privileges.names);
                          },
                          [&](net::Chat& chat) {
                              log::info("chat: {}", chat.text);
                              script_.receive(chat);
                          },
                          [&](auto& other) {
                              offer(loader_, other);
                              offer(pushed_media_, other);
                              offer(map_, other);
                              offer(object_scene_, other);
                              offer(player_, other);
                              offer(camera_, other);
                              offer(items_, other);
                              offer(weather_, other);
                              offer(vision_, other);
                              offer(particles_, other);
                              offer(sounds_, other);
                              offer(script_, other);
                              offer(curtain_, other);
                          }},
               message);
}

void Game::enter(const Content& content, glm::ivec2 frame_size) {
    assets_.set_library(content.library);
    assets_.set_translations(content.translations);
    pushed_media_.start(loader_->sources(), content.materials.appearances);
    loader_.reset();
    materials_ = content.materials;
    renderer_.set_atlas(content.atlas);
    renderer_.warm_up(frame_size);

    far::TerrainOptions options = terrain_options(setup_.settings, setup_.cache_folder);
    options.player = setup_.destination.session.name;
    options.materials = materials_;
    options.server = setup_.destination.cache_key;
    options.map_seed = joined_->map_seed;
    options.send = [this](const far::Outgoing& message) { session_.send(to_message(message)); };
    terrain_.emplace(std::move(options), *workers_, disk_);
    map_.emplace(session_, *terrain_, *materials_.defs);
    items_.set_defs(content.items);
    interaction_.emplace(
        Interaction::Parts{session_, *map_, environs(), player_, camera_, items_, events_});
    selection_.emplace(map_->map(), materials_, assets_);
    object_scene_.enter(map_->map(), *materials_.defs, items_.defs(), *materials_.appearances);
    interface_.enter({materials_, *terrain_, *map_, *interaction_});
    session_.send(net::ClientReady{});
}

void Game::move_player(const Controls& controls, float seconds, double now) {
    const bool has_begun = map_->map().size() > 0 || now > *report_.entered_at + kFirstBlockSeconds;
    const bool quiet = has_begun && report_.terrain.settled && !renderer_.fading() &&
                       !assets_.busy() && !object_scene_.incomplete();
    script_.update(player_, session_, quiet ? std::optional(map_->last_new_block()) : std::nullopt,
                   now);
    events_.clear();
    notice_ = player_.switch_modes(controls);
    if (script_.drives()) {
        interface_.respawn();
        camera_.hold(player_, environs());
    } else {
        const bool asks = player_.flight_needs_land() && report_.terrain.reach > viewing_range_;
        player_.set_far_ground(asks ? renderer_.land_top(player_.base()) : std::nullopt);
        player_.steer(controls, seconds, environs(), events_);
    }
}

void Game::interact(const Controls& controls, float seconds) {
    if (script_.drives()) return;
    camera_.update(controls, seconds, player_, environs(), events_);
    items_.update(player_.dead() ? Controls{} : controls, session_);
    interaction_->update(controls, seconds);
}

void Game::update_hud(const Controls& controls) {
    const bool aims =
        !script_.drives() && !player_.dead() && camera_.mode() != PlayerCamera::Mode::in_front;
    const std::string notice =
        interface_.heads_up().update(controls, aims ? &interaction_->pointed() : nullptr);
    if (!notice.empty()) notice_ = notice;
}

void Game::compose_scene(const Controls& controls, glm::ivec2 frame_size, double now) {
    const Pose pose = camera_.pose();
    scene_.camera = {pose.eye + double{far::kGridOffset},
                     pose.yaw,
                     pose.pitch,
                     camera_.fov(),
                     frame_size,
                     camera_.roll()};
    scene_.batches.clear();
    selection_->draw(*interaction_, scene_.camera, scene_.batches);
    scene_.time = now;
    scene_.tint_layers ^= controls.toggle_layers;
}

void Game::add_effects(float seconds) {
    const render::Camera& camera = scene_.camera;
    const world::Map& map = map_->map();
    sounds_.update(camera, objects_, events_, session_);
    particles_.update(seconds, camera, map, *materials_.defs, objects_, events_);
    particles_.draw(camera, map, materials_, scene_.batches);
    vision_.update(seconds, camera, map, materials_, events_);

    const int far_reach = report_.terrain.reach - far::kGrantMargin;
    scene_.atmosphere =
        weather_.atmosphere({.reach = static_cast<float>(std::max(far_reach, viewing_range_)),
                             .has_far_terrain = far_reach > viewing_range_,
                             .liquid = vision_.liquid(),
                             .indoors = vision_.indoors(),
                             .lamp_light = vision_.lamp_light(),
                             .eye_height = static_cast<float>(camera.eye.y)});
    scene_.atmosphere.finish = vision_.finish(scene_.atmosphere);
    if (camera_.blinded()) scene_.atmosphere.finish.veil = {0, 0, 0, 1};
}

void Game::show_objects(const Controls& controls, float seconds, double now) {
    const bool walking = controls.forward != controls.backward || controls.left != controls.right;
    const float pace = controls.sneak ? 0.5F : controls.aux1 && player_.may("fast") ? 1.5F : 1;
    object_scene_.follow(
        {.feet = player_.body().shown_feet(),
         .velocity = player_.velocity(),
         .yaw = player_.pose().yaw,
         .first_person = camera_.at_head(),
         .shows_hand = camera_.mode() == PlayerCamera::Mode::first_person && !setup_.view.camera &&
                       !player_.dead() && interface_.heads_up().shows_hand(),
         .gait = player_.gait(),
         .readiness = interaction_->readiness(),
         .walking_pace = walking && !player_.dead() ? pace : 0,
         .working = (controls.dig || controls.place) && !player_.dead()},
        items_.wielded(), events_, seconds);
    object_scene_.draw(scene_.camera, renderer_.shadow_view(scene_), now, scene_.batches);
}

void Game::send_position(double now) {
    if (!script_.in_place()) return;
    const render::Camera& camera = scene_.camera;
    const float half_width = std::max(camera.size.x, camera.size.y) / 2.F;
    // Generating blocks would take the server's cores from the horizon.
    const int range = curtain_.awaits_horizon() ? kBlockSize : viewing_range_;
    player_.set_view(glm::degrees(2 * std::atan(half_width / camera.focal())), range,
                     camera_.mode() == PlayerCamera::Mode::in_front);
    player_.report(now, joined_->position_interval_s);
}

void Game::update_terrain(double now, double deadline) {
    const render::Camera& camera = scene_.camera;
    far::View view = far::View::through_lens(camera.size.x, camera.size.y, camera.vertical_fov);
    view.eye = camera.eye;
    view.direction = camera.forward();
    view.velocity = player_.velocity();
    terrain_->update(view, scene_.atmosphere.to_light, now);

    if (const auto shade = terrain_->take_shade()) renderer_.set_shade(*shade);
    const auto shown =
        terrain_->publish(renderer_.stage(), [&] { return thread_cpu_seconds() < deadline; });
    report_.terrain = terrain_->status();
    const render::LandCounts counts = renderer_.counts();
    curtain_.update(report_.terrain, counts.blocks + counts.patches > 0,
                    shown && shown->has_horizon, now);
    if (shown && !script_.has_settled()) report_.being_drawn = shown;
}

std::optional<ui::Progress> Game::loading() const {
    if (curtain_.is_up()) return std::nullopt;
    if (!joined_) return ui::Progress{"Connecting"};
    return loader_ ? loader_->progress() : ui::Progress{"Entering the world", 0.9F};
}

std::string Game::waiting_for() const {
    if (const auto progress = loading()) return progress->step;
    const far::TerrainStatus& status = report_.terrain;
    return fmt::format(
        "{} to request or load, {} meshing, {} uploading, the last new block {:.0f} s ago",
        status.pending_requests, status.meshing, status.uploading,
        last_update_ - map_->last_new_block());
}

std::vector<std::string> Game::describe() const {
    const bool tells = interface_.heads_up().tells_position();
    return debug_text(tells ? std::optional(player_.pose()) : std::nullopt, weather_.time_of_day(),
                      map_->map().size(), report_.terrain, renderer_.counts());
}

}  // namespace goanna::client
