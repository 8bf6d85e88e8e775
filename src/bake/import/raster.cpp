#include "bake/import/raster.h"

#include <cpl_string.h>
#include <gdal_frmts.h>
#include <gdal_priv.h>
#include <ogr_spatialref.h>

#include <mutex>

#include "base/error.h"

namespace goanna::bake {
namespace {

namespace fs = std::filesystem;

constexpr double kFootM = 0.3048;
constexpr double kSurveyFootM = 1200.0 / 3937;
constexpr double kDegreeM = 111'195;
constexpr int kWindowSamples = 1 << 22;

/// Other drivers stay unregistered, since some formats can point at further files or at servers.
void start_gdal() {
    static std::once_flag once;
    std::call_once(once, [] {
        CPLSetErrorHandler(CPLQuietErrorHandler);
        OSRSetPROJEnableNetwork(FALSE);
        CPLSetConfigOption("GTIFF_REPORT_COMPD_CS", "YES");
        GDALSetCacheMax64(256 << 20);
        GDALRegister_GTiff();
        GDALRegister_SRTMHGT();
        GDALRegister_MEM();
    });
}

std::string lower_case(std::string text) {
    for (char& letter : text)
        letter = static_cast<char>(std::tolower(static_cast<uint8_t>(letter)));
    return text;
}

std::string extension(const fs::path& path) {
    return lower_case(path.extension().string());
}

void check_shape(const Raster& raster) {
    GDALDataset& dataset = *raster.dataset;
    if (dataset.GetRasterCount() < 1 ||
        dataset.GetRasterBand(1)->GetColorInterpretation() == GCI_RedBand) {
        throw Error("{} is a picture, not elevation; use a file with a band of heights",
                    raster.name);
    }
    GDALRasterBand& band = *dataset.GetRasterBand(1);
    int block_width = 0;
    int block_height = 0;
    band.GetBlockSize(&block_width, &block_height);
    const double block_bytes = 1.0 * block_width * block_height * dataset.GetRasterCount() *
                               GDALGetDataTypeSizeBytes(band.GetRasterDataType());
    if (int64_t{raster.width()} * raster.height() > kMaxRasterSamples ||
        block_bytes > kMaxRasterBlockBytes) {
        throw Error("{} is too large, at {} by {} samples; crop or shrink it with gdal_translate",
                    raster.name, raster.width(), raster.height());
    }
}

bool looks_like_degrees(const Raster& raster) {
    const auto& t = raster.transform;
    return std::abs(t[1]) < 0.1 && std::abs(t[0]) <= 360 && std::abs(t[3]) <= 90.5 &&
           std::abs(t[3] + t[5] * raster.height()) <= 90.5;
}

void read_placement(Raster& raster, Notes& notes) {
    auto& t = raster.transform;
    if (raster.dataset->GetGeoTransform(t.data()) != CE_None) {
        t = {0, kNodesPerPixel, 0, 0, 0, -kNodesPerPixel};
        notes.push_back(fmt::format("{} gives no pixel size; assuming 30 m", raster.name));
        return;
    }
    if (!std::isnormal(t[1] * t[5] - t[2] * t[4]) || !std::isfinite(t[0] + t[3])) {
        throw Error(
            "{} has an impossible pixel size or origin; set them with gdal_translate -a_ullr",
            raster.name);
    }
    const OGRSpatialReference* crs = raster.dataset->GetSpatialRef();
    if (crs && (crs->IsProjected() || crs->IsGeographic())) {
        raster.crs = std::make_shared<OGRSpatialReference>(*crs);
        raster.crs->StripVertical();
        raster.crs->SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
        return;
    }
    if (looks_like_degrees(raster)) raster.crs = degrees_crs();
    notes.push_back(fmt::format("{} names no coordinate system; assuming {}", raster.name,
                                raster.crs ? "degrees" : "metres at latitude 45"));
}

double height_unit_m(const Raster& raster, Notes& notes) {
    GDALRasterBand& band = *raster.dataset->GetRasterBand(1);
    const OGRSpatialReference* crs = raster.dataset->GetSpatialRef();
    if (crs && crs->IsVertical()) return crs->GetTargetLinearUnits("VERT_CS");
    std::string unit = lower_case(band.GetUnitType());
    if (const char* item = band.GetMetadataItem("UNITS"); item && unit.empty()) {
        unit = lower_case(item);
    }
    const auto has = [&](const char* word) { return unit.find(word) != std::string::npos; };
    if (has("ft") || has("foot") || has("feet")) return has("us") ? kSurveyFootM : kFootM;
    if (unit == "cm" || has("centimet")) return 0.01;
    if (unit == "m" || unit.starts_with("met")) return 1;
    if (!unit.empty() || (crs && crs->IsProjected() && crs->GetLinearUnits() != 1)) {
        notes.push_back(
            fmt::format("{} names no known unit of height; assuming metres", raster.name));
    }
    return 1;
}

void read_units(Raster& raster, Notes& notes) {
    GDALRasterBand& band = *raster.dataset->GetRasterBand(1);
    const double unit = height_unit_m(raster, notes);
    raster.scale = band.GetScale() * unit;
    raster.offset = band.GetOffset() * unit;
    int declared = 0;
    const double nodata = band.GetNoDataValue(&declared);
    if (declared) raster.nodata = static_cast<float>(nodata);
}

Raster open_raster(const std::string& path, const std::string& name, Notes& notes) {
    Raster raster{name};
    raster.dataset.reset(GDALDataset::Open(path.c_str(), GDAL_OF_RASTER | GDAL_OF_READONLY));
    if (!raster.dataset && extension(path) == ".hgt") {
        throw Error("{} is not a whole SRTM tile named like N43E007.hgt; download it again", name);
    }
    if (!raster.dataset) {
        throw Error("{} is damaged, or is not GeoTIFF or SRTM .hgt; convert it with gdal_translate",
                    name);
    }
    check_shape(raster);
    read_placement(raster, notes);
    read_units(raster, notes);
    return raster;
}

std::vector<Raster> open_archive(const fs::path& file, Notes& notes) {
    const std::string root = "/vsizip/" + fs::absolute(file).string() + "/";
    CPLStringList members(VSIReadDirRecursive(root.c_str()));
    members.Sort();
    std::vector<Raster> rasters;
    for (int i = 0; i < members.size(); ++i) {
        const fs::path member = members[i];
        const std::string kind = extension(member);
        // macOS adds a "._" twin of each file.
        if (member.filename().string().starts_with(".")) continue;
        if (kind != ".hgt" && kind != ".tif" && kind != ".tiff") continue;
        if (rasters.size() == kMaxRasters) {
            throw Error("{} holds more than {} rasters; import fewer", file.string(), kMaxRasters);
        }
        rasters.push_back(open_raster(root + member.string(), (file / member).string(), notes));
    }
    if (rasters.empty()) {
        throw Error("{} is cut short, or holds no .hgt or .tif file; download it again",
                    file.string());
    }
    return rasters;
}

double pixel_metres(const Raster& raster) {
    const double size = std::hypot(raster.transform[2], raster.transform[5]);
    if (!raster.crs) return size;
    return size * (raster.crs->IsGeographic() ? kDegreeM : raster.crs->GetLinearUnits());
}

}  // namespace

void Raster::Close::operator()(GDALDataset* open) const {
    GDALClose(open);
}

int Raster::width() const {
    return dataset->GetRasterXSize();
}

int Raster::height() const {
    return dataset->GetRasterYSize();
}

void Raster::read(const std::function<void(Pixel corner, const Field& metres)>& visit) const {
    GDALRasterBand& band = *dataset->GetRasterBand(1);
    const int columns = std::min(width(), kWindowSamples);
    const int rows = kWindowSamples / columns;
    for (int64_t top = 0; top < height(); top += rows) {
        for (int64_t left = 0; left < width(); left += columns) {
            Field window(std::min<int>(columns, width() - left),
                         std::min<int>(rows, height() - top));
            if (band.RasterIO(GF_Read, left, top, window.width, window.height, window.cells.data(),
                              window.width, window.height, GDT_Float32, 0, 0) != CE_None) {
                throw Error("{} is cut short or damaged; download or export it again", name);
            }
            for (float& value : window.cells) {
                const double metres = value * scale + offset;
                value = value != nodata && std::abs(metres) <= kMaxHeightM ? metres : NAN;
            }
            visit({static_cast<int>(left), static_cast<int>(top)}, window);
        }
    }
}

std::shared_ptr<OGRSpatialReference> degrees_crs() {
    auto crs = std::make_shared<OGRSpatialReference>();
    crs->SetWellKnownGeogCS("WGS84");
    crs->SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    return crs;
}

std::vector<Raster> open_rasters(const fs::path& file, Notes& notes) {
    start_gdal();
    std::error_code failure;
    const auto size = fs::file_size(file, failure);
    if (failure) throw Error("cannot read {}: {}", file.string(), failure.message());
    if (size == 0) throw Error("{} is empty; download or export it again", file.string());
    if (extension(file) == ".zip") return open_archive(file, notes);
    std::vector<Raster> rasters;
    rasters.push_back(open_raster(fs::absolute(file).string(), file.string(), notes));
    return rasters;
}

RasterSummary summarise_raster(const fs::path& file, Notes& notes) {
    const std::vector<Raster> rasters = open_rasters(file, notes);
    if (rasters.size() > 1) {
        throw Error("{} holds {} rasters; unpack it and name one", file.string(), rasters.size());
    }
    const Raster& raster = rasters.front();
    RasterSummary summary{raster.width(), raster.height(), kMaxHeightM, -kMaxHeightM,
                          pixel_metres(raster)};
    raster.read([&](Pixel, const Field& window) {
        for (const float metres : window.cells) {
            summary.voids += std::isnan(metres);
            summary.min_m = std::fmin(summary.min_m, metres);
            summary.max_m = std::fmax(summary.max_m, metres);
        }
    });
    if (summary.min_m > summary.max_m) throw Error("{} holds only voids", raster.name);
    return summary;
}

}  // namespace goanna::bake
