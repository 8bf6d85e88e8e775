#include "app/goanna/commands.h"

#include "app/goanna/menu.h"
#include "base/files.h"
#include "base/log.h"
#include "client/key_names.h"
#include "media/image_codec.h"

namespace goanna::app {
namespace {

constexpr size_t kMaxBuiltinBytes = 1 << 20, kMaxPasswordFileBytes = 4096;
/// Of those that the menu shows. All are logged.
constexpr int kMaxComplaints = 5;
constexpr const char* kFallbackScreenshot = "goanna.png";

/// Whoever starts the menu may have no terminal, so it opens all the same, and shows the faults.
std::string load_for_menu(Settings& settings, const std::filesystem::path& file) {
    std::string complaints;
    const auto complain = [&, count = 0](const std::string& fault) mutable {
        log::warning("{}", fault);
        if (++count <= kMaxComplaints) complaints += (count > 1 ? "\n\n" : "") + fault;
    };
    try {
        settings.load_file(file, complain);
    } catch (const Error& fault) {
        log::warning("{}", complaints = fault.what());
    }
    return complaints;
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

/// Returns whether the files that were asked for are written.
bool visit(const CommandLine& line, Visits& visits) {
    if (const auto* join = std::get_if<JoinCommand>(&line.command)) {
        return visits.join({join->address.host, join->address.port, join->name,
                            read_password(join->password_file)});
    }
    const auto& play = std::get<PlayCommand>(line.command);
    return visits.play({.world = launcher::resolve_world(visits.dirs(), play.world),
                        .game = play.game,
                        .land = play.land,
                        .distance = play.distance,
                        .settings = play.server_settings});
}

}  // namespace

void run(CommandLine line, const std::function<bool()>& interrupted) {
    const std::filesystem::path builtin = launcher::resource_dir() / "builtin";
    Settings settings(read_file(builtin / "settingtypes.txt", kMaxBuiltinBytes),
                      client::is_key_name);
    if (std::holds_alternative<SettingsCommand>(line.command))
        return fmt::print("{}", settings_manual(settings.types()));

    client::ViewOptions& view = line.view;
    const bool lacks_display = !view.offscreen && !render::has_display();
    view.offscreen |= lacks_display;
    if (lacks_display && !view.writes_output()) view.screenshot = kFallbackScreenshot;
    if (lacks_display && std::holds_alternative<MenuCommand>(line.command))
        line.command = PlayCommand{};
    const bool starts_in_menu = std::holds_alternative<MenuCommand>(line.command);

    const auto dirs = launcher::DataDirs::locate(line.data_dir);
    std::string complaints;
    if (starts_in_menu) {
        complaints = load_for_menu(settings, dirs.settings_file());
    } else {
        settings.load_file(dirs.settings_file());
    }
    try {
        for (const auto& [key, value] : line.settings) settings.set(key, value);
    } catch (const Error& error) {
        throw UsageError("{}", error.what());
    }

    client::Desktop desktop(view, settings, dirs.settings_file(), interrupted);
    if (!view.offscreen) {
        const auto icon = media::decode_image(read_file(builtin / "goanna.png", kMaxBuiltinBytes));
        desktop.window().set_icon(icon.pixels.data(), {icon.width, icon.height});
    }
    Visits visits(desktop, dirs, builtin);
    if (!starts_in_menu && !visit(line, visits) && view.writes_output())
        throw Error("stopped before the land had settled, so the files are not complete");
    if (desktop.interactive() && !desktop.has_quit()) run_menu(desktop, visits, complaints);
    if (lacks_display && !view.screenshot.empty()) {
        fmt::print("There is no display, so the view was drawn off screen: {}\n",
                   std::filesystem::absolute(view.screenshot).string());
    }
}

}  // namespace goanna::app
