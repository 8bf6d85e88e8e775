#include "app/goanna/command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "base/text.h"

namespace goanna::app {
namespace {

constexpr int kLargestFrameSide = 16384;
constexpr double kWorldEdge = 31000;
constexpr const char* kFooter = R"(Examples:
  goanna play                          Fly over a generated landscape
  goanna join example.org --name you   Play on a server
  goanna play --help                   List a command's options

Environment:
  GOANNA_SERVER   The Luanti server that play starts, in place of the first one found

Exit status:
  0 for success, 1 for a failure, 2 for bad usage.)";

/// The text of the VIEW options that need more than a conversion.
struct RawView {
    std::string size, fov, camera, fly_to, speed, timeout, data_dir;
    std::vector<std::string> settings;
};

std::vector<double> numbers(const char* option, const std::string& text, const char* form,
                            char separator) {
    std::vector<double> values;
    const auto pieces = split(text, separator);
    for (const std::string_view piece : pieces) {
        if (const auto value = parse_number<double>(trim(piece))) values.push_back(*value);
    }
    if (values.size() != pieces.size() || values.size() != split(form, separator).size()) {
        throw UsageError("{} takes {}, not '{}'", option, form, text);
    }
    return values;
}

double positive(const char* option, const std::string& text) {
    const double value = numbers(option, text, "a number", ',')[0];
    if (value <= 0) throw UsageError("{} must be more than 0", option);
    return value;
}

glm::dvec3 place(const char* option, const std::vector<double>& values) {
    if (std::any_of(values.begin(), values.begin() + 3,
                    [](double v) { return std::abs(v) > kWorldEdge; })) {
        throw UsageError("{} lies outside the world, which ends at {} nodes", option, kWorldEdge);
    }
    return {values[0], values[1], values[2]};
}

KeyValues key_values(const char* option, const std::vector<std::string>& texts) {
    KeyValues pairs;
    for (const std::string& text : texts) {
        const auto parts = split(text, '=', 2);
        if (parts.size() != 2) throw UsageError("{} takes KEY=VALUE, not '{}'", option, text);
        pairs.emplace_back(trim(parts[0]), trim(parts[1]));
    }
    return pairs;
}

auto option_adder(CLI::App& command) {
    return [&command](const char* name, auto& target, const char* form, const char* help) {
        return command.add_option(name, target, help)->type_name(form)->group("View");
    };
}

/// Those that the menu takes too.
void add_window_options(CLI::App& command, RawView& raw) {
    const auto add = option_adder(command);
    add("--size", raw.size, "WxH", "Frame size (default 1280x720)");
    add("--fov", raw.fov, "DEGREES", "Vertical field of view");
    add("--set", raw.settings, "KEY=VALUE", "Any setting, for this run")->allow_extra_args(false);
    add("--data-dir", raw.data_dir, "DIR", "Keep settings, worlds and caches here");
}

void add_view_options(CLI::App& command, RawView& raw, client::ViewOptions& view) {
    add_window_options(command, raw);
    const auto add = option_adder(command);
    command.add_flag("--offscreen", view.offscreen, "Open no window")->group("View");
    add("--camera", raw.camera, "X,Y,Z,YAW,PITCH", "Put the eye there and hold it");
    add("--fly-to", raw.fly_to, "X,Y,Z", "Once settled, fly there in a straight line");
    add("--speed", raw.speed, "NODES_PER_S", "Of that flight (default 80)");
    add("--screenshot", view.screenshot, "FILE.png",
        "Write the last frame; with %05d, every frame");
    add("--depth", view.depth, "FILE.pfm", "Likewise, each pixel's distance in nodes");
    add("--report", view.report, "FILE.json", "Write loading and frame figures");
    add("--timeout", raw.timeout, "SECONDS", "Fail if not settled by then (default 120)");
}

void interpret(const RawView& raw, CommandLine& line) {
    client::ViewOptions& view = line.view;
    line.data_dir = raw.data_dir;
    line.settings = key_values("--set", raw.settings);
    if (!raw.fov.empty()) {
        view.fov = numbers("--fov", raw.fov, "a number", ',')[0];
        if (*view.fov < 1 || *view.fov > 170) throw UsageError("--fov must be from 1 to 170");
    }
    if (!raw.speed.empty()) view.speed = positive("--speed", raw.speed);
    if (!raw.timeout.empty()) view.timeout_s = positive("--timeout", raw.timeout);
    if (!raw.fly_to.empty())
        view.fly_to = place("--fly-to", numbers("--fly-to", raw.fly_to, "X,Y,Z", ','));
    if (!raw.size.empty()) {
        const auto sides = numbers("--size", raw.size, "WxH", 'x');
        for (const double side : sides) {
            if (side >= 1 && side <= kLargestFrameSide && side == std::floor(side)) continue;
            throw UsageError("--size takes whole numbers from 1 to {}", kLargestFrameSide);
        }
        view.size = glm::ivec2(sides[0], sides[1]);
    }
    if (!raw.camera.empty()) {
        const auto values = numbers("--camera", raw.camera, "X,Y,Z,YAW,PITCH", ',');
        if (std::abs(values[4]) > 90) throw UsageError("--camera's pitch must be from -90 to 90");
        view.camera = {place("--camera", values), static_cast<float>(std::fmod(values[3], 360)),
                       static_cast<float>(values[4])};
    }
}

}  // namespace

std::optional<CommandLine> parse_command_line(int count, char** arguments) {
    CLI::App app(
        "A Luanti client that shows the land to the horizon. With no command, it opens the menu.",
        "goanna");
    app.set_version_flag("--version", "goanna " GOANNA_VERSION);
    app.require_subcommand(0, 1);
    CommandLine line;
    RawView raw;
    add_window_options(app, raw);
    const CLI::App& settings_app = *app.add_subcommand("settings", "Describe every setting");

    PlayCommand play;
    std::vector<std::string> server_settings;
    CLI::App& play_app = *app.add_subcommand("play", "Start a server of your own and join it");
    play_app.add_option("WORLD", play.world, "A world folder, or the name of one of Goanna's own");
    play_app.add_option("--game", play.game, "The game of a new world (default horizon)")
        ->type_name("ID");
    play_app
        .add_option("--mapgen", play.land.generator,
                    "Luanti's map generator for a new world, such as v7 (default a bake)")
        ->type_name("NAME");
    play_app.add_option("--seed", play.land.seed, "The seed of a new world: a number, or any text")
        ->type_name("SEED");
    play_app.add_option("--distance", play.distance, "How far the server grants far terrain")
        ->type_name("NODES")
        ->check(CLI::Range(0, launcher::kMaxDistance));
    play_app.add_option("--server-set", server_settings, "A setting of that server, for this run")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    add_view_options(play_app, raw, line.view);

    std::string address, name, password_file;
    CLI::App& join_app = *app.add_subcommand("join", "Join a server");
    join_app.add_option("HOST", address, "HOST or HOST:PORT")->required();
    join_app.add_option("--name", name, "Your name there; a new one is registered")
        ->type_name("NAME")
        ->required();
    join_app.add_option("--password-file", password_file, "Its first line is your password")
        ->type_name("FILE");
    add_view_options(join_app, raw, line.view);
    app.footer(kFooter);  // Last, or every command would repeat it.

    try {
        app.parse(count, arguments);
        play.server_settings = key_values("--server-set", server_settings);
        if (play_app.parsed()) line.command = play;
        if (settings_app.parsed()) line.command = SettingsCommand{};
        if (join_app.parsed())
            line.command = JoinCommand{net::parse_address(address), name, password_file};
    } catch (const CLI::Success& asked) {
        app.exit(asked);
        return std::nullopt;
    } catch (const std::runtime_error& error) {
        throw UsageError("{}", error.what());
    }
    interpret(raw, line);
    return line;
}

}  // namespace goanna::app
