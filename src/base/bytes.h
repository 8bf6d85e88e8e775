#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/coords.h"

namespace goanna {

/// Reads big-endian values from untrusted bytes, which must outlive it. Throws DecodeError rather
/// than read past the end.
class ByteReader {
public:
    /// `what` names the data in errors, and must outlive the reader too.
    explicit ByteReader(std::string_view data, const char* what = "data")
        : data_(data), what_(what) {}

    size_t remaining() const { return data_.size() - offset_; }
    bool at_end() const { return remaining() == 0; }

    std::string_view bytes(size_t count) {
        if (count > remaining()) fail_short(count);
        offset_ += count;
        return {data_.data() + offset_ - count, count};
    }
    std::string_view rest() { return bytes(remaining()); }
    void skip(size_t count) { bytes(count); }

    uint8_t u8() { return integer<uint8_t>(); }
    uint16_t u16() { return integer<uint16_t>(); }
    uint32_t u32() { return integer<uint32_t>(); }
    uint64_t u64() { return integer<uint64_t>(); }
    int16_t s16() { return static_cast<int16_t>(u16()); }
    int32_t s32() { return static_cast<int32_t>(u32()); }
    float f32() { return std::bit_cast<float>(u32()); }
    /// Refuses NaN and infinity.
    float finite_f32();
    bool flag() { return u8() != 0; }
    Vec3i v3s16() { return {s16(), s16(), s16()}; }
    /// Bytes after a 16-bit length.
    std::string_view str() { return bytes(u16()); }
    /// Bytes after a 32-bit length.
    std::string_view long_str() { return bytes(u32()); }

private:
    template <typename T>
    T integer() {
        uint64_t value = 0;
        for (const char byte : bytes(sizeof(T))) value = value << 8 | static_cast<uint8_t>(byte);
        return static_cast<T>(value);
    }
    [[noreturn]] void fail_short(size_t wanted) const;

    std::string_view data_;
    const char* what_;
    size_t offset_ = 0;
};

/// Writes what ByteReader reads.
class ByteWriter {
public:
    ByteWriter& bytes(std::string_view value) {
        data_ += value;
        return *this;
    }
    ByteWriter& u8(uint8_t value) { return integer(value, 1); }
    ByteWriter& u16(uint16_t value) { return integer(value, 2); }
    ByteWriter& u32(uint32_t value) { return integer(value, 4); }
    ByteWriter& u64(uint64_t value) { return integer(value, 8); }
    ByteWriter& s16(int value) { return u16(static_cast<uint16_t>(value)); }
    ByteWriter& s32(int32_t value) { return u32(static_cast<uint32_t>(value)); }
    ByteWriter& f32(float value) { return u32(std::bit_cast<uint32_t>(value)); }
    ByteWriter& v3s16(Vec3i value) { return s16(value.x).s16(value.y).s16(value.z); }
    /// Throws Error past 65,535 bytes.
    ByteWriter& str(std::string_view value);
    ByteWriter& long_str(std::string_view value) { return u32(value.size()).bytes(value); }

    const std::string& data() const { return data_; }
    std::string take() { return std::move(data_); }

private:
    ByteWriter& integer(uint64_t value, int size) {
        for (int i = size - 1; i >= 0; --i) data_.push_back(static_cast<char>(value >> (8 * i)));
        return *this;
    }

    std::string data_;
};

}  // namespace goanna
