#include "bake/import/mosaic.h"

#include <gdal.h>
#include <gdalwarper.h>
#include <ogr_spatialref.h>

#include <utility>

#include "bake/repair.h"
#include "bake/survey.h"
#include "base/error.h"

namespace goanna::bake {
namespace {

/// A sheet with more samples than this along a side is averaged down as it is read.
constexpr int kMaxWorkingSide = 2 * kMaxSurveyPixels + 16;
/// Whole-number samples whose steps are more nodes than this would show as terraces.
constexpr double kTallestTerraceNodes = 1.5;

/// Tiles of one grid. They are joined before they are resampled, so that no seam shows.
struct Sheet {
    std::vector<const Raster*> tiles;
    /// Where each lies, in the samples of the first.
    std::vector<Window> places;
    Window extent;

    explicit Sheet(const Raster& first)
        : tiles{&first}, extent{{0, 0}, {first.width - 1, first.height - 1}} {
        places.push_back(extent);
    }

    /// Takes `raster` if it lies on the grid and overlaps no tile by more than a shared edge.
    bool take(const Raster& raster) {
        const Raster& first = *tiles.front();
        const auto near_grid = [&](int column, int row) {
            const auto [x, y] = raster.to_map(column, row);
            const auto [across, down] = first.to_sample(x, y);
            return std::array{across - column, down - row};
        };
        const auto [x, z] = near_grid(0, 0);
        const auto [far_x, far_z] = near_grid(raster.width, raster.height);
        const double drift = std::abs(far_x - std::round(x)) + std::abs(far_z - std::round(z)) +
                             std::abs(std::remainder(x, 1)) + std::abs(std::remainder(z, 1));
        const bool round_the_world =
            first.in_degrees() && std::abs(raster.transform[0] - first.transform[0]) > 180;
        if (drift > 0.05 || std::abs(x) + std::abs(z) > 1e8 || round_the_world ||
            !same_crs(raster.crs, first.crs)) {
            return false;
        }
        const Pixel low{static_cast<int>(std::lround(x)), static_cast<int>(std::lround(z))};
        const Window place{low, {low.x + raster.width - 1, low.z + raster.height - 1}};
        for (const Window& other : places) {
            if (std::min(place.high.x, other.high.x) > std::max(low.x, other.low.x) &&
                std::min(place.high.z, other.high.z) > std::max(low.z, other.low.z)) {
                return false;
            }
        }
        extent = {{std::min(extent.low.x, low.x), std::min(extent.low.z, low.z)},
                  {std::max(extent.high.x, place.high.x), std::max(extent.high.z, place.high.z)}};
        tiles.push_back(&raster);
        places.push_back(place);
        return true;
    }
};

/// A sheet in memory.
struct Patch {
    Field values;
    /// 1 where there is a tile.
    Field covered;
    Transform transform;
    /// Samples of the sheet along each side of one of the patch.
    int factor;
};

Patch load(const Sheet& sheet, const std::function<void(int64_t samples)>& advance) {
    const Raster& first = *sheet.tiles.front();
    const Window& extent = sheet.extent;
    const int factor = 1 + (std::max(extent.width(), extent.height()) - 1) / kMaxWorkingSide;
    const Field blank(1 + (extent.width() - 1) / factor, 1 + (extent.height() - 1) / factor);
    const auto [x, y] = first.to_map(extent.low.x, extent.low.z);
    const Transform& t = first.transform;
    Patch patch{
        blank, blank, {x, t[1] * factor, t[2] * factor, y, t[4] * factor, t[5] * factor}, factor};
    Field& counts = patch.covered;
    for (size_t i = 0; i < sheet.tiles.size(); ++i) {
        const Pixel low = sheet.places[i].low;
        sheet.tiles[i]->read([&](Pixel start, std::span<float> samples) {
            const int row = counts.cell(0, (low.z - extent.low.z + start.z) / factor);
            int column = low.x - extent.low.x + start.x;
            for (const float value : samples) {
                const int cell = row + column++ / factor;
                if (std::isnan(value)) continue;
                patch.values[cell] += (value - patch.values[cell]) / ++counts[cell];
            }
            advance(std::ssize(samples));
        });
    }
    for (int cell = 0; cell < counts.size(); ++cell) {
        if (std::exchange(counts[cell], 0) == 0) patch.values[cell] = NAN;
    }
    for (const Window& place : sheet.places) {
        for (int z = place.low.z; z <= place.high.z; ++z) {
            float* row = &patch.covered(0, (z - extent.low.z) / factor);
            std::fill(row + (place.low.x - extent.low.x) / factor,
                      row + (place.high.x - extent.low.x) / factor + 1, 1);
        }
    }
    return patch;
}

using Dataset = std::unique_ptr<void, void (*)(void*)>;

/// A dataset that reads and writes `field` in place.
Dataset view_of(Field& field, Transform transform, const Crs& crs) {
    Dataset dataset(GDALCreate(GDALGetDriverByName("MEM"), "", field.width, field.height, 0,
                               GDT_Float32, nullptr),
                    GDALClose);
    const std::string option =
        fmt::format("DATAPOINTER={}", static_cast<void*>(field.cells.data()));
    const std::array<const char*, 2> options{option.c_str(), nullptr};
    GDALAddBand(dataset.get(), GDT_Float32, options.data());
    GDALSetRasterNoDataValue(GDALGetRasterBand(dataset.get(), 1), NAN);
    GDALSetGeoTransform(dataset.get(), transform.data());
    GDALSetSpatialRef(dataset.get(), OGRSpatialReference::ToHandle(crs.get()));
    return dataset;
}

void add_patch(Mosaic& mosaic, Patch& patch, const Raster& first, const Frame& frame) {
    const auto warped = [&](Field& field, GDALResampleAlg method) {
        Field result(frame.width, frame.height, NAN);
        const Dataset from = view_of(field, patch.transform, first.crs);
        const Dataset to = view_of(result, frame.transform, frame.crs);
        constexpr double kMaxErrorPixels = 0.02;
        if (GDALReprojectImage(from.get(), nullptr, to.get(), nullptr, method, 0, kMaxErrorPixels,
                               nullptr, nullptr, nullptr) != CE_None) {
            throw Error("cannot project {}; check its coordinate system (see --crs)", first.name);
        }
        GDALFlushCache(to.get());
        return result;
    };
    const Range range = range_of(patch.values);
    const Field covered = warped(patch.covered, GRA_NearestNeighbour);
    const Field cubic = warped(patch.values, GRA_Cubic);
    // Cubic curves overshoot, which would dig pools and raise bars along a coast.
    const Field linear = warped(patch.values, GRA_Bilinear);
    for (int cell = 0; cell < cubic.size(); ++cell) {
        mosaic.covered[cell] |= covered[cell] == 1;
        if (std::isnan(linear[cell]) || std::isnan(cubic[cell])) continue;
        const float value = mix(linear[cell], cubic[cell], ramp(2, 30, std::abs(linear[cell])));
        mosaic.values[cell] = std::clamp(value, range.low, range.high);
    }
}

void mend(Patch& patch, const Raster& first, const Frame& frame, Notes& notes) {
    if (patch.factor > 1) return;
    if (first.crs && remove_ribs(patch.values)) {
        notes.push_back(fmt::format(
            "{} is ribbed by a nearest-neighbour reprojection; the ribs are smoothed away",
            first.name));
    }
    if (first.whole && first.scale * kNodesPerPixel / frame.pixel_m > kTallestTerraceNodes) {
        remove_terraces(patch.values, static_cast<float>(first.scale));
    }
}

}  // namespace

Mosaic read_mosaic(const std::vector<Raster>& rasters, const Frame& frame, Notes& notes,
                   const Work& work) {
    std::vector<Sheet> sheets;
    int64_t total = 0;
    for (const Raster& raster : rasters) {
        if (sheets.empty() || !sheets.back().take(raster)) sheets.emplace_back(raster);
        total += int64_t{raster.width} * raster.height;
    }
    int64_t done = 0;
    const auto advance = [&, step = total / 50 + 1](int64_t samples) {
        if (done % step + samples >= step) work.progress("Reading", 1.0f * done / total);
        done += samples;
    };
    Mosaic mosaic{Field(frame.width, frame.height, NAN), Mask(frame.width, frame.height)};
    for (const Sheet& sheet : sheets) {
        Patch patch = load(sheet, advance);
        mend(patch, *sheet.tiles.front(), frame, notes);
        add_patch(mosaic, patch, *sheet.tiles.front(), frame);
    }
    return mosaic;
}

}  // namespace goanna::bake
