#include "render/blended_quads.h"

#include <algorithm>
#include <utility>

namespace goanna::render {

std::vector<mesh::Vertex> BlendedQuads::sort_for(Vec3i eye) {
    // Distances are summed along the axes. That puts the faces of a grid in their true order, which
    // does not change as the eye moves on away from the block.
    const auto within = [](int node) { return std::clamp(node, -1, kBlockSize); };
    eye = eye - corner_;
    eye = {within(eye.x), within(eye.y), within(eye.z)};
    if (std::exchange(sorted_for_, eye) == eye) return {};

    std::vector<std::pair<int, size_t>> order;
    for (size_t first = 0; first < vertices_.size(); first += 4) {
        const auto away = [&](int16_t mesh::Vertex::*axis, int node) {
            int sum = 0;
            for (size_t i = first; i < first + 4; ++i) sum += vertices_[i].*axis;
            return std::abs(sum - (4 * node + 2) * mesh::kPositionUnitsPerNode);
        };
        order.emplace_back(-away(&mesh::Vertex::x, eye.x) - away(&mesh::Vertex::y, eye.y) -
                               away(&mesh::Vertex::z, eye.z),
                           first);
    }
    std::ranges::sort(order);  // an overlay ties with its face, and stays after it
    std::vector<mesh::Vertex> sorted;
    sorted.reserve(vertices_.size());
    for (const auto& [nearness, first] : order)
        sorted.insert(sorted.end(), &vertices_[first], &vertices_[first] + 4);
    return sorted;
}

}  // namespace goanna::render
