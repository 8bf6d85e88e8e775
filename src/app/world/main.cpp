#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "app/world/commands.h"
#include "base/text.h"

namespace {

using goanna::app::WorldOptions;

constexpr int kFailure = 1;
constexpr int kUsage = 2;
constexpr const char* kWorldHelp = "A world folder, or the name of one of the launcher's";

CLI::App& add_command(CLI::App& app, WorldOptions& options, const char* name, const char* help) {
    CLI::App& command = *app.add_subcommand(name, help);
    command.add_option("--data-dir", options.data_dir, "Keep named worlds here")->type_name("DIR");
    return command;
}

void add_bake_flags(CLI::App& command, WorldOptions& options) {
    command.add_flag("--force", options.force, "Bake even though the world has a generated map");
    command.add_flag("--progress", options.progress,
                     "Print progress as lines when standard error is not a terminal");
}

/// Decimal only: CLI11 would take 010 for octal and let -1 wrap round.
template <typename T>
void add_number(CLI::App& command, const std::string& name, T& value, T least, T most,
                const std::string& help) {
    const auto read = [name, least, most, &value](const std::string& text) {
        const auto number = goanna::parse_number<T>(text);
        if (!number || *number < least || *number > most) {
            throw CLI::ValidationError(
                fmt::format("{} must be a whole number from {} to {}", name, least, most));
        }
        value = *number;
    };
    command
        .add_option_function<std::string>(name, read, fmt::format("{} (default {})", help, value))
        ->type_name("N");
}

void add_new(CLI::App& app, WorldOptions& options) {
    CLI::App& command = add_command(app, options, "new", "Generate a landscape");
    command.add_option("WORLD", options.world, kWorldHelp)->required();
    add_number<uint64_t>(command, "--seed", options.recipe.seed, 0, UINT64_MAX, "Which landscape");
    add_number(command, "--size", options.recipe.size_nodes, goanna::bake::kLeastWorldNodes,
               goanna::bake::kMaxWorldNodes, "Nodes across");
    add_bake_flags(command, options);
    command.callback([&] { goanna::app::run_new(options); });
}

void add_import(CLI::App& app, WorldOptions& options) {
    CLI::App& command = add_command(app, options, "import", "Bake real elevation");
    command
        .add_option("FILE", options.inputs, "GeoTIFF or SRTM .hgt files, zipped or not, then WORLD")
        ->required();
    add_bake_flags(command, options);
    command.callback([&] {
        if (options.inputs.size() < 2) throw CLI::ValidationError("import needs FILE... WORLD");
        options.world = options.inputs.back();
        options.inputs.pop_back();
        goanna::app::run_import(options);
    });
}

void add_info(CLI::App& app, WorldOptions& options) {
    CLI::App& command = add_command(app, options, "info", "Describe a world or an elevation file");
    command.add_option("WORLD", options.world, "A world, or an elevation file")->required();
    command.add_flag("--json", options.json, "Print JSON");
    command.callback([&] { goanna::app::run_info(options); });
}

void add_preview(CLI::App& app, WorldOptions& options) {
    CLI::App& command = add_command(app, options, "preview", "Draw a world as a map");
    command.add_option("WORLD", options.world, kWorldHelp)->required();
    command.add_option("PNG", options.output, "The picture to write")->required();
    command.callback([&] { goanna::app::run_preview(options); });
}

}  // namespace

int main(int argc, char** argv) {
    WorldOptions options;
    CLI::App app("Makes the landscapes that Goanna flies over.", "goanna-world");
    app.set_version_flag("--version", "goanna-world " GOANNA_VERSION);
    app.require_subcommand(1);
    for (const auto add : {add_new, add_import, add_info, add_preview}) add(app, options);
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        fmt::print(stderr, "goanna-world: {}; see goanna-world --help\n", error.what());
        return kUsage;
    } catch (const std::exception& error) {
        fmt::print(stderr, "goanna-world: {}\n", error.what());
        return kFailure;
    }
    return 0;
}
