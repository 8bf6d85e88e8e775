#include <algorithm>

#include "base/bytes.h"
#include "base/error.h"
#include "media/image_formats.h"

namespace goanna::media {
namespace {

constexpr size_t kHeaderBytes = 18;
enum Kind : uint8_t { kMapped = 1, kTrueColour = 2, kGrey = 3 };
constexpr int kRunLengthBit = 8;
constexpr int kRightToLeftBit = 0x10;
constexpr int kTopDownBit = 0x20;
constexpr int kRepeatBit = 0x80;

struct Header {
    int id_bytes, has_map, kind;
    bool run_length;
    int map_first, map_count, map_bits;
    int width, height, bits, layout;
};

int little_u16(ByteReader& in) {
    const int low = in.u8();
    return in.u8() << 8 | low;
}

Header read_header(ByteReader& in) {
    Header header{};
    header.id_bytes = in.u8();
    header.has_map = in.u8();
    const int type = in.u8();
    header.kind = type & ~kRunLengthBit;
    header.run_length = type & kRunLengthBit;
    header.map_first = little_u16(in);
    header.map_count = little_u16(in);
    header.map_bits = in.u8();
    in.skip(4);  // position on screen
    header.width = little_u16(in);
    header.height = little_u16(in);
    header.bits = in.u8();
    header.layout = in.u8();
    return header;
}

Rgba read_colour(ByteReader& in, int bits) {
    if (bits == 16) {
        const int packed = little_u16(in);
        const auto channel = [packed](int shift) -> uint8_t {
            return (packed >> shift & 31) * 255 / 31;
        };
        return {channel(10), channel(5), channel(0), static_cast<uint8_t>(packed >> 15 ? 255 : 0)};
    }
    if (bits != 24 && bits != 32) throw DecodeError("TGA with {}-bit colours", bits);
    const uint8_t blue = in.u8(), green = in.u8(), red = in.u8();
    return {red, green, blue, bits == 32 ? in.u8() : uint8_t{255}};
}

Rgba read_pixel(ByteReader& in, const Header& header, const std::vector<Rgba>& map) {
    if (header.kind == kTrueColour) return read_colour(in, header.bits);
    const bool has_alpha = header.kind == kGrey && header.bits == 16;
    if (header.bits != 8 && !has_alpha) throw DecodeError("TGA with {}-bit pixels", header.bits);
    const uint8_t value = in.u8();
    if (header.kind == kGrey) return {value, value, value, has_alpha ? in.u8() : uint8_t{255}};
    const auto index = static_cast<size_t>(value - header.map_first);
    if (index >= map.size()) throw DecodeError("TGA colour {} is not in its map", value);
    return map[index];
}

}  // namespace

bool looks_like_tga(std::string_view file) {
    if (file.size() < kHeaderBytes) return false;
    ByteReader in(file);
    const Header header = read_header(in);
    return header.has_map <= 1 && header.kind >= kMapped && header.kind <= kGrey;
}

Image decode_tga(std::string_view file) {
    ByteReader in(file, "TGA image");
    const Header header = read_header(in);
    in.skip(header.id_bytes);
    std::vector<Rgba> map(header.has_map ? header.map_count : 0);
    for (Rgba& colour : map) colour = read_colour(in, header.map_bits);

    Image image = Image::filled(header.width, header.height);
    const int area = header.width * header.height;
    for (int done = 0; done < area;) {
        const int packet = header.run_length ? in.u8() : 0;
        const int count = std::min(area - done, (packet & ~kRepeatBit) + 1);
        Rgba colour;
        for (int i = 0; i < count; ++i, ++done) {
            if (i == 0 || !(packet & kRepeatBit)) colour = read_pixel(in, header, map);
            const int x = done % header.width, y = done / header.width;
            image.at(header.layout & kRightToLeftBit ? header.width - 1 - x : x,
                     header.layout & kTopDownBit ? y : header.height - 1 - y) = colour;
        }
    }
    return image;
}

}  // namespace goanna::media
