#include <cpl_conv.h>
#include <gdal.h>
#include <gdal_frmts.h>
#include <ogr_spatialref.h>

#include <mutex>

#include "bake/import/formats.h"
#include "base/error.h"
#include "base/text.h"

namespace goanna::bake {
namespace {

constexpr int kWindowSamples = 1 << 20;
/// How far the channels of a grey picture may differ, as a share of white.
constexpr float kGreyTolerance = 0.01f;

using Dataset = std::shared_ptr<void>;

Dataset open_dataset(const File& file) {
    GDALDatasetH handle = GDALOpen(file.path.c_str(), GA_ReadOnly);
    if (handle && GDALGetRasterCount(handle) > 0) return {handle, GDALClose};
    if (handle) GDALClose(handle);
    if (lower_case(file.name).find(".hgt") != std::string::npos) {
        throw Error("{} is not a whole SRTM tile named like N43E007.hgt; download it again",
                    file.name);
    }
    throw Error(
        "{} is damaged, or is not GeoTIFF, PNG, .hgt, .asc, .xyz, .ter, .r16, .r32 or .raw; "
        "export it again",
        file.name);
}

/// Turns a window of the bands of a picture, or of the one band of anything else, into samples.
class BandReader {
public:
    BandReader(File file, GDALDatasetH dataset, float white) : file_(std::move(file)) {
        GDALRasterBandH band = GDALGetRasterBand(dataset, 1);
        const int count = GDALGetRasterCount(dataset);
        coloured_ = count >= 3 && GDALGetRasterColorInterpretation(band) == GCI_RedBand;
        alpha_ = count > 1 && GDALGetRasterColorInterpretation(GDALGetRasterBand(dataset, count)) ==
                                  GCI_AlphaBand;
        if (coloured_) bands_ = {1, 2, 3};
        if (alpha_) bands_.push_back(count);
        tolerance_ = kGreyTolerance * white;
        GDALColorTableH table = white > 0 ? GDALGetRasterColorTable(band) : nullptr;
        for (int i = 0; table && i < GDALGetColorEntryCount(table); ++i) {
            const GDALColorEntry& entry = *GDALGetColorEntry(table, i);
            palette_.push_back({1.0f * entry.c1, 1.0f * entry.c2, 1.0f * entry.c3});
        }
    }

    // The file is opened for each reading, so that a mosaic holds one descriptor and one cache.
    void operator()(Window wanted, const RunVisitor& visit) const {
        const Dataset dataset = open_dataset(file_);
        int block_columns = 0;
        int block_rows = 0;
        GDALGetBlockSize(GDALGetRasterBand(dataset.get(), 1), &block_columns, &block_rows);
        const int width = wanted.high.x - wanted.low.x + 1;
        // Tiles are taken a few at a time, so that each is unpacked once.
        const bool tiled = block_columns < GDALGetRasterXSize(dataset.get());
        const int columns =
            std::min(width, kWindowSamples / (tiled ? std::min(block_rows, 1024) : 1));
        const int rows = kWindowSamples / columns;
        for (int top = wanted.low.z; top <= wanted.high.z; top += rows) {
            for (int left = wanted.low.x; left <= wanted.high.x; left += columns) {
                read(dataset.get(), {left, top}, std::min(columns, wanted.high.x - left + 1),
                     std::min(rows, wanted.high.z - top + 1), visit);
            }
        }
    }

private:
    void read(GDALDatasetH dataset, Pixel corner, int columns, int rows,
              const RunVisitor& visit) const {
        std::vector<int> bands = bands_;  // GDAL takes no const list
        const int count = static_cast<int>(bands.size());
        Field window(columns, rows * count);
        if (GDALDatasetRasterIO(dataset, GF_Read, corner.x, corner.z, columns, rows,
                                window.cells.data(), columns, rows, GDT_Float32, count,
                                bands.data(), 0, 0, 0) != CE_None) {
            throw Error("{} is cut short or damaged; download or export it again", file_.name);
        }
        const int plane = columns * rows;
        for (int cell = 0; (count > 1 || !palette_.empty()) && cell < plane; ++cell) {
            float& value = window[cell];
            if (alpha_ && window[cell + (count - 1) * plane] == 0) {
                value = NAN;
            } else if (coloured_) {
                value = grey({value, window[cell + plane], window[cell + 2 * plane]});
            } else if (!palette_.empty()) {
                value = grey(palette_[std::min<size_t>(value, palette_.size() - 1)]);
            }
        }
        for (int z = 0; z < rows; ++z) {
            visit({corner.x, corner.z + z}, {&window(0, z), static_cast<size_t>(columns)});
        }
    }

    float grey(std::array<float, 3> rgb) const {
        if (std::max(std::abs(rgb[0] - rgb[1]), std::abs(rgb[2] - rgb[1])) > tolerance_) {
            throw Error("{} is a colour picture, not elevation; use a grey heightmap", file_.name);
        }
        return rgb[1];
    }

    File file_;
    bool coloured_;
    bool alpha_;
    /// Only those that are used, since a file may have thousands.
    std::vector<int> bands_{1};
    float tolerance_;
    std::vector<std::array<float, 3>> palette_;
};

void check_blocks(const Raster& raster, GDALDatasetH dataset, GDALRasterBandH band) {
    check_size(raster.name, raster.width, raster.height);
    int columns = 0;
    int rows = 0;
    GDALGetBlockSize(band, &columns, &rows);
    const double bytes = 1.0 * columns * rows * GDALGetRasterCount(dataset) *
                         GDALGetDataTypeSizeBytes(GDALGetRasterDataType(band));
    if (bytes > kMaxRasterBlockBytes) {
        throw Error("{} is too large for the way it is stored; save it in tiles", raster.name);
    }
}

void read_placement(Raster& raster, GDALDatasetH dataset, const File& file) {
    Transform t;
    if (GDALGetGeoTransform(dataset, t.data()) != CE_None) return;
    raster.transform = t;
    raster.placement = Placement::kPosition;
    raster.crs = horizontal_crs(OGRSpatialReference::FromHandle(GDALGetSpatialRef(dataset)));
    if (!raster.crs) raster.crs = sidecar_crs(file);
}

void read_units(Raster& raster, GDALDatasetH dataset, GDALRasterBandH band) {
    raster.scale = GDALGetRasterScale(band, nullptr);
    raster.offset = GDALGetRasterOffset(band, nullptr);
    raster.unit = GDALGetRasterUnitType(band);
    if (const char* item = GDALGetMetadataItem(band, "UNITS", nullptr);
        item && raster.unit.empty()) {
        raster.unit = item;
    }
    const auto* crs = OGRSpatialReference::FromHandle(GDALGetSpatialRef(dataset));
    if (crs && crs->IsVertical()) {
        const char* name = "";
        crs->GetTargetLinearUnits("VERT_CS", &name);
        raster.unit = name;
    }
    int declared = 0;
    const double nodata = GDALGetRasterNoDataValue(band, &declared);
    raster.nodata.assign(kUsualNodata.begin(), kUsualNodata.end());
    if (declared) raster.nodata.push_back(static_cast<float>(nodata));
}

/// A PNG that goanna-world wrote.
void read_recorded_scales(Raster& raster, GDALDatasetH dataset) {
    const auto number = [&](const char* key) {
        const char* text = GDALGetMetadataItem(dataset, key, nullptr);
        return parse_number<double>(text ? text : "");
    };
    if (const auto size = number(kPixelKey); size && raster.placement == Placement::kNothing) {
        raster.transform = {0, *size, 0, 0, 0, -*size};
        raster.placement = Placement::kPixelSize;
    }
    const auto black = number(kBlackKey);
    const auto white = number(kWhiteKey);
    if (!black || !white || raster.white == 0) return;
    raster.offset = *black;
    raster.scale = (*white - *black) / raster.white;
    raster.unit = "m";
}

}  // namespace

void start_gdal() {
    static std::once_flag once;
    std::call_once(once, [] {
        CPLSetErrorHandler(CPLQuietErrorHandler);
        OSRSetPROJEnableNetwork(FALSE);
        CPLSetConfigOption("GTIFF_REPORT_COMPD_CS", "YES");
        GDALSetCacheMax64(32 << 20);
        GDALRegister_GTiff();
        GDALRegister_SRTMHGT();
        GDALRegister_PNG();
        GDALRegister_MEM();
    });
}

Raster open_with_gdal(const File& file, const ReadOptions&, Notes&) {
    const Dataset open = open_dataset(file);
    GDALDatasetH dataset = open.get();
    GDALRasterBandH band = GDALGetRasterBand(dataset, 1);
    const std::string driver = GDALGetDriverShortName(GDALGetDatasetDriver(dataset));
    Raster raster{file.name,
                  driver == "GTiff" ? "GeoTIFF"
                  : driver == "PNG" ? "PNG"
                                    : "SRTM",
                  GDALGetRasterXSize(dataset), GDALGetRasterYSize(dataset)};
    check_blocks(raster, dataset, band);
    read_placement(raster, dataset, file);
    read_units(raster, dataset, band);
    const GDALDataType type = GDALGetRasterDataType(band);
    raster.whole = GDALDataTypeIsInteger(type);
    if (driver == "PNG" || raster.placement == Placement::kNothing) {
        raster.white = type == GDT_Byte ? UINT8_MAX : type == GDT_UInt16 ? UINT16_MAX : 0;
    }
    read_recorded_scales(raster, dataset);
    raster.reader = BandReader(file, dataset, raster.white);
    return raster;
}

}  // namespace goanna::bake
