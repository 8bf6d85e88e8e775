#include "client/desktop.h"

#include <SDL.h>

#include <thread>

#include "base/log.h"
#include "client/clock.h"
#include "render/overlay_renderer.h"
#include "ui/menu/backdrop.h"

namespace goanna::client {
namespace {

constexpr glm::ivec2 kDefaultSize{1280, 720};
/// What an event changes has shown after this many frames. A menu then rests.
constexpr int kSettlingFrames = 3;
/// Short enough for a text cursor to blink.
constexpr int kRestMs = 200;

render::WindowOptions window_options(const ViewOptions& view) {
    const glm::ivec2 size = view.size.value_or(kDefaultSize);
    // A run that is measured keeps its size, whatever the desktop thinks.
    return {.width = size.x,
            .height = size.y,
            .offscreen = view.offscreen,
            .resizable = !view.writes_output(),
            .fits_display = !view.size};
}

}  // namespace

Desktop::Desktop(const ViewOptions& view, Settings& settings, std::filesystem::path settings_file,
                 std::function<bool()> interrupted)
    : view_(view),
      file_(settings, std::move(settings_file)),
      interrupted_(std::move(interrupted)),
      window_(window_options(view)),
      input_(settings, interactive()) {
    if (window_.is_software()) settings.use_software_defaults();
    follow_settings();
}

Desktop::~Desktop() = default;

void Desktop::follow_settings() {
    if (std::exchange(followed_revision_, settings().revision()) == settings().revision()) return;
    const std::string& level = settings().get_string("log_level");
    log::set_level(level == "debug"  ? log::Level::debug
                   : level == "info" ? log::Level::info
                                     : log::Level::warning);
    window_.set_vsync(settings().get_bool("vsync") && view_.report.empty());
    if (interactive()) window_.set_fullscreen(settings().get_bool("fullscreen"));
}

Controls Desktop::poll() {
    frame_start_ = seconds_now();
    const Controls controls = input_.poll(window_.pixel_ratio());
    has_quit_ |= controls.quit || interrupted_();
    if (input_.shortcuts().fullscreen && interactive()) {
        file_.set("fullscreen", settings().get_bool("fullscreen") ? "false" : "true");
        file_.save();
    }
    follow_settings();
    return controls;
}

ui::Screen& Desktop::begin_screen(double now) {
    const float scale =
        settings().get_float("gui_scaling") * (interactive() ? window_.density() : 1);
    pointer_shape_.follow();
    screen_.begin(window_.size(), scale, now, input_.take_events());
    return screen_;
}

void Desktop::pace(bool idle) {
    if (!idle && !view_.report.empty() && !settings().is_set("fps_max")) return;
    const auto left_at = [&](const char* limit) {
        const int most = settings().get_int(limit);
        return most > 0 ? std::max(frame_start_ + 1.0 / most - seconds_now(), 0.0) : 0;
    };
    const bool unfocused = interactive() && !window_.has_focus();
    std::this_thread::sleep_for(std::chrono::duration<double>(left_at("fps_max")));
    // An event ends this wait, so that a menu answers at once.
    if ((idle || unfocused) && !input_.has_events())
        SDL_WaitEventTimeout(nullptr, left_at("fps_max_unfocused") * 1000);
}

void Desktop::show_menu(const std::function<void(ui::Widgets&)>& draw, bool moves) {
    input_.lend_to_interface(true);
    if (!menu_renderer_) {
        menu_renderer_ = std::make_unique<render::OverlayRenderer>();
        quiet_frames_ = 0;
    }
    if (quiet_frames_ >= kSettlingFrames && !moves) SDL_WaitEventTimeout(nullptr, kRestMs);
    poll();
    quiet_frames_ = input_.has_events() || moves ? 0 : std::min(quiet_frames_ + 1, kSettlingFrames);

    ui::draw_backdrop(begin_screen(seconds_now()).canvas());
    widgets_.begin(screen_);
    draw(widgets_);
    widgets_.end();
    ImDrawData& overlay = *screen_.end();
    // The events that wait would outdate this frame before it was seen.
    if (input_.has_events()) return;
    menu_renderer_->draw_on_window(overlay, screen_.pictures());
    window_.present();
    pace(true);
}

void Desktop::end_menus() {
    menu_renderer_.reset();
}

}  // namespace goanna::client
