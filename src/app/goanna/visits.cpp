#include "app/goanna/visits.h"

#include <atomic>
#include <future>

#include "base/error.h"
#include "client/clock.h"
#include "client/frontend.h"
#include "client/script.h"
#include "launcher/child_process.h"
#include "launcher/worlds.h"
#include "net/refusal.h"

namespace goanna::app {
namespace {

constexpr std::chrono::milliseconds kUnseenPoll{2};
/// A server that takes longer than this to start is accounted for, this often.
constexpr double kSlowStartSeconds = 3, kAccountSeconds = 0.25;

bool is_done(const std::future<void>& work) {
    return work.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace

bool Visits::show_moment(const ui::Progress& progress) {
    bool given_up = false;
    if (desktop_.view().offscreen) {
        std::this_thread::sleep_for(kUnseenPoll);
        desktop_.poll();
    } else {
        desktop_.show_menu(
            [&](ui::Widgets& widgets) { given_up = ui::page::show_progress(widgets, progress); },
            true);
    }
    return !given_up && !desktop_.has_quit();
}

bool Visits::wait(const std::function<std::optional<ui::Progress>()>& progress) {
    while (const std::optional<ui::Progress> now = progress()) {
        client::Script(desktop_.view()).check_deadline(client::seconds_now(), now->step);
        if (!show_moment(*now)) return false;
    }
    return true;
}

bool Visits::show_work(const std::string& title, const Work& work) {
    std::atomic<bool> cancelled = false;
    Mailbox<ui::Progress> reports;
    auto working = std::async(std::launch::async, [&] {
        work(
            [&](const std::string& stage, float share) {
                reports.post({stage, share});
            },
            [&] { return cancelled.load(); });
    });
    ui::Progress latest{title};
    try {
        cancelled = !wait([&] {
            for (const ui::Progress& report : reports.take()) latest = report;
            return is_done(working) ? std::nullopt : std::optional(latest);
        });
    } catch (const Error&) {
        cancelled = true;
        throw;
    }
    if (!cancelled) working.get();
    return !cancelled;
}

bool Visits::play(launcher::LocalServerOptions options) {
    const client::ViewOptions& view = desktop_.view();
    options.dirs = dirs_;
    options.for_flight = view.camera || view.fly_to || view.writes_output();
    std::unique_ptr<launcher::LocalServer> server;
    const auto start = [&](const auto& on_progress, const auto& cancelled) {
        options.on_progress = on_progress;
        options.cancelled = cancelled;
        server = std::make_unique<launcher::LocalServer>(options);
    };
    if (!show_work("Opening the world", start)) return false;
    ui::Progress starting{"Starting the server"};
    double account_at = client::seconds_now() + kSlowStartSeconds;
    const auto readiness = [&]() -> std::optional<ui::Progress> {
        if (const auto failure = server->failure()) throw Error("{}", *failure);
        if (server->ready()) return std::nullopt;
        if (const double now = client::seconds_now(); now >= account_at) {
            starting.step = "The server is slow to start; " + server->activity();
            account_at = now + kAccountSeconds;
        }
        return starting;
    };
    const bool written =
        wait(readiness) && visit({.session = {.host = launcher::LocalServer::kHost,
                                              .port = server->port(),
                                              .name = server->name(),
                                              .password = server->password(),
                                              .rejoin_delay = {}},
                                  .cache_key = server->cache_key(),
                                  .start_flying = server->in_flight(),
                                  .own_server = true,
                                  .preview_file = options.world / launcher::kViewFile},
                                 server.get());
    if (desktop_.interactive()) {
        const auto stopping = std::async(std::launch::async, [&] { server.reset(); });
        const auto show = [](ui::Widgets& widgets) {
            ui::page::show_progress(widgets, {"Saving the world"}, false);
        };
        while (!is_done(stopping) && !desktop_.has_quit()) desktop_.show_menu(show, true);
    }
    return written;
}

bool Visits::join(const net::SessionOptions& session, std::function<void()> on_entered) {
    return visit({.session = session,
                  .cache_key = net::to_string({session.host, session.port}),
                  .on_entered = std::move(on_entered)},
                 nullptr);
}

bool Visits::visit(client::Destination destination, const launcher::LocalServer* server) {
    using Ending = client::Frontend::Ending;
    for (;; destination.session.rejoin_delay = net::SessionOptions().rejoin_delay) {
        try {
            const Ending ending = client::Frontend(desktop_, folders_, destination).play();
            if (ending != Ending::reconnect) return ending == Ending::files_written;
        } catch (const Error& fault) {
            if (server && std::string_view(fault.what()).starts_with(net::kCrashCause))
                await_end(*server);
            // If the server has died, its reason says more than the lost connection.
            if (const auto failure = server ? server->failure() : std::nullopt)
                throw Error("{}", *failure);
            if (!desktop_.interactive() || !destination.has_been_entered) throw;
            if (wants_to_reconnect(fault.what())) continue;
            if (desktop_.has_quit()) throw;
            return false;
        }
    }
}

void Visits::await_end(const launcher::LocalServer& server) {
    const auto deadline = std::chrono::steady_clock::now() + launcher::kStopGrace;
    while (!server.failure() && std::chrono::steady_clock::now() < deadline) {
        if (!show_moment({"Saving the world"})) return;
    }
}

bool Visits::wants_to_reconnect(const std::string& reason) {
    ui::page::Dialog dialog{"Disconnected", ui::page::sentence(reason), {"Menu", "Reconnect"}};
    std::optional<size_t> answer;
    while (!answer && !desktop_.has_quit())
        desktop_.show_menu([&](ui::Widgets& widgets) { answer = dialog.show(widgets); });
    return answer == 1;
}

}  // namespace goanna::app
