#pragma once

#include "base/settings.h"
#include "base/worker_pool.h"
#include "client/assets.h"
#include "client/content_loader.h"
#include "client/curtain.h"
#include "client/frame_budget.h"
#include "client/interface.h"
#include "client/live_map.h"
#include "client/object_scene.h"
#include "client/particle_view.h"
#include "client/pushed_media.h"
#include "client/report.h"
#include "client/script.h"
#include "client/selection.h"
#include "client/sounds.h"
#include "client/vision.h"
#include "client/weather.h"
#include "render/renderer.h"

namespace goanna::client {

/// One visit to a server: hands its messages to the parts that they concern, and steps those parts.
class Game {
public:
    struct Setup {
        Destination destination;
        ViewOptions view;
        const Settings& settings;
        std::filesystem::path builtin_folder, cache_folder;
    };

    Game(Setup setup, render::Renderer& renderer);
    /// Saves what is unsaved, and leaves the server.
    ~Game();

    /// One frame's work, short of drawing. Throws Error when the visit has failed.
    void update(const Controls& input, glm::ivec2 frame_size, double now);

    /// On Goanna's own server, makes the world stand still or go on. Others cannot be asked.
    void set_paused(bool paused);

    /// Empty once there is a world to show.
    std::optional<ui::Progress> loading() const;
    const render::Scene& scene() const { return scene_; }
    const Script& script() const { return script_; }
    const Player& player() const { return player_; }
    /// What to tell the player of this frame's switch of mode, or nothing.
    const std::string& notice() const { return notice_; }
    const std::vector<ui::Nametag>& nametags() const { return object_scene_.nametags(); }
    net::Session& session() { return session_; }
    Interface& interface() { return interface_; }
    Report& report() { return report_; }
    /// For the debug panel.
    std::vector<std::string> describe() const;

private:
    void follow_settings();
    void receive_messages(FrameBudget& budget);
    void receive(net::ServerMessage&& message);
    void enter(const Content& content, glm::ivec2 frame_size);
    void move_player(const Controls& controls, float seconds, double now);
    void interact(const Controls& controls, float seconds);
    void update_hud(const Controls& controls);
    Environs environs() const { return {map_->map(), *materials_.defs, objects_}; }
    void compose_scene(const Controls& controls, glm::ivec2 frame_size, double now);
    void add_effects(float seconds);
    void show_objects(const Controls& controls, float seconds, double now);
    void send_position(double now);
    void update_terrain(double now, double deadline);
    std::string waiting_for() const;

    Setup setup_;
    render::Renderer& renderer_;
    int viewing_range_;
    unsigned settings_revision_ = setup_.settings.revision();
    net::Session session_;
    WorkerPool disk_{1};
    std::optional<WorkerPool> workers_;
    Assets assets_{*workers_};
    PushedMedia pushed_media_{session_, assets_, *workers_};

    std::optional<ContentLoader> loader_;
    far::Materials materials_;
    std::optional<far::Terrain> terrain_;
    std::optional<LiveMap> map_;
    world::Objects objects_{setup_.destination.session.name};
    ObjectScene object_scene_{objects_, assets_};
    Player player_;
    PlayerCamera camera_{setup_.settings, setup_.view.fov};
    PlayerItems items_;
    /// Of this frame.
    PlayerEvents events_;
    std::optional<Interaction> interaction_;
    std::optional<Selection> selection_;
    Weather weather_;
    Vision vision_{setup_.settings};
    ParticleView particles_{assets_};
    Sounds sounds_{setup_.settings, setup_.view.offscreen, assets_};
    Script script_;
    Interface interface_{{session_, setup_.settings, *workers_, assets_, sounds_, player_, items_,
                          object_scene_, setup_.destination.session.name,
                          setup_.view.camera && !setup_.settings.is_set("show_hud")}};

    std::optional<net::Joined> joined_;
    render::Scene scene_;
    Report report_;
    std::string notice_;
    Curtain curtain_;
    double last_update_ = 0;
    bool paused_ = false;
};

}  // namespace goanna::client
