#include "bake/import/interpret.h"

#include <ogr_spatialref.h>

#include "bake/import/formats.h"
#include "bake/manifest.h"
#include "base/error.h"
#include "base/text.h"

namespace goanna::bake {
namespace {

/// White in a picture that gives no heights is this share of its side above black, or at most this.
constexpr double kPictureRelief = 0.1;
constexpr double kHighestPictureM = 3000;
/// Further from 0, coordinates are too coarse to tell one sample from the next.
constexpr double kMaxOriginSamples = 1e12;

/// A small grid near the origin could be in either unit, but not with slopes like walls.
bool looks_like_degrees(const Raster& raster) {
    const auto [west, south, east, north] = raster.bounds();
    const double step = raster.pixel_m();
    const double margin = std::min(step, 1.0);
    if (west < -180 - margin || east > 360 + margin || south < -90 - margin ||
        north > 90 + margin) {
        return false;
    }
    if (step < 0.02) return true;
    const Range range = range_of(raster);
    return step <= 2.5 && range.high - range.low > 3 * std::max(east - west, north - south);
}

Crs crs_named(const std::string& name) {
    if (name == "metres") return nullptr;
    if (name == "degrees") return degrees_crs();
    const auto code = parse_number<int>(name.substr(name.find(':') + 1));
    OGRSpatialReference crs;
    if (code && crs.importFromEPSG(*code) == OGRERR_NONE) {
        if (Crs found = horizontal_crs(&crs)) return found;
    }
    throw Error("{} is no coordinate system that is known; give --crs degrees, metres or EPSG:N",
                name);
}

void set_pixel_size(Raster& raster, double metres) {
    Transform& t = raster.transform;
    const double across = metres / std::hypot(t[1], t[4]);
    const double down = metres / std::hypot(t[2], t[5]);
    t = {t[0] * across, t[1] * across, t[2] * across, t[3] * down, t[4] * down, t[5] * down};
    raster.crs = nullptr;
}

void place(Raster& raster, const ReadOptions& options, Notes& notes) {
    Transform& t = raster.transform;
    const double area = std::abs(t[1] * t[5] - t[2] * t[4]);
    if (!std::isnormal(area) || !(std::hypot(t[0], t[3]) < kMaxOriginSamples * std::sqrt(area))) {
        throw Error("{} has an impossible pixel size or origin; export it again", raster.name);
    }
    if (options.flip) {
        const auto [x, y] = raster.to_map(0, raster.height);
        t = {x, t[1], -t[2], y, t[4], -t[5]};
    }
    if (options.pixel_m) {
        set_pixel_size(raster, *options.pixel_m);
    } else if (raster.placement == Placement::kNothing) {
        const double size = 1.0 * kNodesPerPixel / (is_api(raster.name) ? options.api_scale : 1);
        set_pixel_size(raster, size);
        notes.push_back(fmt::format("{} gives no pixel size; assuming {:g} m (see --pixel-size)",
                                    raster.name, size));
    } else if (raster.placement == Placement::kPosition && !options.crs.empty()) {
        raster.crs = crs_named(options.crs);
    } else if (raster.placement == Placement::kPosition && !raster.crs) {
        if (looks_like_degrees(raster)) raster.crs = degrees_crs();
        notes.push_back(fmt::format("{} names no coordinate system; assuming {} (see --crs)",
                                    raster.name, raster.crs ? "degrees" : "metres"));
    }
}

/// Puts the south-west corner of tiles that have no position at 0, 0.
void lay_out(std::vector<Raster>& rasters, int columns) {
    const int count = static_cast<int>(rasters.size());
    for (int i = 0; i < count; ++i) {
        Raster& tile = rasters[i];
        if (tile.placement == Placement::kPosition) continue;
        if (count > 1 && columns == 0) {
            throw Error("{} does not say where it lies; lay the tiles out with --columns N",
                        tile.name);
        }
        if (tile.width != rasters[0].width || tile.height != rasters[0].height) {
            throw Error("{} and {} differ in size, so --columns cannot lay them out", tile.name,
                        rasters[0].name);
        }
        const int across = std::max(columns, 1);
        const int rows_below = (count - 1) / across - i / across;
        const auto [west, south, east, north] = tile.bounds();
        tile.transform[0] += i % across * (east - west) - west;
        tile.transform[3] += rows_below * (north - south) - south;
    }
}

void crop(std::vector<Raster>& rasters, const std::array<double, 4>& box) {
    const Raster first = rasters.front();
    for (Raster& raster : rasters) {
        if (!same_crs(raster.crs, first.crs)) {
            throw Error("{} and {} have different coordinates, so --crop cannot serve both",
                        first.name, raster.name);
        }
        const auto [x0, z0] = raster.to_sample(box[0], box[1]);
        const auto [x1, z1] = raster.to_sample(box[2], box[3]);
        const auto line = [](double at) {
            return static_cast<int>(std::lround(std::clamp<double>(at, 0, kMaxRasterSide)));
        };
        raster = raster.cropped({{line(std::min(x0, x1)), line(std::min(z0, z1))},
                                 {line(std::max(x0, x1)) - 1, line(std::max(z0, z1)) - 1}});
    }
    std::erase_if(rasters, [](const Raster& part) { return part.width == 0 || part.height == 0; });
    if (!rasters.empty()) return;
    const auto [west, south, east, north] = first.bounds();
    throw Error("--crop leaves nothing of {}, which spans {:.8g},{:.8g},{:.8g},{:.8g}", first.name,
                west, south, east, north);
}

/// Makes the samples `low` and `high` stand for the two heights of `metres`.
void stretch(Raster& raster, double low, double high, std::array<double, 2> metres) {
    raster.scale = high > low ? (metres[1] - metres[0]) / (high - low) : 1;
    raster.offset = metres[0] - low * raster.scale;
    raster.unit = "none";
}

void stretch_all(std::vector<Raster>& rasters, std::array<double, 2> metres) {
    Range all;
    for (Raster& raster : rasters) {
        raster.scale = 1;
        raster.offset = 0;
        const Range own = raster.white > 0 ? Range{0, raster.white, 2} : range_of(raster);
        if (own.count == 0) continue;
        all.add(own.low);
        all.add(own.high);
    }
    for (Raster& raster : rasters) {
        stretch(raster, all.low, all.high, metres);
        raster.water_m.reset();
    }
}

void convert_to_metres(Raster& raster, const ReadOptions& options, Notes& notes) {
    if (!options.vertical_unit.empty()) raster.unit = options.vertical_unit;
    if (const auto metres = unit_metres(raster.unit)) {
        raster.scale *= *metres;
        raster.offset *= *metres;
    } else if (raster.white > 0) {
        const double side = std::max(raster.width, raster.height) * raster.pixel_m();
        const double white_m = std::min(std::ceil(kPictureRelief * side), kHighestPictureM);
        stretch(raster, 0, raster.white, {0, white_m});
        notes.push_back(fmt::format(
            "{} gives no heights; assuming 0 m for black and {:g} m for white (see --height-range)",
            raster.name, white_m));
    } else {
        raster.unit.clear();
        notes.push_back(
            fmt::format("{} names no known unit of height; assuming metres (see --vertical-unit)",
                        raster.name));
    }
}

}  // namespace

std::optional<double> unit_metres(std::string_view name) {
    const std::string unit = lower_case(name);
    const auto has = [&](const char* word) { return unit.find(word) != std::string::npos; };
    if (has("ft") || has("foot") || has("feet")) return has("us") ? 1200.0 / 3937 : 0.3048;
    if (unit == "m" || unit.starts_with("met")) return 1;
    if (unit == "dm" || has("decimet")) return 0.1;
    if (unit == "cm" || has("centimet")) return 0.01;
    if (unit == "mm" || has("millimet")) return 0.001;
    if (unit == "km" || has("kilomet")) return 1000;
    return std::nullopt;
}

std::vector<Raster> open_elevation(const std::vector<std::string>& sources,
                                   const ReadOptions& options, Notes& notes) {
    std::vector<Raster> rasters;
    int64_t samples = 0;
    for (const std::string& source : sources) {
        for (Raster& raster : open_source(source, options, notes)) {
            if (options.nodata) raster.nodata.push_back(*options.nodata);
            place(raster, options, notes);
            samples += int64_t{raster.width} * raster.height;
            rasters.push_back(std::move(raster));
        }
        if (rasters.size() > kMaxRasters || samples > kMaxRasterSamples) {
            throw Error("an import takes at most {} rasters and {} samples; name fewer files",
                        kMaxRasters, kMaxRasterSamples);
        }
    }
    if (rasters.empty()) throw Error("there is nothing to import; name an elevation file");
    lay_out(rasters, options.columns);
    if (!options.height_range) {
        for (Raster& raster : rasters) convert_to_metres(raster, options, notes);
    }
    if (options.crop) crop(rasters, *options.crop);
    if (options.height_range) stretch_all(rasters, *options.height_range);
    for (Raster& raster : rasters) {
        raster.limit = kMaxHeightM;
        if (options.sea_level_m) raster.water_m = options.sea_level_m;
    }
    return rasters;
}

Raster open_one_elevation(const std::string& source, const ReadOptions& options, Notes& notes) {
    std::vector<Raster> rasters = open_elevation({source}, options, notes);
    if (rasters.size() > 1) {
        throw Error("{} holds {} rasters; unpack it and name one", source, rasters.size());
    }
    return std::move(rasters.front());
}

Raster open_values(const std::string& file, Notes& notes) {
    Raster raster = std::move(open_source(file, {}, notes).front());
    if (raster.placement == Placement::kPosition) place(raster, {}, notes);
    return raster;
}

}  // namespace goanna::bake
