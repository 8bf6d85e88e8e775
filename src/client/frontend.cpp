#include "client/frontend.h"

#include <fmt/core.h>

#include <thread>

#include "base/files.h"
#include "base/log.h"
#include "client/capture.h"
#include "client/clock.h"
#include "client/game.h"
#include "client/heads_up.h"

namespace goanna::client {
namespace {

constexpr glm::ivec2 kDefaultSize{1280, 720};
constexpr size_t kGraphFrames = 240;
/// While loading, messages are answered often and the screen is redrawn seldom.
constexpr std::chrono::milliseconds kLoadingPoll{2};
constexpr double kLoadingRedrawSeconds = 0.05;
constexpr std::chrono::milliseconds kUnseenFrame{10};
/// Drawing is also what frees the meshes that have been replaced.
constexpr double kUnseenRedrawSeconds = 1;
constexpr double kHelpSeconds = 10, kNoticeSeconds = 2;

render::WindowOptions window_options(const ViewOptions& view, const Settings& settings) {
    const glm::ivec2 size = view.size.value_or(kDefaultSize);
    // A run that is measured keeps its size and its own pace, whatever the desktop thinks.
    return {.width = size.x,
            .height = size.y,
            .offscreen = view.offscreen,
            .resizable = !view.writes_output(),
            .vsync = settings.get_bool("vsync") && view.report.empty()};
}

std::string help_text(const Settings& settings) {
    const auto key = [&](const char* action) {
        return settings.get_string(fmt::format("keymap_{}", action));
    };
    return fmt::format(
        "{}{}{}{} move    {} up    {} down    {} fly    {} fast    {} zoom    {} camera\n"
        "Mouse buttons dig and place    Wheel or 1-8 item    {} drop    {} figures    Esc pause",
        key("forward"), key("left"), key("backward"), key("right"), key("jump"), key("sneak"),
        key("freemove"), key("fastmove"), key("zoom"), key("camera_mode"), key("drop"),
        key("toggle_debug"));
}

}  // namespace

Frontend::Frontend(ViewOptions view, const Settings& settings, Folders folders,
                   std::function<bool()> interrupted)
    : view_(std::move(view)),
      settings_(settings),
      folders_(std::move(folders)),
      interrupted_(std::move(interrupted)),
      window_(window_options(view_, settings)),
      renderer_({.shader_folder = folders_.builtin / "shaders",
                 .cross_fade = settings.get_bool("cross_fade"),
                 .per_pixel = settings.is_set("per_pixel_light")
                                  ? settings.get_bool("per_pixel_light")
                                  : !window_.is_software(),
                 .software = window_.is_software(),
                 .clip_control = settings.get_bool("clip_control"),
                 .reads_depth = !view_.depth.empty()}),
      input_(settings),
      show_debug_(settings.get_bool("show_debug")) {}

bool Frontend::wait(const std::string& step, const std::function<bool()>& done) {
    while (!done()) {
        if (input_.poll().quit || interrupted_()) return false;
        Script(view_).check_deadline(seconds_now(), step);
        draw_loading({step});
    }
    return true;
}

bool Frontend::play(const Destination& destination) {
    Game game(
        {destination, view_, settings_, folders_.builtin, folders_.cache, window_.is_software()},
        renderer_);
    Capture capture(view_);
    Report& report = game.report();
    double last_drawn = 0;
    while (!game.script().finished()) {
        const double start = seconds_now(), cpu_start = thread_cpu_seconds();
        const Controls controls = input_.poll();
        if (controls.quit || interrupted_()) return false;
        game.update(controls, window_.size(), start);
        const double update_seconds = thread_cpu_seconds() - cpu_start;
        if (const std::optional<ui::Progress> progress = game.loading()) {
            draw_loading(*progress);
            continue;
        }

        // Off screen, these frames would go unseen, and only slow the loading down.
        const bool unseen = window_.offscreen() && report.horizon_at &&
                            !capture.takes_every_frame() && !game.script().has_settled() &&
                            !report.terrain.settled;
        if (unseen && start < last_drawn + kUnseenRedrawSeconds) {
            report.frame_shown(start);
            std::this_thread::sleep_for(kUnseenFrame);
            continue;
        }

        draw_world(game, controls);
        const double end = last_drawn = seconds_now();
        report.frame_shown(end);
        if (recent_frame_ms_.empty()) log::info("the first frame of the world is drawn");
        if (recent_frame_ms_.size() == kGraphFrames)
            recent_frame_ms_.erase(recent_frame_ms_.begin());
        recent_frame_ms_.push_back((end - start) * 1000);
        if (game.script().measuring() && !view_.report.empty()) {
            report.frame_ms.push_back(recent_frame_ms_.back());
            report.update_ms.push_back(update_seconds * 1000);
        }
        if (report.horizon_at || game.script().has_settled()) capture.write_numbered(renderer_);
        if (view_.report.empty() || settings_.is_set("fps_max")) {
            const int most = settings_.get_int("fps_max");
            const double rest = most > 0 ? start + 1.0 / most - seconds_now() : 0;
            std::this_thread::sleep_for(std::chrono::duration<double>(rest));
        }
    }
    capture.finish(renderer_);
    report.far_quads = renderer_.counts().patch_quads;
    report.quads_drawn = renderer_.counts().quads_drawn;
    report.renderer = window_.renderer_name();
    if (!view_.report.empty()) write_file(view_.report, report.to_json());
    return true;
}

void Frontend::draw_loading(const ui::Progress& progress) {
    std::this_thread::sleep_for(kLoadingPoll);
    if (window_.offscreen() || seconds_now() < next_loading_redraw_) return;
    const glm::ivec2 size = window_.size();
    renderer_.draw_blank(size);
    screen_.begin(size, 1, seconds_now());
    ui::draw_loading_screen(screen_, progress);
    present();
    next_loading_redraw_ = seconds_now() + kLoadingRedrawSeconds;
}

void Frontend::draw_world(Game& game, const Controls& controls) {
    const render::Scene& scene = game.scene();
    const bool interactive = !view_.writes_output() && !window_.offscreen();
    if (interactive && recent_frame_ms_.empty()) {
        input_.grab_pointer(true);
        notice_ = help_text(settings_);
        notice_until_ = scene.time + kHelpSeconds;
    }
    if (!game.notice().empty()) {
        notice_ = game.notice();
        notice_until_ = scene.time + kNoticeSeconds;
    }
    show_debug_ ^= controls.toggle_debug;

    renderer_.draw(scene);
    screen_.begin(scene.camera.size, 1, scene.time, input_.take_events());
    HeadsUp& heads_up = game.interface().heads_up();
    for (const ui::Nametag& tag : game.nametags()) {
        if (heads_up.is_shown()) ui::draw_nametag(screen_, tag);
    }
    game.interface().show(screen_, controls, scene.camera);
    input_.lend_to_interface(game.interface().has_focus());
    if (interactive && !input_.has_pointer() && !game.interface().has_focus()) {
        ui::draw_notice(screen_, "Click to play, or press Esc again to quit");
    } else if (scene.time < notice_until_ && !game.interface().has_focus()) {
        ui::draw_notice(screen_, notice_);
    }
    if (show_debug_) {
        std::vector<std::string> lines = game.describe();
        lines.push_back(fmt::format("Frame: median {:.1f} ms, worst {:.1f} ms",
                                    percentile(recent_frame_ms_, 0.5),
                                    percentile(recent_frame_ms_, 1)));
        heads_up.leave_room_at_top(ui::draw_debug_panel(screen_, lines, recent_frame_ms_));
    }
    present();
}

void Frontend::present() {
    ImDrawData& overlay = *screen_.end();
    renderer_.draw_overlay(overlay, screen_.pictures());
    if (!window_.offscreen()) renderer_.copy_to_window(window_.size());
    window_.present();
}

}  // namespace goanna::client
