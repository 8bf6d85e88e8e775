#include <algorithm>
#include <array>

#include "base/bytes.h"
#include "base/error.h"
#include "media/image_formats.h"

namespace goanna::media {
namespace {

constexpr size_t kFileHeaderBytes = 14, kInfoBytes = 40, kInfoWithAlphaBytes = 56;
enum Compression : uint8_t { kNone, kRuns8, kRuns4, kMasks };
enum Escape : uint8_t { kEndOfRow, kEndOfImage, kMove };

uint32_t little(ByteReader& in, int bytes) {
    uint32_t value = 0;
    for (int i = 0; i < bytes; ++i) value |= uint32_t{in.u8()} << (8 * i);
    return value;
}

struct Header {
    uint32_t pixel_offset = 0, compression = 0;
    int width = 0, height = 0, bits = 0;
    bool top_down = false;
    /// Red, green, blue and alpha.
    std::array<uint32_t, 4> masks{0xff0000, 0xff00, 0xff, 0};
    std::array<Rgba, 256> palette{};
};

Header read_header(std::string_view file) {
    ByteReader in(file, "the BMP image");
    Header header;
    in.skip(10);  // signature, file size and reserved words
    header.pixel_offset = little(in, 4);
    const size_t info_bytes = little(in, 4);
    header.width = static_cast<int32_t>(little(in, 4));
    const int64_t height = static_cast<int32_t>(little(in, 4));
    header.top_down = height < 0;
    header.height = static_cast<int>(std::min<int64_t>(std::abs(height), INT32_MAX));
    in.skip(2);  // planes
    header.bits = static_cast<int>(little(in, 2));
    header.compression = little(in, 4);
    in.skip(12);  // data size and resolution
    const uint32_t colours = little(in, 4);
    in.skip(4);

    const int bits = header.bits;
    const std::array fits{
        bits == 1 || bits == 4 || bits == 8 || bits == 16 || bits == 24 || bits == 32, bits == 8,
        bits == 4, bits == 16 || bits == 32};
    if (info_bytes < kInfoBytes || header.compression > kMasks || !fits[header.compression]) {
        throw DecodeError("this kind of BMP image is not supported");
    }
    if (header.compression == kMasks) {
        const size_t count = info_bytes >= kInfoWithAlphaBytes ? 4 : 3;
        for (size_t i = 0; i < count; ++i) header.masks[i] = little(in, 4);
    } else if (bits == 16) {
        header.masks = {0x7c00, 0x3e0, 0x1f, 0};
    } else if (bits <= 8) {
        in.skip(kFileHeaderBytes + info_bytes - (file.size() - in.remaining()));
        const size_t count = colours > 0 ? std::min(colours, 1U << bits) : 1U << bits;
        for (size_t i = 0; i < count; ++i) {
            const uint8_t blue = in.u8(), green = in.u8(), red = in.u8();
            header.palette[i] = {red, green, blue};
            in.skip(1);
        }
    }
    return header;
}

Rgba unpack(uint32_t packed, const std::array<uint32_t, 4>& masks) {
    const auto channel = [&](size_t i, uint8_t absent) -> uint8_t {
        return masks[i] == 0 ? absent : uint64_t{packed & masks[i]} * 255 / masks[i];
    };
    return {channel(0, 0), channel(1, 0), channel(2, 0), channel(3, 255)};
}

/// Indices are packed from the high bits down.
int index_at(std::string_view bytes, size_t x, int bits) {
    return static_cast<uint8_t>(bytes[x * bits / 8]) >> (8 - bits - x * bits % 8) &
           ((1 << bits) - 1);
}

void read_rows(ByteReader& in, const Header& header, Image& image) {
    for (int row = 0; row < image.height; ++row) {
        const std::string_view bytes =
            in.bytes((size_t{1} * image.width * header.bits + 31) / 32 * 4);
        ByteReader pixels(bytes);
        for (int x = 0; x < image.width; ++x) {
            image.at(x, header.top_down ? row : image.height - 1 - row) =
                header.bits <= 8 ? header.palette[index_at(bytes, x, header.bits)]
                                 : unpack(little(pixels, header.bits / 8), header.masks);
        }
    }
}

void read_runs(ByteReader& in, const Header& header, Image& image) {
    int x = 0, row = 0;
    const auto put = [&](int index) {
        if (x < image.width) image.at(x++, image.height - 1 - row) = header.palette[index];
    };
    while (row < image.height) {
        const int count = in.u8();
        const std::string_view second = in.bytes(1);
        const int code = static_cast<uint8_t>(second[0]);
        if (count > 0) {
            for (int i = 0; i < count; ++i)
                put(index_at(second, i % (8 / header.bits), header.bits));
        } else if (code == kEndOfImage) {
            return;
        } else if (code == kEndOfRow) {
            x = 0;
            ++row;
        } else if (code == kMove) {
            x = std::min(x + in.u8(), image.width);
            row += in.u8();
        } else {
            const std::string_view literal =
                in.bytes((size_t{1} * code * header.bits + 15) / 16 * 2);
            for (int i = 0; i < code; ++i) put(index_at(literal, i, header.bits));
        }
    }
}

}  // namespace

Image decode_bmp(std::string_view file) {
    const Header header = read_header(file);
    ByteReader in(file, "the BMP image");
    in.skip(header.pixel_offset);
    Image image = Image::filled(header.width, header.height, header.palette[0]);
    const bool in_runs = header.compression == kRuns8 || header.compression == kRuns4;
    (in_runs ? read_runs : read_rows)(in, header, image);
    return image;
}

}  // namespace goanna::media
