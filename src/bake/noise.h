#pragma once

#include <cstdint>

namespace goanna::bake {

/// Seeded random fields, the same on every machine.
class Noise {
public:
    explicit Noise(uint64_t seed);

    /// An unrelated field for each `purpose`.
    Noise fork(uint64_t purpose) const {
        return Noise(static_cast<uint64_t>(key_) << 32 ^ purpose);
    }

    /// In [0, 1), unrelated from one point to the next.
    float white(int x, int z = 0) const { return static_cast<float>(hash(x, z) >> 8) / (1 << 24); }
    /// Gradient noise within about ±1, with features one unit across.
    float smooth(float x, float z) const;
    /// Octaves of `smooth`, each half the size and `gain` times as strong; within about ±1.
    float fractal(float x, float z, int octaves, float gain = 0.5f) const;

private:
    uint32_t hash(int x, int z) const {
        uint32_t bits = (key_ + static_cast<uint32_t>(x) * 0x9e3779b1u) ^
                        static_cast<uint32_t>(z) * 0x85ebca77u;
        bits = (bits ^ bits >> 16) * 0x7feb352du;
        bits = (bits ^ bits >> 15) * 0x846ca68bu;
        return bits ^ bits >> 16;
    }

    uint32_t key_;
};

}  // namespace goanna::bake
