#include "bake/import/summary.h"

#include <ogr_spatialref.h>

#include "bake/import/interpret.h"
#include "bake/sl_raw.h"
#include "base/error.h"

namespace goanna::bake {
namespace {

std::string units_in_words(const std::string& unit) {
    if (unit.empty()) return "metres (assumed)";
    const double metres = unit_metres(unit).value_or(0);
    if (metres == 1) return "metres";
    return std::abs(metres - 0.3048) < 1e-4 ? "feet" : unit;
}

RawUnits units_of(const Raster& raw) {
    RawUnits units;
    raw.channel(1).read([&](Pixel, std::span<float> samples) {
        for (const float unit : samples) units.set(static_cast<size_t>(unit));
    });
    return units;
}

}  // namespace

RasterSummary summarise_raster(const std::string& source, const ReadOptions& options,
                               Notes& notes) {
    const Raster raster = open_one_elevation(source, options, notes);
    const RawScale finest(units_in_multiples_of(1));
    Range range;
    float raw_error = 0;
    raster.read([&](Pixel, std::span<float> samples) {
        for (const float metres : samples) {
            if (std::isnan(metres)) continue;
            range.add(metres);
            raw_error = std::max(raw_error, std::abs(finest.nearest(metres).metres() - metres));
        }
    });
    if (range.count == 0) {
        throw Error("{} has no heights within 12,000 m of the sea; see --vertical-unit", source);
    }
    const char* crs_name = raster.crs ? raster.crs->GetName() : "metres";
    RasterSummary summary{
        raster.width,     raster.height,
        range.low,        range.high,
        raster.pixel_m(), std::max<int64_t>(int64_t{raster.width} * raster.height - range.count, 0),
        raster.format,    units_in_words(raster.unit),
        raster.bounds(),  raster.in_degrees() ? "degrees" : crs_name ? crs_name : "unnamed",
        raster.water_m};
    if (raster.channels.size() == kRawChannels) {
        summary.raw_step_m = RawScale(units_of(raster)).widest_step(range.low, range.high);
        summary.raw_error_m = *summary.raw_step_m / 2;
    } else if (range.low >= 0 && range.high <= kHighestRawM) {
        summary.raw_error_m = raw_error;
    }
    return summary;
}

}  // namespace goanna::bake
