#include <cpl_vsi.h>
#include <gdal.h>
#include <ogr_spatialref.h>

#include <map>

#include "bake/filters.h"
#include "bake/import/formats.h"
#include "bake/import/heightmap.h"
#include "base/error.h"
#include "base/files.h"

namespace goanna::bake {
namespace {

struct Encoded {
    std::string bytes;
    /// What a user needs to know to read it.
    std::string remark;
};

using Dataset = std::unique_ptr<void, void (*)(void*)>;

template <typename T>
std::string bytes_of(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// Each height as `convert(metres)`, with the north row first.
template <typename T, typename Convert>
std::vector<T> from_the_north(const Field& metres, Convert convert) {
    std::vector<T> values;
    values.reserve(metres.cells.size());
    for (int z = metres.height - 1; z >= 0; --z) {
        for (int x = 0; x < metres.width; ++x) values.push_back(convert(metres(x, z)));
    }
    return values;
}

Dataset in_memory(const Field& shape, GDALDataType type, void* values) {
    start_gdal();
    Dataset dataset(
        GDALCreate(GDALGetDriverByName("MEM"), "", shape.width, shape.height, 1, type, nullptr),
        GDALClose);
    if (!dataset ||
        GDALRasterIO(GDALGetRasterBand(dataset.get(), 1), GF_Write, 0, 0, shape.width, shape.height,
                     values, shape.width, shape.height, type, 0, 0) != CE_None) {
        throw Error("there is not enough memory for the file; give a smaller --size");
    }
    return dataset;
}

std::string encode_with(const char* driver, const Dataset& dataset,
                        std::vector<const char*> options) {
    constexpr const char* kPath = "/vsimem/heightmap";
    options.push_back(nullptr);
    GDALDatasetH copy = GDALCreateCopy(GDALGetDriverByName(driver), kPath, dataset.get(), FALSE,
                                       options.data(), nullptr, nullptr);
    if (!copy) throw Error("cannot encode the file: {}", CPLGetLastErrorMsg());
    GDALClose(copy);
    vsi_l_offset size = 0;
    const GByte* bytes = VSIGetMemFileBuffer(kPath, &size, FALSE);
    std::string file(reinterpret_cast<const char*>(bytes), size);
    VSIUnlink(kPath);
    return file;
}

Encoded encode_geotiff(const Heightmap& map) {
    auto values = from_the_north<float>(map.metres, [](float metres) { return metres; });
    const Dataset dataset = in_memory(map.metres, GDT_Float32, values.data());
    const Transform& t = map.transform;
    const int rows = map.metres.height;
    Transform north_up{t[0] + rows * t[2], t[1], -t[2], t[3] + rows * t[5], t[4], -t[5]};
    GDALSetGeoTransform(dataset.get(), north_up.data());
    GDALSetSpatialRef(dataset.get(), OGRSpatialReference::ToHandle(map.crs.get()));
    GDALRasterBandH band = GDALGetRasterBand(dataset.get(), 1);
    GDALSetRasterNoDataValue(band, NAN);
    GDALSetRasterUnitType(band, "m");
    return {encode_with("GTiff", dataset, {"COMPRESS=DEFLATE", "PREDICTOR=3"})};
}

Encoded encode_16_bits(const Heightmap& map, OutputFormat format, const Range& range) {
    const double black = range.low;
    const double white = range.high > range.low ? range.high : black + 1;
    auto values = from_the_north<uint16_t>(map.metres, [&](float metres) {
        return std::lround((metres - black) / (white - black) * UINT16_MAX);
    });
    const std::string remark =
        fmt::format(", with 0 for {:.8g} m and 65535 for {:.8g} m", black, white);
    if (format == OutputFormat::kR16) return {bytes_of(values), remark};
    const Dataset dataset = in_memory(map.metres, GDT_UInt16, values.data());
    for (const auto& [key, number] :
         {std::pair{kBlackKey, black}, {kWhiteKey, white}, {kPixelKey, map.pixel_m}}) {
        GDALSetMetadataItem(dataset.get(), key, fmt::format("{}", number).c_str(), nullptr);
    }
    return {encode_with("PNG", dataset, {"WRITE_METADATA_AS_TEXT=YES"}), remark};
}

void check_raw_range(const Heightmap& map, const Range& range, float highest_m,
                     const OutputOptions& options, Notes& notes) {
    const auto outside = std::count_if(map.metres.cells.begin(), map.metres.cells.end(),
                                       [&](float m) { return m < 0 || m > highest_m; });
    if (outside > 0 && !options.clamp) {
        throw Error(
            "{} of {} heights are outside the 0 to {:.0f} m that RAW holds (they run from {:.2f} "
            "to "
            "{:.2f} m); use --raise, --height-range or --clamp",
            outside, map.metres.size(), highest_m, range.low, range.high);
    }
    if (outside > 0) notes.push_back(fmt::format("{} heights are clamped", outside));
    const double water = map.water_m.value_or(kUsualWaterM);
    const double stored = std::clamp(std::round(water), 0.0, 255.0);
    if (std::abs(stored - water) > 0.5 && !options.clamp) {
        throw Error(
            "the water, at {:g} m, is outside the 0 to 255 m that RAW holds; use "
            "--sea-level or --clamp",
            water);
    }
    if (stored != water) {
        notes.push_back(fmt::format("the water, at {:g} m, is stored as {:g} m", water, stored));
    }
}

Encoded encode_region(Heightmap& map, const Range& range, const OutputOptions& options,
                      Notes& notes) {
    const RawScale scale(units_in_multiples_of(options.unit_multiple));
    check_raw_range(map, range, scale.highest_m(), options, notes);
    const auto water = static_cast<uint8_t>(
        std::clamp(std::round(map.water_m.value_or(kUsualWaterM)), 0.0, 255.0));
    const bool fresh = map.raw.cells.empty();
    if (fresh) map.raw = Grid<RawSample>(map.metres.width, map.metres.height);
    // The region's water level is that of the file's first sample.
    const int water_rise = water - map.raw(0, map.raw.height - 1)[kRawWaterChannel];
    float worst = 0;
    for (int cell = 0; cell < map.raw.size(); ++cell) {
        RawSample& sample = map.raw[cell];
        const float metres = std::clamp(map.metres[cell], 0.0f, scale.highest_m());
        RawHeight height{sample[0], sample[1]};
        if (fresh || height.metres() != metres || height.unit % options.unit_multiple != 0) {
            height = scale.nearest(metres);
        }
        worst = std::max(worst, std::abs(height.metres() - metres));
        if (fresh) {
            sample = new_raw_sample(height, water);
            continue;
        }
        sample[0] = height.count;
        sample[1] = height.unit;
        sample[kRawWaterChannel] = std::clamp(sample[kRawWaterChannel] + water_rise, 0, 255);
    }
    return {encode_raw(map.raw),
            fmt::format(", water at {} m, worst error {:.4f} m", water, worst)};
}

bool is_regions(Pixel size) {
    return size.x % kRegionSide == 0 && size.z % kRegionSide == 0 &&
           std::max(size.x, size.z) <= kMaxRegionSide;
}

void choose_size(Heightmap& map, OutputFormat format, const OutputOptions& options, Notes& notes) {
    const Pixel own{map.metres.width, map.metres.height};
    Pixel size = options.size.value_or(own);
    if (format == OutputFormat::kRaw && !is_regions(size)) {
        if (options.size) throw Error("a RAW file's --size must be a multiple of 256");
        size = {kRegionSide, kRegionSide};
        notes.push_back(
            fmt::format("{} by {} samples are not whole regions; resampling to 256 by 256 (see "
                        "--size and --crop)",
                        own.x, own.z));
    }
    if (size != own) resize(map, size);
}

}  // namespace

OutputFormat output_format(const std::filesystem::path& file) {
    using enum OutputFormat;
    static const std::map<std::string, OutputFormat> formats{
        {".tif", kGeoTiff}, {".tiff", kGeoTiff}, {".png", kPng}, {".r16", kR16},
        {".r32", kR32},     {".f32", kR32},      {".raw", kRaw}};
    const auto found = formats.find(lower_case(file.extension().string()));
    if (found != formats.end()) return found->second;
    throw Error("cannot tell what to write to {}; end its name in .tif, .png, .r16, .r32 or .raw",
                file.string());
}

std::string write_heightmap(Heightmap map, const std::filesystem::path& file,
                            const OutputOptions& options, Notes& notes) {
    const OutputFormat format = output_format(file);
    const int64_t voids = map.metres.size() - range_of(map.metres).count;
    if (voids == map.metres.size())
        throw Error("there are only voids to write to {}", file.string());
    if (voids > 0 && format != OutputFormat::kGeoTiff) {
        fill_voids(map.metres);
        notes.push_back(fmt::format("{} voids are filled from the ground around them", voids));
    }
    choose_size(map, format, options, notes);
    for (float& metres : map.metres.cells) metres = static_cast<float>(metres + options.raise_m);
    if (map.water_m) *map.water_m += options.raise_m;
    const Range range = range_of(map.metres);
    Encoded encoded;
    switch (format) {
        case OutputFormat::kGeoTiff:
            encoded = encode_geotiff(map);
            break;
        case OutputFormat::kR32:
            encoded.bytes = bytes_of(map.metres.cells);
            break;
        case OutputFormat::kRaw:
            encoded = encode_region(map, range, options, notes);
            break;
        default:
            encoded = encode_16_bits(map, format, range);
    }
    write_file(file, encoded.bytes);
    return fmt::format("{} by {} samples, from {:.2f} to {:.2f} m{}", map.metres.width,
                       map.metres.height, range.low, range.high, encoded.remark);
}

}  // namespace goanna::bake
