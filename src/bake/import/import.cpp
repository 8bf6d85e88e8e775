#include "bake/import/import.h"

#include <gdal_priv.h>
#include <gdalwarper.h>

#include "bake/import/frame.h"
#include "base/error.h"

namespace goanna::bake {
namespace {

/// A raster with more samples than this along a side is averaged down as it is read.
constexpr int kMaxWorkingSide = 3 * kMaxSurveyPixels;

/// A raster's heights in memory.
struct Patch {
    Field metres;
    std::array<double, 6> transform;
    float lowest = kMaxHeightM;
    float highest = -kMaxHeightM;
};

Patch load(const Raster& raster) {
    const int factor = 1 + (std::max(raster.width(), raster.height()) - 1) / kMaxWorkingSide;
    Patch patch{Field(1 + (raster.width() - 1) / factor, 1 + (raster.height() - 1) / factor),
                raster.transform};
    for (const int term : {1, 2, 4, 5}) patch.transform[term] *= factor;
    Grid<int> counts(patch.metres.width, patch.metres.height);
    raster.read([&](Pixel corner, const Field& window) {
        for (int z = 0; z < window.height; ++z) {
            for (int x = 0; x < window.width; ++x) {
                const float metres = window(x, z);
                if (std::isnan(metres)) continue;
                const int cell = counts.cell((corner.x + x) / factor, (corner.z + z) / factor);
                patch.metres[cell] += (metres - patch.metres[cell]) / ++counts[cell];
                patch.lowest = std::min(patch.lowest, metres);
                patch.highest = std::max(patch.highest, metres);
            }
        }
    });
    for (int cell = 0; cell < counts.size(); ++cell) {
        if (counts[cell] == 0) patch.metres[cell] = NAN;
    }
    return patch;
}

/// A dataset that reads and writes `field` in place.
GDALDatasetUniquePtr view_of(Field& field, std::array<double, 6> transform,
                             const OGRSpatialReference* crs) {
    GDALDatasetUniquePtr dataset(GetGDALDriverManager()->GetDriverByName("MEM")->Create(
        "", field.width, field.height, 0, GDT_Float32, nullptr));
    CPLStringList options;
    options.SetNameValue("DATAPOINTER",
                         fmt::format("{}", static_cast<void*>(field.cells.data())).c_str());
    dataset->AddBand(GDT_Float32, options.List());
    dataset->GetRasterBand(1)->SetNoDataValue(NAN);
    dataset->SetGeoTransform(transform.data());
    dataset->SetSpatialRef(crs);
    return dataset;
}

Field warped(Patch& patch, const Raster& raster, const Frame& frame, GDALResampleAlg method) {
    Field result(frame.width, frame.height, NAN);
    const auto from = view_of(patch.metres, patch.transform, raster.crs.get());
    const auto to = view_of(result, frame.transform, frame.crs.get());
    constexpr double kMaxErrorPixels = 0.05;
    if (GDALReprojectImage(from.get(), nullptr, to.get(), nullptr, method, 0, kMaxErrorPixels,
                           nullptr, nullptr, nullptr) != CE_None) {
        throw Error("cannot project {}; reproject it with gdalwarp", raster.name);
    }
    return result;
}

void mark_covered(Mask& covered, const Raster& raster, const Frame& frame) {
    constexpr int kSide = 16;
    Patch ones{Field(kSide, kSide, 1), raster.transform};
    for (const int term : {1, 4}) ones.transform[term] *= 1.0 * raster.width() / kSide;
    for (const int term : {2, 5}) ones.transform[term] *= 1.0 * raster.height() / kSide;
    const Field footprint = warped(ones, raster, frame, GRA_NearestNeighbour);
    for (int cell = 0; cell < covered.size(); ++cell) covered[cell] |= footprint[cell] == 1;
}

void add_to_mosaic(Field& mosaic, const Raster& raster, const Frame& frame) {
    Patch patch = load(raster);
    if (patch.lowest > patch.highest) return;
    const Field cubic = warped(patch, raster, frame, GRA_Cubic);
    // Cubic curves overshoot, which would dig pools and raise bars along a coast.
    const Field linear = warped(patch, raster, frame, GRA_Bilinear);
    for (int cell = 0; cell < mosaic.size(); ++cell) {
        if (std::isnan(linear[cell]) || std::isnan(cubic[cell])) continue;
        const float metres = mix(linear[cell], cubic[cell], ramp(2, 30, std::abs(linear[cell])));
        mosaic[cell] = std::clamp(metres, patch.lowest, patch.highest);
    }
}

std::vector<Raster> open_all(const std::vector<std::filesystem::path>& files, Notes& notes) {
    std::vector<Raster> rasters;
    int64_t samples = 0;
    for (const auto& file : files) {
        for (Raster& raster : open_rasters(file, notes)) {
            samples += int64_t{raster.width()} * raster.height();
            rasters.push_back(std::move(raster));
        }
        if (rasters.size() > kMaxRasters || samples > kMaxRasterSamples) {
            throw Error("an import takes at most {} rasters and {} samples; name fewer files",
                        kMaxRasters, kMaxRasterSamples);
        }
    }
    if (rasters.empty()) throw Error("there is nothing to import; name an elevation file");
    return rasters;
}

}  // namespace

Survey read_survey(const std::vector<std::filesystem::path>& files, Notes& notes,
                   const Work& work) {
    const std::vector<Raster> rasters = open_all(files, notes);
    const Frame frame = frame_for(rasters, notes);
    Survey survey{Field(frame.width, frame.height, NAN),
                  Mask(frame.width, frame.height),
                  static_cast<float>(frame.pixel_m),
                  frame.south_latitude,
                  frame.north_latitude,
                  files.front().filename().string()};
    if (files.size() > 1) survey.source += fmt::format(" and {} more", files.size() - 1);
    for (size_t i = 0; i < rasters.size(); ++i) {
        work.progress("Reading", static_cast<float>(i) / rasters.size());
        add_to_mosaic(survey.height, rasters[i], frame);
        mark_covered(survey.covered, rasters[i], frame);
    }
    return survey;
}

}  // namespace goanna::bake
