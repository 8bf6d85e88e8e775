#include <nlohmann/json.hpp>

#include "app/world/commands.h"
#include "bake/import/summary.h"
#include "base/error.h"

namespace goanna::app {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

/// Enough for a RAW file's 1/128 m, without the noise of a float's last bits.
double tidy(double value) {
    return std::round(value * 1e7) / 1e7;
}

Json describe_area(const bake::Bake& baked, const bake::Window& area) {
    const bake::Range range = bake::range_of(bake::heightmap_of(baked, area).metres);
    return {{"width", area.width()},
            {"height", area.height()},
            {"min_m", tidy(range.low)},
            {"max_m", tidy(range.high)}};
}

Json describe_world(const fs::path& world) {
    const bake::Bake baked = bake::read_bake(world);
    const auto& heights = baked.planes[bake::kElevation].cells;
    const auto land = std::count_if(heights.begin(), heights.end(), [](int m) { return m >= 0; });
    const bake::Manifest& manifest = baked.manifest;
    const bake::Datum datum = manifest.datum();
    Json facts = describe_area(baked, manifest.whole());
    facts.update({{"pixel_m", tidy(datum.pixel_m)},
                  {"units", "metres"},
                  {"voids", 0},
                  {"node_m", tidy(datum.pixel_m / bake::kNodesPerPixel)},
                  {"height_step_m", tidy(datum.height_unit_m)},
                  {"water_m", datum.sea_level_m},
                  {"land_percent", std::round(1000.0 * land / heights.size()) / 10},
                  {"spawn_m", std::lround(datum.real_m(baked.elevation_m(0, 0)))},
                  {"source", manifest.source},
                  {"content_hash", manifest.content_hash}});
    if (manifest.imported) facts["imported"] = describe_area(baked, datum.area);
    return facts;
}

Json describe_file(const WorldOptions& options) {
    bake::Notes notes;
    const bake::RasterSummary raster =
        bake::summarise_raster(options.world, options.import.read, notes);
    print_notes(notes);
    Json facts{{"width", raster.width},
               {"height", raster.height},
               {"min_m", tidy(raster.min_m)},
               {"max_m", tidy(raster.max_m)},
               {"pixel_m", tidy(raster.pixel_m)},
               {"units", raster.units},
               {"voids", raster.voids},
               {"format", raster.format},
               {"coordinates", raster.coordinates}};
    for (const double edge : raster.bounds) facts["bounds"].push_back(tidy(edge));
    for (const auto& [key, value] : {std::pair{"water_m", raster.water_m},
                                     {"raw_step_m", raster.raw_step_m},
                                     {"raw_worst_error_m", raster.raw_error_m}}) {
        if (value) facts[key] = tidy(*value);
    }
    return facts;
}

std::string text_of(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

void run_info(const WorldOptions& options) {
    std::error_code ignored;
    const bool is_file = bake::is_api(options.world) || fs::is_regular_file(options.world, ignored);
    if (!is_file && !fs::exists(world_folder(options), ignored)) {
        throw Error("there is no file or world called {}; check the name", options.world);
    }
    const Json facts = is_file ? describe_file(options) : describe_world(world_folder(options));
    if (options.json) return fmt::print("{}\n", text_of(facts));
    for (const auto& [key, value] : facts.items()) {
        std::string text = text_of(value);
        if (value.is_number_float()) text = fmt::format("{:.7g}", value.get<double>());
        std::erase(text, '"');
        fmt::print("{:<19}{}\n", key, text);
    }
}

}  // namespace goanna::app
