// Rows of little-endian samples: r16, r32, Second Life RAW and Terragen.
#include <bit>
#include <cstring>

#include "bake/import/formats.h"
#include "bake/sl_raw.h"
#include "base/error.h"

namespace goanna::bake {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr int kMaxTerragenChunks = 16;

template <typename T>
float decode(const char* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return static_cast<float>(value);
}

float decode_raw_height(const char* bytes) {
    return RawHeight{static_cast<uint8_t>(bytes[0]), static_cast<uint8_t>(bytes[1])}.metres();
}

struct Layout {
    int width;
    size_t sample_bytes;
    float (*decoder)(const char*);
    /// The bytes before the first sample, and before the value within each.
    uint64_t header = 0;
    size_t channel = 0;
};

Reader row_reader(const File& file, const Layout& layout) {
    return [=](Window wanted, const RunVisitor& visit) {
        const size_t row_bytes = layout.width * layout.sample_bytes;
        FileStream stream(file, layout.header + wanted.low.z * row_bytes);
        std::vector<float> row(layout.width);
        for (int z = wanted.low.z; z <= wanted.high.z; ++z) {
            const char* bytes = stream.exactly(row_bytes).data() + layout.channel;
            for (size_t x = 0; x < row.size(); ++x) {
                row[x] = layout.decoder(bytes + x * layout.sample_bytes);
            }
            visit({0, z}, row);
        }
    };
}

/// The side of the square that fills the file, or 0.
int64_t square_side(const File& file, uint64_t sample_bytes) {
    const uint64_t size = file.size();
    const int64_t side = std::llround(std::sqrt(static_cast<double>(size) / sample_bytes));
    return side > 1 && side * side * sample_bytes == size ? side : 0;
}

bool fills(const File& file, Pixel samples, uint64_t sample_bytes) {
    return sample_bytes * samples.x * samples.z == file.size();
}

Raster open_headerless(const File& file, const char* format, Layout layout,
                       const ReadOptions& options) {
    const int64_t side = square_side(file, layout.sample_bytes);
    if (options.samples ? !fills(file, *options.samples, layout.sample_bytes) : side == 0) {
        throw Error(
            "{} has {} bytes, which is not {} of {}-byte samples; it is cut short, or needs its "
            "size in --samples WxH",
            file.name, file.size(), options.samples ? "that number" : "a square",
            layout.sample_bytes);
    }
    const Pixel size =
        options.samples.value_or(Pixel{static_cast<int>(side), static_cast<int>(side)});
    check_size(file.name, size.x, size.z);
    layout.width = size.x;
    return {file.name, format, size.x, size.z, row_reader(file, layout)};
}

/// Unity and Unreal call their 16-bit heightmaps .raw too.
bool is_engine_heightmap(const File& file, const ReadOptions& options) {
    if (options.samples) return fills(file, *options.samples, 2);
    const uint64_t side = square_side(file, 2);
    return side > 32 && (std::has_single_bit(side) || std::has_single_bit(side - 1));
}

}  // namespace

Raster open_r16(const File& file, const ReadOptions& options, Notes&) {
    Raster raster = open_headerless(file, "r16", {0, 2, decode<uint16_t>}, options);
    raster.white = UINT16_MAX;
    raster.whole = true;
    return raster;
}

Raster open_r32(const File& file, const ReadOptions& options, Notes& notes) {
    Raster raster = open_headerless(file, "r32", {0, 4, decode<float>}, options);
    raster.transform[5] = 1;
    raster.nodata.assign(kUsualNodata.begin(), kUsualNodata.end());
    const Range range = range_of(raster);
    if (range.low >= 0 && range.high <= 1) {
        raster.white = 1;
        return raster;
    }
    raster.placement = Placement::kPixelSize;
    if (!options.pixel_m) {
        notes.push_back(fmt::format(
            "{} gives no pixel size; assuming OpenSimulator's 1 m (see --pixel-size)", file.name));
    }
    if (raster.width % kRegionSide == 0 && range.low >= 0 && range.low < kUsualWaterM &&
        range.high <= kHighestRawM && !options.sea_level_m && !options.height_range) {
        raster.water_m = kUsualWaterM;
        notes.push_back(fmt::format(
            "{} gives no sea level; assuming OpenSimulator's 20 m (see --sea-level)", file.name));
    }
    return raster;
}

Raster open_raw(const File& file, const ReadOptions& options, Notes& notes) {
    if (is_engine_heightmap(file, options)) return open_r16(file, options, notes);
    Raster raster =
        open_headerless(file, "Second Life RAW", {0, kRawChannels, decode_raw_height}, options);
    if (raster.width % kRegionSide != 0 || raster.height % kRegionSide != 0) {
        throw Error("{} is not whole regions of 256 by 256 samples; export it again", file.name);
    }
    if (std::max(raster.width, raster.height) > kMaxRegionSide) {
        throw Error("{} is too large: a RAW file's side is at most {}", file.name, kMaxRegionSide);
    }
    for (size_t channel = 0; channel < kRawChannels; ++channel) {
        raster.channels.push_back(
            row_reader(file, {raster.width, kRawChannels, decode<uint8_t>, 0, channel}));
    }
    raster.placement = Placement::kPixelSize;
    raster.unit = "m";
    raster.water_m = range_of(raster.cropped({}).channel(kRawWaterChannel)).low;
    return raster;
}

Raster open_terragen(const File& file, const ReadOptions&, Notes&) {
    const auto damaged = [&] {
        return Error("{} is not a Terragen terrain, or is damaged", file.name);
    };
    FileStream stream(file);
    uint64_t header = 0;
    const auto take = [&](size_t count) {
        header += count;
        return stream.exactly(count);
    };
    const auto points = [&] { return static_cast<int>(decode<uint16_t>(take(4).data())); };
    if (take(16) != "TERRAGENTERRAIN ") throw damaged();
    Raster raster{file.name, "Terragen"};
    std::array<float, 3> metres{30, 30, 30};
    for (int chunks = 0;; ++chunks) {
        const std::string chunk(take(4));
        if (chunk == "ALTW") break;
        if (chunk == "SIZE") {
            raster.width = raster.height = points() + 1;
        } else if (chunk == "XPTS" || chunk == "YPTS") {
            (chunk == "XPTS" ? raster.width : raster.height) = points();
        } else if (chunk == "SCAL") {
            for (float& axis : metres) axis = decode<float>(take(4).data());
        } else if (chunk == "CRAD" || chunk == "CRVM") {
            take(4);
        } else {
            throw damaged();
        }
        if (chunks == kMaxTerragenChunks) throw damaged();
    }
    raster.scale = metres[2] * decode<int16_t>(take(2).data()) / 65536;
    raster.offset = metres[2] * decode<int16_t>(take(2).data());
    if (raster.width == 0 || raster.height == 0) throw damaged();
    FileStream(file, header + 2ull * raster.width * raster.height - 1).exactly(1);
    raster.reader = row_reader(file, {raster.width, 2, decode<int16_t>, header});
    raster.transform = {0, metres[0], 0, 0, 0, metres[1]};
    raster.placement = Placement::kPixelSize;
    raster.unit = "m";
    return raster;
}

}  // namespace goanna::bake
