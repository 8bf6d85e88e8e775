#include "far/tile.h"

#include <algorithm>

namespace goanna::far {

std::vector<TileKey> keys_within(int level, const View& view, float radius) {
    const auto corner = [&](float offset) {
        const auto inside = [](float at) {
            return static_cast<int>(std::clamp(at, -32768.F, 32767.F));
        };
        return TileKey::at(level, inside(view.eye.x + offset), inside(view.eye.z + offset));
    };
    const TileKey first = corner(-radius - 1), last = corner(radius + 1);
    std::vector<TileKey> keys;
    for (int z = first.z; z <= last.z; ++z) {
        for (int x = first.x; x <= last.x; ++x) {
            const TileKey key{level, x, z};
            if (view.horizontal_distance(key.box()) <= radius) keys.push_back(key);
        }
    }
    return keys;
}

void Tile::measure() {
    known_samples = 0;
    for (const Sample& sample : samples) {
        if (!sample.known()) continue;
        const int surface = (sample.wet() ? sample.water : sample.ground) + 1;
        lowest = known_samples == 0 ? surface : std::min(lowest, surface);
        highest = known_samples == 0 ? surface : std::max(highest, surface);
        ++known_samples;
    }
    for (const Cover& above : cover) {
        if (above.material != 0) highest = std::max(highest, above.top + 1);
    }
}

uint8_t Tile::add_material(const std::optional<Material>& material) {
    if (!material || palette.size() > UINT8_MAX) return 0;
    palette.push_back(*material);
    return palette.size() - 1;
}

}  // namespace goanna::far
