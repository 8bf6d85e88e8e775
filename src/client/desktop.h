#pragma once

#include "base/settings_file.h"
#include "client/input.h"
#include "client/options.h"
#include "client/pointer_shape.h"
#include "render/window.h"
#include "ui/menu/widgets.h"

namespace goanna::render {
class OverlayRenderer;
}

namespace goanna::client {

/// The window, its input and its pace, which follow the settings. It outlasts visits, and draws the
/// frames between them.
class Desktop {
public:
    /// `interrupted` is polled every frame, and counts as quitting. Throws Error.
    Desktop(const ViewOptions& view, Settings& settings, std::filesystem::path settings_file,
            std::function<bool()> interrupted);
    ~Desktop();

    const ViewOptions& view() const { return view_; }
    /// Whether a person is taken to be at the window.
    bool interactive() const { return !view_.writes_output() && !view_.offscreen; }
    const Settings& settings() const { return file_.settings(); }
    SettingsFile& settings_file() { return file_; }
    render::Window& window() { return window_; }
    Input& input() { return input_; }
    ui::Widgets& widgets() { return widgets_; }

    void quit() { has_quit_ = true; }
    /// By a button, by closing the window or by a signal.
    bool has_quit() const { return has_quit_; }

    /// Starts a frame.
    Controls poll();
    /// With the next events, at the interface's scale.
    ui::Screen& begin_screen(double now);
    /// Sleeps out what the frame rate limit leaves of the frame. `idle` lowers the limit.
    void pace(bool idle);

    /// One frame of a menu over the backdrop. Unless it `moves`, it first waits a little for
    /// something to happen.
    void show_menu(const std::function<void(ui::Widgets&)>& draw, bool moves = false);
    /// Before a Renderer is made: ImGui serves one at a time.
    void end_menus();

private:
    void follow_settings();

    ViewOptions view_;
    SettingsFile file_;
    std::function<bool()> interrupted_;
    render::Window window_;
    ui::Screen screen_;
    ui::Widgets widgets_;
    Input input_;
    PointerShape pointer_shape_;
    std::unique_ptr<render::OverlayRenderer> menu_renderer_;
    unsigned followed_revision_ = 0;
    double frame_start_ = 0;
    int quiet_frames_ = 0;
    bool has_quit_ = false;
};

}  // namespace goanna::client
