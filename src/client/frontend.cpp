#include "client/frontend.h"

#include <fmt/core.h>

#include <thread>

#include "base/files.h"
#include "base/log.h"
#include "client/capture.h"
#include "client/clock.h"
#include "client/game.h"
#include "client/heads_up.h"
#include "ui/menu/backdrop.h"

namespace goanna::client {
namespace {

constexpr size_t kGraphFrames = 240;
/// While loading, messages are answered often and the screen is redrawn seldom.
constexpr std::chrono::milliseconds kLoadingPoll{2};
constexpr double kLoadingRedrawSeconds = 0.05;
constexpr std::chrono::milliseconds kUnseenFrame{10};
/// Drawing is also what frees the meshes that have been replaced.
constexpr double kUnseenRedrawSeconds = 1;
constexpr double kHelpSeconds = 8, kNoticeSeconds = 2, kNewsSeconds = 4;

render::RendererOptions renderer_options(Desktop& desktop, const Folders& folders) {
    desktop.end_menus();
    const Settings& settings = desktop.settings();
    return {.shader_folder = folders.builtin / "shaders",
            .cross_fade = settings.get_bool("cross_fade"),
            .per_pixel = settings.get_bool("per_pixel_light"),
            .shadows = settings.get_bool("enable_dynamic_shadows"),
            .software = desktop.window().is_software(),
            .clip_control = settings.get_bool("clip_control"),
            .reads_depth = !desktop.view().depth.empty()};
}

std::string help_text(const Settings& settings, bool flying) {
    const auto key = [&](const char* action) {
        return settings.get_string(fmt::format("keymap_{}", action));
    };
    return fmt::format("{}{}{}{} move    {} {}    {} {}    Esc menu and keys", key("forward"),
                       key("left"), key("backward"), key("right"), key("jump"),
                       flying ? "up" : "jump", key("sneak"), flying ? "down" : "sneak");
}

}  // namespace

Frontend::Frontend(Desktop& desktop, Folders folders, Destination& destination)
    : desktop_(desktop),
      folders_(std::move(folders)),
      destination_(destination),
      renderer_(renderer_options(desktop, folders_)) {}

Frontend::Ending Frontend::play() {
    input_.lend_to_interface(true);
    Game game({destination_, view_, settings_, folders_.builtin, folders_.cache}, renderer_);
    run(game);
    if (entered() && desktop_.interactive() && !destination_.preview_file.empty()) {
        render::Scene scene = game.scene();
        scene.atmosphere.finish.veil = {};
        renderer_.draw(scene);
        snapshots_.save_preview(renderer_.read_colour(), destination_.preview_file);
    }
    return ending_.value_or(Ending::files_written);
}

void Frontend::run(Game& game) {
    Capture capture(view_);
    Report& report = game.report();
    double last_drawn = 0;
    while (!game.script().finished()) {
        const double start = seconds_now(), cpu_start = thread_cpu_seconds();
        const Controls controls = desktop_.poll();
        if (desktop_.has_quit()) ending_ = Ending::left;
        if (ending_) return;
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
        if (!entered()) note_entry();
        if (recent_frame_ms_.size() == kGraphFrames)
            recent_frame_ms_.erase(recent_frame_ms_.begin());
        recent_frame_ms_.push_back((end - start) * 1000);
        if (game.script().measuring() && !view_.report.empty()) {
            report.frame_ms.push_back(recent_frame_ms_.back());
            report.update_ms.push_back(update_seconds * 1000);
            report.main_thread_ms.push_back((thread_cpu_seconds() - cpu_start) * 1000);
        }
        if (report.horizon_at || game.script().has_settled()) capture.write_numbered(renderer_);
        desktop_.pace(paused_);
    }
    capture.finish(renderer_);
    report.far_quads = renderer_.counts().patch_quads;
    report.quads_drawn = renderer_.counts().quads_drawn;
    report.renderer = window_.renderer_name();
    if (!view_.report.empty()) write_file(view_.report, report.to_json());
}

void Frontend::note_entry() {
    log::info("the first frame of the world is drawn");
    destination_.session.account = net::Account::existing;
    if (!std::exchange(destination_.has_been_entered, true) && destination_.on_entered)
        destination_.on_entered();
}

void Frontend::draw_loading(const ui::Progress& progress) {
    std::this_thread::sleep_for(kLoadingPoll);
    if (window_.offscreen() || seconds_now() < next_loading_redraw_) return;
    renderer_.draw_blank(window_.size());
    ui::Screen& screen = desktop_.begin_screen(seconds_now());
    ui::draw_backdrop(screen.canvas());
    desktop_.widgets().begin(screen);
    if (ui::page::show_progress(desktop_.widgets(), progress)) ending_ = Ending::left;
    desktop_.widgets().end();
    present(screen);
    next_loading_redraw_ = seconds_now() + (input_.has_events() ? 0 : kLoadingRedrawSeconds);
}

void Frontend::draw_world(Game& game, const Controls& controls) {
    const render::Scene& scene = game.scene();
    if (desktop_.interactive() && !entered())
        tell(help_text(settings_, destination_.start_flying), kHelpSeconds);
    if (!game.notice().empty()) tell(game.notice(), kNoticeSeconds);
    for (const std::string& news : snapshots_.take_news()) tell(news, kNewsSeconds);
    if (const auto outcome = game.session().take_password_outcome()) {
        if (*outcome == net::PasswordChange::Outcome::sent)
            destination_.session.password = pause_menu_.new_password();
        pause_menu_.end_password_change(*outcome);
    }
    show_debug_ ^= controls.toggle_debug;

    renderer_.draw(scene);
    ui::Screen& screen = desktop_.begin_screen(scene.time);
    if (paused_) {
        show_pause_menu(game, screen);
    } else {
        show_interface(game, screen, controls);
        paused_ = desktop_.interactive() &&
                  (input_.shortcuts().pause || screen.events().has(ui::Key::escape));
    }
    game.set_paused(paused_);
    input_.lend_to_interface(paused_ || game.interface().has_focus());
    present(screen);
    if (input_.shortcuts().screenshot) snapshots_.save_screenshot(renderer_.read_colour());
}

void Frontend::show_interface(Game& game, ui::Screen& screen, const Controls& controls) {
    const render::Scene& scene = game.scene();
    HeadsUp& heads_up = game.interface().heads_up();
    for (const ui::Nametag& tag : game.nametags()) {
        if (heads_up.is_shown()) ui::draw_nametag(screen, tag);
    }
    const double cpu_start = thread_cpu_seconds();
    game.interface().show(screen, controls, scene.camera);
    if (game.script().measuring() && !view_.report.empty())
        game.report().interface_ms.push_back((thread_cpu_seconds() - cpu_start) * 1000);
    if (scene.time < notice_until_ && !game.interface().has_focus()) {
        ui::draw_notice(screen, notice_);
    }
    if (show_debug_) {
        std::vector<std::string> lines = game.describe();
        lines.push_back(fmt::format("Frame: median {:.1f} ms, worst {:.1f} ms",
                                    percentile(recent_frame_ms_, 0.5),
                                    percentile(recent_frame_ms_, 1)));
        heads_up.leave_room_at_top(ui::draw_debug_panel(screen, lines, recent_frame_ms_));
    }
}

void Frontend::show_pause_menu(Game& game, ui::Screen& screen) {
    using Choice = ui::PauseMenu::Choice;
    // What has opened meanwhile waits, as it would take the menu's clicks.
    if (!game.interface().has_focus()) {
        ui::Events events = std::exchange(screen.events(), {});
        game.interface().show(screen, {}, game.scene().camera);
        screen.events() = std::move(events);
    }
    ui::Widgets& widgets = desktop_.widgets();
    widgets.begin(screen);
    const Choice choice = pause_menu_.show(widgets);
    widgets.end();
    paused_ = choice != Choice::resume;
    if (choice == Choice::change_password)
        game.session().change_password({pause_menu_.old_password(), pause_menu_.new_password()});
    if (choice == Choice::reconnect) ending_ = Ending::reconnect;
    if (choice == Choice::leave) ending_ = Ending::left;
    if (choice == Choice::quit) desktop_.quit();
}

void Frontend::tell(std::string notice, double seconds) {
    notice_ = std::move(notice);
    notice_until_ = seconds_now() + seconds;
}

void Frontend::present(ui::Screen& screen) {
    ImDrawData& overlay = *screen.end();
    renderer_.draw_overlay(overlay, screen.pictures());
    if (!window_.offscreen()) renderer_.copy_to_window(window_.size());
    window_.present();
}

}  // namespace goanna::client
