#include "bake/noise.h"

#include "bake/grid.h"

namespace goanna::bake {
namespace {

uint32_t scramble(uint64_t bits) {
    bits += 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return static_cast<uint32_t>(bits >> 32);
}

float fade(float t) {
    return t * t * t * (t * (t * 6 - 15) + 10);
}

int floor_to_int(float value) {
    const int whole = static_cast<int>(value);
    return whole - (value < static_cast<float>(whole) ? 1 : 0);
}

}  // namespace

Noise::Noise(uint64_t seed) : key_(scramble(seed)) {}

float Noise::smooth(float x, float z) const {
    const int west = floor_to_int(x);
    const int south = floor_to_int(z);
    const float u = x - west;
    const float v = z - south;
    const auto corner = [&](int dx, int dz) {
        const uint32_t bits = hash(west + dx, south + dz);
        return static_cast<int16_t>(bits) * (u - dx) + static_cast<int16_t>(bits >> 16) * (v - dz);
    };
    const float across = fade(u);
    constexpr float kScale = 1.7f / 32768;
    return kScale * mix(mix(corner(0, 0), corner(1, 0), across),
                        mix(corner(0, 1), corner(1, 1), across), fade(v));
}

float Noise::fractal(float x, float z, int octaves, float gain) const {
    float sum = 0;
    float strength = 1;
    for (int octave = 0; octave < octaves; ++octave) {
        // Each octave is turned by 37 degrees, so that no lattice lines up with the grid.
        const float turned_x = 0.8f * x - 0.6f * z + 17.3f;
        const float turned_z = 0.6f * x + 0.8f * z - 5.9f;
        sum += strength * smooth(turned_x, turned_z);
        strength *= gain;
        x = 2 * turned_x;
        z = 2 * turned_z;
    }
    return sum;
}

}  // namespace goanna::bake
