#pragma once

#include <functional>

#include "base/settings.h"
#include "client/input.h"
#include "client/options.h"
#include "render/renderer.h"
#include "render/window.h"
#include "ui/overlay.h"

namespace goanna::client {

class Game;

/// The window and the frame loop.
class Frontend {
public:
    /// `interrupted` is polled every frame, and ends what is running. Throws Error.
    Frontend(ViewOptions view, const Settings& settings, Folders folders,
             std::function<bool()> interrupted);

    /// Shows the loading screen until `done`. Returns false if the player quit first. Throws Error
    /// past the time-out.
    bool wait(const std::string& step, const std::function<bool()>& done);
    /// Joins and plays. Returns whether the files that were asked for are written. Throws Error.
    bool play(const Destination& destination);

private:
    void draw_loading(const ui::Progress& progress);
    void draw_world(Game& game, const Controls& controls);
    void present();

    ViewOptions view_;
    const Settings& settings_;
    Folders folders_;
    std::function<bool()> interrupted_;
    render::Window window_;
    ui::Screen screen_;
    render::Renderer renderer_;
    Input input_;

    bool show_debug_;
    std::vector<float> recent_frame_ms_;
    std::string notice_;
    double notice_until_ = 0, next_loading_redraw_ = 0;
};

}  // namespace goanna::client
