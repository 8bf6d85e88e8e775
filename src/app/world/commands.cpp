#include "app/world/commands.h"

#include <nlohmann/json.hpp>

#include "app/world/progress_line.h"
#include "bake/import/import.h"
#include "bake/preview.h"
#include "base/error.h"
#include "base/files.h"
#include "launcher/data_dirs.h"

namespace goanna::app {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

fs::path world_folder(const WorldOptions& options) {
    std::error_code ignored;
    if (fs::is_regular_file(options.world, ignored)) {
        throw Error("{} is a file; name a world folder", options.world);
    }
    // A path needs no home folder to resolve it.
    if (options.world.find('/') != std::string::npos)
        return launcher::resolve_world({}, options.world);
    return launcher::resolve_world(launcher::DataDirs::locate(options.data_dir), options.world);
}

void print_notes(const bake::Notes& notes) {
    for (const std::string& note : notes) fmt::print(stderr, "Note: {}\n", note);
}

int highest_m(const bake::Bake& baked) {
    const auto& heights = baked.planes[bake::kElevation].cells;
    return *std::max_element(heights.begin(), heights.end());
}

/// Makes a bake with `make(work)` and writes it to the world.
template <typename Make>
void bake_world(const WorldOptions& options, Make make) {
    const fs::path world = world_folder(options);
    bake::check_destination(world, options.force);
    const bake::Bake baked = [&] {
        constexpr float kMakingShare = 0.96f;
        const ProgressLine line(options.progress);
        bake::Bake made = make(line.work().part(0, kMakingShare));
        line.work().progress("Writing", kMakingShare);
        bake::write_bake(made, world, options.force);
        line.work().progress("Done", 1);
        return made;
    }();
    fmt::print("Baked {}: {} nodes across, up to {} m, spawn at {:.0f} m\n", world.string(),
               baked.manifest.side() * bake::kNodesPerPixel, highest_m(baked),
               baked.elevation_m(0, 0));
}

Json describe_world(const fs::path& world) {
    const bake::Bake baked = bake::read_bake(world);
    const auto& heights = baked.planes[bake::kElevation].cells;
    const auto land = std::count_if(heights.begin(), heights.end(), [](int m) { return m >= 0; });
    const bake::Manifest& manifest = baked.manifest;
    return {{"width", manifest.side()},
            {"height", manifest.side()},
            {"min_m", *std::min_element(heights.begin(), heights.end())},
            {"max_m", highest_m(baked)},
            {"pixel_m", manifest.pixel_m},
            {"land_percent", std::round(1000.0 * land / heights.size()) / 10},
            {"spawn_m", std::lround(baked.elevation_m(0, 0))},
            {"source", manifest.source},
            {"content_hash", manifest.content_hash}};
}

Json describe_file(const fs::path& file) {
    bake::Notes notes;
    const bake::RasterSummary raster = bake::summarise_raster(file, notes);
    print_notes(notes);
    const auto millimetres = [](double metres) { return std::round(metres * 1000) / 1000; };
    return {{"width", raster.width},
            {"height", raster.height},
            {"min_m", millimetres(raster.min_m)},
            {"max_m", millimetres(raster.max_m)},
            {"pixel_m", millimetres(raster.pixel_m)},
            {"voids", raster.voids}};
}

}  // namespace

void run_new(const WorldOptions& options) {
    bake_world(options,
               [&](const bake::Work& work) { return bake::generate(options.recipe, work); });
}

void run_import(const WorldOptions& options) {
    bake::Notes notes;
    bake_world(options, [&](const bake::Work& work) {
        constexpr float kReadingShare = 0.15f;
        return bake::bake_survey(
            bake::read_survey(options.inputs, notes, work.part(0, kReadingShare)),
            work.part(kReadingShare, 1));
    });
    print_notes(notes);
}

void run_info(const WorldOptions& options) {
    std::error_code ignored;
    const bool is_file = fs::is_regular_file(options.world, ignored);
    if (!is_file && !fs::exists(world_folder(options), ignored)) {
        throw Error("there is no file or world called {}; check the name", options.world);
    }
    const Json facts =
        is_file ? describe_file(options.world) : describe_world(world_folder(options));
    if (options.json) return fmt::print("{}\n", facts.dump());
    for (const auto& fact : facts.items())
        fmt::print("{:<14}{}\n", fact.key(), fact.value().dump());
}

void run_preview(const WorldOptions& options) {
    write_file(options.output, bake::preview_png(bake::read_bake(world_folder(options))));
}

}  // namespace goanna::app
