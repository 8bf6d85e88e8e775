#pragma once

#include <cstdint>

namespace goanna {

/// An sRGB colour whose alpha is not premultiplied.
struct Rgba {
    uint8_t r = 0, g = 0, b = 0, a = 255;

    friend constexpr bool operator==(const Rgba&, const Rgba&) = default;
};

constexpr Rgba kWhite{255, 255, 255, 255};

constexpr Rgba multiply(Rgba p, Rgba q) {
    const auto channel = [](int u, int v) { return static_cast<uint8_t>((u * v + 127) / 255); };
    return {channel(p.r, q.r), channel(p.g, q.g), channel(p.b, q.b), channel(p.a, q.a)};
}

/// `from` at share 0, `to` at share 255.
constexpr Rgba mix(Rgba from, Rgba to, int share) {
    const auto channel = [share](int u, int v) {
        return static_cast<uint8_t>((u * (255 - share) + v * share + 127) / 255);
    };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b),
            channel(from.a, to.a)};
}

}  // namespace goanna
