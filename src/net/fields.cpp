#include "net/fields.h"

#include <algorithm>

#include "base/error.h"
#include "net/unicode.h"

namespace goanna::net {

float read_finite(ByteReader& reader) {
    return std::clamp(reader.finite_f32(), -kLargestNumber, kLargestNumber);
}

Vec3f read_position(ByteReader& reader) {
    const auto axis = [&] { return read_finite(reader) / kUnitsPerNode; };
    return {axis(), axis(), axis()};
}

Rgba read_argb(ByteReader& reader) {
    const uint8_t alpha = reader.u8();
    return {reader.u8(), reader.u8(), reader.u8(), alpha};
}

std::vector<std::string> read_strings(ByteReader& reader) {
    std::vector<std::string> strings;
    for (int count = reader.u16(); count > 0; --count) strings.emplace_back(reader.str());
    return strings;
}

std::string read_wide(ByteReader& reader) {
    std::u16string units;
    for (int count = reader.u16(); count > 0; --count) units.push_back(reader.u16());
    return to_utf8(units);
}

ByteWriter start_message(ToServer opcode) {
    ByteWriter writer;
    writer.u16(static_cast<uint16_t>(opcode));
    return writer;
}

void write_count(ByteWriter& writer, size_t count, const char* what) {
    if (count > UINT16_MAX) {
        throw Error("a message holds at most {} {}, not {}", UINT16_MAX, what, count);
    }
    writer.u16(count);
}

void write_wide(ByteWriter& writer, std::string_view utf8) {
    const std::u16string units = to_utf16(utf8);
    write_count(writer, units.size(), "characters");
    for (const char16_t unit : units) writer.u16(unit);
}

}  // namespace goanna::net
