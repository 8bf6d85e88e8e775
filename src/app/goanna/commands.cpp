#include "app/goanna/commands.h"

#include <atomic>
#include <future>

#include "base/files.h"
#include "base/log.h"
#include "client/frontend.h"

namespace goanna::app {
namespace {

constexpr size_t kMaxSettingTypesBytes = 1 << 20, kMaxPasswordFileBytes = 4096;
constexpr const char* kFallbackScreenshot = "goanna.png";

Settings load_settings(const CommandLine& line, const launcher::DataDirs& dirs,
                       const std::filesystem::path& builtin) {
    Settings settings(read_file(builtin / "settingtypes.txt", kMaxSettingTypesBytes));
    settings.load_file(dirs.settings_file());
    try {
        for (const auto& [key, value] : line.settings) settings.set(key, value);
    } catch (const Error& error) {
        throw UsageError("{}", error.what());
    }
    const std::string& level = settings.get_string("log_level");
    log::set_level(level == "debug"  ? log::Level::debug
                   : level == "info" ? log::Level::info
                                     : log::Level::warning);
    return settings;
}

std::string read_password(const std::filesystem::path& file) {
    if (file.empty()) return {};
    std::string text = read_file(file, kMaxPasswordFileBytes);
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
        throw Error("{} is UTF-16; save it as UTF-8", file.string());
    }
    if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
    return text.substr(0, text.find_first_of("\r\n"));
}

bool join(const JoinCommand& command, client::Frontend& frontend) {
    const net::Address& address = command.address;
    return frontend.play({.session = {address.host, address.port, command.name,
                                      read_password(command.password_file)},
                          .cache_key = net::to_string(address)});
}

/// Null if the player quit first.
std::unique_ptr<launcher::LocalServer> start_server(launcher::LocalServerOptions options,
                                                    client::Frontend& frontend) {
    std::atomic<bool> cancelled = false;
    options.cancelled = [&] { return cancelled.load(); };
    auto starting = std::async(std::launch::async,
                               [&] { return std::make_unique<launcher::LocalServer>(options); });
    try {
        cancelled = !frontend.wait(
            launcher::is_world(options.world) ? "Opening the world" : "Shaping a new world", [&] {
                return starting.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
            });
    } catch (const Error&) {
        cancelled = true;
        throw;
    }
    if (cancelled) return nullptr;

    std::unique_ptr<launcher::LocalServer> server = starting.get();
    const bool started = frontend.wait("Starting the server", [&] {
        if (const auto failure = server->failure()) throw Error("{}", *failure);
        return server->ready();
    });
    return started ? std::move(server) : nullptr;
}

bool play(const PlayCommand& command, const launcher::DataDirs& dirs, client::Frontend& frontend) {
    const auto server = start_server({.dirs = dirs,
                                      .world = launcher::resolve_world(dirs, command.world),
                                      .game = command.game,
                                      .distance = command.distance,
                                      .settings = command.server_settings},
                                     frontend);
    if (!server) return false;
    try {
        return frontend.play({.session = {.host = launcher::LocalServer::kHost,
                                          .port = server->port(),
                                          .name = server->name(),
                                          .password = server->password(),
                                          .rejoin_delay = {}},
                              .cache_key = server->cache_key(),
                              .start_flying = true});
    } catch (const Error&) {
        // If the server has died, its reason says more than the lost connection.
        if (const auto failure = server->failure()) throw Error("{}", *failure);
        throw;
    }
}

}  // namespace

void run(CommandLine line, const std::function<bool()>& interrupted) {
    const auto dirs = launcher::DataDirs::locate(line.data_dir);
    const std::filesystem::path builtin = launcher::resource_dir() / "builtin";
    const Settings settings = load_settings(line, dirs, builtin);

    client::ViewOptions& view = line.view;
    const bool lacks_display = !view.offscreen && !render::has_display();
    view.offscreen |= lacks_display;
    if (lacks_display && !view.writes_output()) view.screenshot = kFallbackScreenshot;

    client::Frontend frontend(view, settings, {builtin, dirs.cache}, interrupted);
    const auto* local = std::get_if<PlayCommand>(&line.command);
    const bool written =
        local ? play(*local, dirs, frontend) : join(std::get<JoinCommand>(line.command), frontend);
    if (!written && view.writes_output())
        throw Error("stopped before the land had settled, so the files are not complete");
    if (lacks_display && !view.screenshot.empty()) {
        fmt::print("There is no display, so the view was drawn off screen: {}\n",
                   std::filesystem::absolute(view.screenshot).string());
    }
}

}  // namespace goanna::app
