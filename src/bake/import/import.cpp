#include "bake/import/import.h"

#include <filesystem>

#include "bake/import/interpret.h"
#include "bake/import/mosaic.h"
#include "base/error.h"

namespace goanna::bake {
namespace {

/// Where the sea is put, if it has to be chosen: this many nodes under the lowest ground.
constexpr double kLowestGroundNodes = 40;
/// Magnified land is left no higher above the sea than this.
constexpr double kHighestFloorNodes = 1000;

struct Plausible {
    float low;
    float high;
    const char* unit;
};
constexpr std::array<Plausible, kClimateLayers> kPlausible{
    {{-70, 50, "°C"}, {0, 4000, "°C × 100"}, {0, 30000, "mm a year"}, {0, 320, "per cent"}}};

/// Returns whether the sea was moved, to where the files cannot show any of it.
bool choose_sea_level(Datum& datum, const Raster& first, const ImportOptions& options,
                      const Range& range, Notes& notes) {
    const double node_m = datum.pixel_m / kNodesPerPixel / options.exaggeration;
    datum.sea_level_m = first.water_m.value_or(0);
    const bool drowned = first.water_m && range.high < datum.sea_level_m + node_m;
    const bool towering = !first.water_m && node_m < 1 && range.low / node_m > kHighestFloorNodes;
    if (options.read.sea_level_m || !(drowned || towering)) return false;
    datum.sea_level_m = std::floor(range.low - kLowestGroundNodes * node_m);
    notes.push_back(fmt::format(
        "the sea is put at {:g} m, under the lowest ground (see --sea-level)", datum.sea_level_m));
    return true;
}

// A bake stores whole numbers, and its readers take them as metres. So that they stay no coarser
// than a node, magnified land is stored as if it really were that large.
void store_heights(Survey& survey, const Range& range, double exaggeration, Notes& notes) {
    Datum& datum = survey.datum;
    double node_m = datum.pixel_m / kNodesPerPixel / exaggeration;
    if (const double least = (range.high - datum.sea_level_m) / kMaxReliefNodes; node_m < least) {
        notes.push_back(
            fmt::format("heights are scaled by {:.3g} to fit the world", node_m / least));
        node_m = least;
    }
    datum.height_unit_m = std::min(node_m, 1.0);
    survey.pixel_m = static_cast<float>(kNodesPerPixel * node_m / datum.height_unit_m);
    for (float& height : survey.height.cells) {
        height = static_cast<float>((height - datum.sea_level_m) / datum.height_unit_m);
    }
}

Field read_climate_file(const std::string& file, const Frame& frame, const Plausible& plausible,
                        Notes& notes) {
    Raster raster = open_values(file, notes);
    if (raster.placement != Placement::kPosition || !raster.crs != !frame.crs) {
        const Transform& t = frame.transform;
        const double width = t[1] * frame.width;
        const double height = t[5] * frame.height * (raster.transform[5] < 0 ? -1 : 1);
        raster.transform = {t[0], width / raster.width,  0, t[3] - std::min(height, 0.0),
                            0,    height / raster.height};
        raster.crs = frame.crs;
        notes.push_back(
            fmt::format("{} cannot be placed on the land; stretching it over all", file));
    }
    raster = part_under(frame, raster);
    Field values;
    Notes ignored;
    if (raster.width > 0 && raster.height > 0)
        values = read_mosaic({raster}, frame, ignored, {}).values;
    const Range range = range_of(values);
    if (range.count == 0)
        throw Error("{} has no values over the land; use one that covers it", file);
    if (range.low < plausible.low || range.high > plausible.high) {
        throw Error("{} runs from {:g} to {:g}, which cannot be {}; convert it", file, range.low,
                    range.high, plausible.unit);
    }
    return values;
}

void read_climate(Survey& survey, const std::vector<Raster>& rasters, const Frame& frame,
                  const ImportOptions& options, Notes& notes) {
    for (int layer = 0; layer < kClimateLayers; ++layer) {
        std::vector<Raster> channels;
        for (const Raster& raster : rasters) {
            if (raster.channels.size() == kClimateLayers) channels.push_back(raster.channel(layer));
        }
        if (!options.climate[layer].empty()) {
            survey.climate[layer] =
                read_climate_file(options.climate[layer], frame, kPlausible[layer], notes);
        } else if (!channels.empty()) {
            survey.climate[layer] = read_mosaic(channels, frame, notes, {}).values;
        }
    }
}

std::string describe(const std::vector<std::string>& sources) {
    const std::string first = is_api(sources[0])
                                  ? "Terrain Diffusion"
                                  : std::filesystem::path(sources[0]).filename().string();
    return sources.size() > 1 ? fmt::format("{} and {} more", first, sources.size() - 1) : first;
}

}  // namespace

Survey read_survey(const std::vector<std::string>& sources, const ImportOptions& options,
                   Notes& notes, const Work& work) {
    work.progress("Reading", 0);
    const std::vector<Raster> rasters = open_elevation(sources, options.read, notes);
    const Frame frame = frame_for(rasters, options.node_m, notes);
    Mosaic mosaic = read_mosaic(rasters, frame, notes, work);
    const Range range = range_of(mosaic.values);
    if (range.count == 0) {
        throw Error(
            "{} has no heights within 12,000 m of the sea; see --vertical-unit and "
            "--height-range",
            rasters[0].name);
    }
    Survey survey{.height = std::move(mosaic.values),
                  .covered = std::move(mosaic.covered),
                  .south_latitude = options.latitude.value_or(frame.south_latitude),
                  .north_latitude = options.latitude.value_or(frame.north_latitude),
                  .source = describe(sources),
                  .datum = {.pixel_m = frame.pixel_m},
                  .shows_lakes = rasters[0].placement == Placement::kPosition};
    if (choose_sea_level(survey.datum, rasters[0], options, range, notes)) {
        survey.covered = Mask(frame.width, frame.height);
    }
    store_heights(survey, range, options.exaggeration, notes);
    read_climate(survey, rasters, frame, options, notes);
    return survey;
}

}  // namespace goanna::bake
