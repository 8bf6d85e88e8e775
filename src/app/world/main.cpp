#include "app/world/commands.h"
#include "app/world/enable.h"
#include "app/world/option_types.h"
#include "launcher/world_rules.h"

namespace goanna::app {
namespace {

using bake::kMaxHeightM;

constexpr int kFailure = 1;
constexpr int kUsage = 2;
constexpr const char* kWorldHelp = "A world folder, or the name of one of the launcher's";
constexpr const char* kFooter = R"(Examples:
  goanna-world new hills --seed 7           Generate a landscape
  goanna-world import elevation.tif coast   Bake a real one
  goanna-world import --help                List a command's options

Exit status:
  0 for success, 1 for a failure, 2 for bad usage.)";

CLI::App& add_command(CLI::App& app, WorldOptions& options, const char* name, const char* help) {
    CLI::App& command = *app.add_subcommand(name, help);
    command.add_option("--data-dir", options.data_dir, "Keep named worlds here")->type_name("DIR");
    return command;
}

void add_progress(CLI::App& command, WorldOptions& options) {
    command.add_flag("--progress", options.progress,
                     "Print progress as lines when standard error is not a terminal");
}

void add_bake_flags(CLI::App& command, WorldOptions& options) {
    command.add_flag("--force", options.force, "Bake even though the world has a generated map");
    add_progress(command, options);
}

void add_crop(CLI::App& command, WorldOptions& options, const char* help) {
    add_value(command, "--crop", "W,S,E,N", help, "west,south,east,north",
              [&](const std::string& text) {
                  const auto& box = options.import.read.crop =
                      parse_list<double, 4>(text, ',', -1e9, 1e9);
                  return box && (*box)[0] < (*box)[2] && (*box)[1] < (*box)[3];
              });
}

void add_sea_level(CLI::App& command, WorldOptions& options) {
    add_real(command, "--sea-level", "METRES", options.import.read.sea_level_m, -kMaxHeightM,
             kMaxHeightM, "The height of the water");
}

void add_reading(CLI::App& command, WorldOptions& options) {
    bake::ReadOptions& read = options.import.read;
    add_real(command, "--pixel-size", "METRES", read.pixel_m, 1e-3, 1e6,
             "The distance between samples");
    add_value(command, "--height-range", "LOW,HIGH",
              "Metres for a picture's black and white, or another file's lowest and highest",
              "LOW,HIGH, in metres within 12000 of the sea", [&](const std::string& text) {
                  const auto& range = read.height_range =
                      parse_list<double, 2>(text, ',', -kMaxHeightM, kMaxHeightM);
                  return range && range->front() < range->back();
              });
    add_value(command, "--vertical-unit", "UNIT", "What the file's heights are in",
              "m, dm, cm, mm, km, ft or us-ft", [&](const std::string& text) {
                  return bake::unit_metres(read.vertical_unit = text).has_value();
              });
    command.get_option("--vertical-unit")->excludes("--height-range");
    add_sea_level(command, options);
    add_crop(command, options, "Use only this part, in the coordinates that info prints");
    command.add_option("--crs", read.crs, "The file's coordinates: degrees, metres or EPSG:N")
        ->type_name("CRS")
        ->excludes("--pixel-size");
    add_real(command, "--nodata", "N", read.nodata, -3.5e38, 3.5e38, "A sample that means a void");
    add_size(command, "--samples", read.samples, 1'000'000, "The size of a file with no header");
    command.add_flag("--flip", read.flip, "The file's rows run the other way, north to south");
    add_value(command, "--region", "I1,J1,I2,J2",
              "The samples to ask an API for (default 0,0,1024,1024)", "four whole numbers",
              [&](const std::string& text) {
                  const auto region = parse_list<int, 4>(text, ',', -1'000'000'000, 1'000'000'000);
                  if (region) read.api_region = *region;
                  return region.has_value();
              });
    add_number(command, "--api-scale", read.api_scale, 1, 64,
               "An API's samples to one of its model's");
}

void add_writing(CLI::App& command, WorldOptions& options, const char* name) {
    bake::OutputOptions& writing = options.writing;
    command
        .add_option(name, options.output, "A .tif, .png, .r16, .r32 or Second Life .raw to write")
        ->required();
    add_real(command, "--raise", "METRES", writing.raise_m, -kMaxHeightM, kMaxHeightM,
             "Shift land and water up, or down if negative");
    add_size(command, "--size", writing.size, bake::kMaxRegionSide, "Write this many samples");
    command.add_flag("--clamp", writing.clamp,
                     "RAW: limit heights to 0 to 508 m rather than refuse");
    add_number(command, "--unit-multiple", writing.unit_multiple, 1, 255,
               "RAW: use only height units that are multiples of this");
}

void add_new(CLI::App& app, WorldOptions& options) {
    CLI::App& command = add_command(app, options, "new", "Generate a landscape");
    command.add_option("WORLD", options.world, kWorldHelp)->required();
    add_number<uint64_t>(command, "--seed", options.recipe.seed, 0, UINT64_MAX, "Which landscape");
    add_number(command, "--size", options.recipe.size_nodes, bake::kLeastWorldNodes,
               bake::kMaxWorldNodes, "Nodes across");
    add_bake_flags(command, options);
    command.callback([&] { run_new(options); });
}

void add_import(CLI::App& app, WorldOptions& options) {
    CLI::App& command = add_command(app, options, "import", "Bake real elevation");
    command
        .add_option("FILE", options.inputs,
                    "Elevation files, or the address of a Terrain Diffusion API; then WORLD")
        ->required();
    add_reading(command, options);
    bake::ImportOptions& import = options.import;
    add_number(command, "--columns", import.read.columns, 0, 1024,
               "Lay out tiles that have no position in rows of this many");
    add_real(command, "--scale", "METRES", import.node_m, 1e-4, 1e4, "Real metres across a node");
    add_real(command, "--exaggerate", "FACTOR", import.exaggeration, 0.01, 1000,
             "Multiply heights");
    add_real(command, "--latitude", "DEGREES", import.latitude, -90, 90, "For the climate");
    constexpr std::array<std::array<const char*, 2>, bake::kClimateLayers> kLayers{
        {{"--temperature", "A raster of mean temperature, in degrees Celsius"},
         {"--seasonality", "A raster of its standard deviation, times 100"},
         {"--precipitation", "A raster of precipitation, in mm a year"},
         {"--rain-variability", "A raster of its variability, in per cent"}}};
    for (size_t layer = 0; layer < kLayers.size(); ++layer) {
        command.add_option(kLayers[layer][0], import.climate[layer], kLayers[layer][1])
            ->type_name("FILE");
    }
    add_bake_flags(command, options);
    command.callback([&] {
        if (options.inputs.size() < 2) throw CLI::ValidationError("import needs FILE... WORLD");
        options.world = options.inputs.back();
        options.inputs.pop_back();
        run_import(options);
    });
}

void add_export(CLI::App& app, WorldOptions& options) {
    CLI::App& command = add_command(app, options, "export", "Write a world's elevation to a file");
    command.add_option("WORLD", options.world, kWorldHelp)->required();
    add_writing(command, options, "FILE");
    add_crop(command, options, "Only this part, in nodes");
    command.add_flag("--imported", options.imported_only, "Only the ground that was imported")
        ->excludes("--crop");
    add_sea_level(command, options);
    command.callback([&] { run_export(options); });
}

void add_convert(CLI::App& app, WorldOptions& options) {
    CLI::App& command = *app.add_subcommand("convert", "Turn one elevation file into another");
    command.add_option("IN", options.inputs, "An elevation file")
        ->required()
        ->expected(1)
        ->allow_extra_args(false);
    add_writing(command, options, "OUT");
    add_reading(command, options);
    command.callback([&] { run_convert(options); });
}

void add_flat(CLI::App& app, WorldOptions& options) {
    CLI::App& command = *app.add_subcommand("flat", "Write a level region");
    add_real(command, "--height", "METRES", options.flat_height_m, -kMaxHeightM, kMaxHeightM,
             "Of the ground (default 21)");
    add_writing(command, options, "OUT");
    add_sea_level(command, options);
    command.callback([&] { run_flat(options); });
}

void add_info(CLI::App& app, WorldOptions& options) {
    CLI::App& command = add_command(app, options, "info", "Describe a world or an elevation file");
    command.add_option("WORLD", options.world, "A world, or an elevation file")->required();
    command.add_flag("--json", options.json, "Print JSON");
    add_reading(command, options);
    command.callback([&] { run_info(options); });
}

void add_enable(CLI::App& app, WorldOptions& options) {
    CLI::App& command = add_command(app, options, "enable", "Set a server up for far terrain");
    const auto enable = std::make_shared<EnableCommand>();
    command.add_option("WORLD", options.world, kWorldHelp)->required();
    command.add_option("--config", enable->config, "The server's minetest.conf")
        ->type_name("FILE")
        ->required();
    add_value(command, "--distance", "NODES", "How far players see (default: as set, or 8192)",
              fmt::format("a whole number from 0 to {}", launcher::kMaxDistance),
              [=](const std::string& text) {
                  const auto nodes = parse_list<int, 1>(text, ',', 0, launcher::kMaxDistance);
                  if (nodes) enable->distance = nodes->front();
                  return nodes.has_value();
              });
    command.add_flag("--undo", enable->undo, "Take back what enable did")->excludes("--distance");
    command.callback([=, &options] { run_enable(options, *enable); });
}

void add_scan(CLI::App& app, WorldOptions& options) {
    CLI::App& command = add_command(app, options, "scan", "Make far terrain of an existing map");
    command.add_option("WORLD", options.world, kWorldHelp)->required();
    add_progress(command, options);
    command.callback([&] { run_scan(options); });
}

void add_preview(CLI::App& app, WorldOptions& options) {
    CLI::App& command = add_command(app, options, "preview", "Draw a world as a map");
    command.add_option("WORLD", options.world, kWorldHelp)->required();
    command.add_option("PNG", options.output, "The picture to write")->required();
    command.callback([&] { run_preview(options); });
}

int run(int argc, char** argv) {
    WorldOptions options;
    CLI::App app("Makes the landscapes that Goanna flies over.", "goanna-world");
    app.set_version_flag("--version", "goanna-world " GOANNA_VERSION);
    app.require_subcommand(1);
    for (const auto add : {add_new, add_import, add_export, add_convert, add_flat, add_info,
                           add_enable, add_scan, add_preview}) {
        add(app, options);
    }
    app.footer(kFooter);  // Last, or every command would repeat it.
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

}  // namespace
}  // namespace goanna::app

int main(int argc, char** argv) {
    return goanna::app::run(argc, argv);
}
