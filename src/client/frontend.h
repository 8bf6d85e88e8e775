#pragma once

#include "client/desktop.h"
#include "client/snapshots.h"
#include "render/renderer.h"
#include "ui/menu/pause_menu.h"

namespace goanna::client {

class Game;

/// The frame loop of one visit. Its renderer ends with it, so that the next visit starts clean.
class Frontend {
public:
    enum class Ending : uint8_t { files_written, left, reconnect };

    /// Throws Error.
    Frontend(Desktop& desktop, Folders folders, Destination& destination);

    /// Joins and plays. The destination learns of a changed password. Throws Error.
    Ending play();

private:
    bool entered() const { return !recent_frame_ms_.empty(); }
    void run(Game& game);
    void note_entry();
    void draw_loading(const ui::Progress& progress);
    void draw_world(Game& game, const Controls& controls);
    void show_interface(Game& game, ui::Screen& screen, const Controls& controls);
    void show_pause_menu(Game& game, ui::Screen& screen);
    void tell(std::string notice, double seconds);
    void present(ui::Screen& screen);

    Desktop& desktop_;
    const ViewOptions& view_ = desktop_.view();
    const Settings& settings_ = desktop_.settings();
    render::Window& window_ = desktop_.window();
    Input& input_ = desktop_.input();
    Folders folders_;
    Destination& destination_;
    render::Renderer renderer_;
    Snapshots snapshots_{folders_.screenshots};
    ui::PauseMenu pause_menu_{desktop_.settings_file(), destination_.own_server};

    std::optional<Ending> ending_;
    bool paused_ = false, show_debug_ = settings_.get_bool("show_debug");
    std::vector<float> recent_frame_ms_;
    std::string notice_;
    double notice_until_ = 0, next_loading_redraw_ = 0;
};

}  // namespace goanna::client
