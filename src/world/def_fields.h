#pragma once

// What the readers of node and item definitions share.

#include <algorithm>
#include <cmath>

#include "base/bytes.h"
#include "base/error.h"
#include "world/node_defs.h"

namespace goanna::world {

/// In memory, of a game's nodes and of its items each. An ordinary node takes 4 to 5 kB.
constexpr size_t kMaxDefinitionBytes = size_t{256} << 20;

/// Adds up about what definitions take in memory, where a group of six bytes becomes a hundred.
class DefinitionBudget {
public:
    explicit DefinitionBudget(const char* what) : what_(what) {}

    /// Throws DecodeError past kMaxDefinitionBytes.
    void spend(size_t bytes, size_t map_entries) {
        constexpr size_t kEntryBytes = 96;
        spent_ += bytes + map_entries * kEntryBytes;
        if (spent_ > kMaxDefinitionBytes)
            throw DecodeError("the {} take more than {} MB", what_, kMaxDefinitionBytes >> 20);
    }

private:
    const char* what_;
    size_t spent_ = 0;
};

/// Later versions only append fields.
inline void read_version(ByteReader& in, int oldest, const char* what) {
    const int version = in.u8();
    if (version < oldest)
        throw DecodeError("{} version {} is older than {}", what, version, oldest);
}

/// A value from a newer server reads as `fallback`.
template <typename Enum>
Enum read_enum(ByteReader& in, Enum last, Enum fallback = {}) {
    const uint8_t value = in.u8();
    return value <= static_cast<uint8_t>(last) ? static_cast<Enum>(value) : fallback;
}

/// Mods do define sizes and durations of 1/0 and 0/0, which is no reason to refuse their game.
inline float read_number(ByteReader& in) {
    constexpr float kLargest = 1e6F;
    const float value = in.f32();
    return std::isnan(value) ? 0 : std::clamp(value, -kLargest, kLargest);
}

inline TileAnimation read_animation(ByteReader& in) {
    using Type = TileAnimation::Type;
    const auto type = static_cast<Type>(in.u8());
    if (type == Type::none) return {};
    if (type == Type::vertical_strip) return {type, in.u16(), in.u16(), read_number(in)};
    if (type == Type::sheet) return {type, in.u8(), in.u8(), read_number(in)};
    throw DecodeError("unknown tile animation type {}", static_cast<int>(type));
}

inline SoundDef read_sound(ByteReader& in) {
    return {std::string(in.str()), read_number(in), read_number(in), read_number(in)};
}

}  // namespace goanna::world
