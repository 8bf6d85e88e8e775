#include "base/bytes.h"

#include <cmath>

#include "base/error.h"

namespace goanna {

float ByteReader::finite_f32() {
    const float value = f32();
    if (!std::isfinite(value)) {
        throw DecodeError("{} has a number that is not finite at byte {}", what_, offset_ - 4);
    }
    return value;
}

void ByteReader::fail_short(size_t wanted) const {
    throw DecodeError("{} is cut short: {} bytes needed at byte {} of {}", what_, wanted, offset_,
                      data_.size());
}

ByteWriter& ByteWriter::str(std::string_view value) {
    if (value.size() > UINT16_MAX) {
        throw Error("a string of {} bytes is over the limit of {}", value.size(), UINT16_MAX);
    }
    return u16(value.size()).bytes(value);
}

}  // namespace goanna
