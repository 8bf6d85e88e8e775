#pragma once

// What the renderer would show, as plain rectangles that a test can shoot rays at.

#include <algorithm>
#include <glm/geometric.hpp>
#include <map>
#include <optional>

#include "far/publication.h"

namespace goanna::far::fixtures {

struct Rect {
    /// Indexed by axis. They are equal along the face's own.
    float min[3], max[3];
    int face = kUp;
    bool near = false, water = false, from_voxels = false;
    Rgba colour;
    uint8_t light = 0;

    int axis() const { return face <= kDown ? 1 : face <= kWest ? 0 : 2; }
    int sign() const { return face % 2 == 0 ? 1 : -1; }
    float plane() const { return min[axis()]; }
};

using Rects = std::vector<Rect>;

inline Rects rects_of(const PatchMesh& mesh) {
    Rects rects;
    const size_t land_quads = mesh.group_ends[kWaterGroup - 1];
    for (const Quad& quad : mesh.quads) {
        const float x = quad.x - kQuadOrigin, y = quad.y, z = quad.z - kQuadOrigin;
        Rect rect{.min = {x, y, z},
                  .max = {x, y, z},
                  .face = quad.face(),
                  .water = rects.size() >= land_quads,
                  .from_voxels = (quad.shape & 8) != 0,
                  .colour = {quad.red, quad.green, quad.blue},
                  .light = quad.light};
        rect.max[rect.axis() == 0 ? 2 : 0] += quad.length();
        rect.max[rect.axis() == 1 ? 2 : 1] += quad.depth;
        rects.push_back(rect);
    }
    return rects;
}

/// For blocks of cubes and still water only.
inline Rects rects_of(const BlockChange& change) {
    Rects rects;
    const Vec3i corner = change.position * kBlockSize;
    const auto place = [&](const mesh::Vertex& vertex) {
        constexpr float kUnit = 1.F / mesh::kPositionUnitsPerNode;
        return glm::vec3(corner.x + vertex.x * kUnit, corner.y + vertex.y * kUnit,
                         corner.z + vertex.z * kUnit);
    };
    for (int pass = 0; pass < mesh::kPassCount; ++pass) {
        const std::vector<mesh::Vertex>& vertices = change.mesh.passes[pass];
        for (size_t i = 0; i < vertices.size(); i += 4) {
            const glm::vec3 a = place(vertices[i]), c = place(vertices[i + 2]);
            const glm::vec3 out = glm::cross(place(vertices[i + 1]) - a, c - a);
            const int high_face = out.y != 0 ? kUp : out.x != 0 ? kEast : kNorth;
            rects.push_back({.min = {std::min(a.x, c.x), std::min(a.y, c.y), std::min(a.z, c.z)},
                             .max = {std::max(a.x, c.x), std::max(a.y, c.y), std::max(a.z, c.z)},
                             .face = high_face + (out.x + out.y + out.z < 0),
                             .near = true,
                             .water = pass == mesh::kWater,
                             .from_voxels = true});
        }
    }
    return rects;
}

/// The first land that a ray meets. Of two faces back to back, it is the one turned to the ray.
struct Hit {
    float distance = 0;
    bool front = false;
    Rect rect;
};

inline std::optional<Hit> cast(const Rects& rects, glm::vec3 origin, glm::vec3 direction) {
    const double from[] = {origin.x, origin.y, origin.z};
    const double along[] = {direction.x, direction.y, direction.z};
    std::optional<Hit> first;
    float nearest = 1e9;
    for (const Rect& rect : rects) {
        const int axis = rect.axis(), u = (axis + 1) % 3, v = (axis + 2) % 3;
        if (rect.water || along[axis] == 0) continue;
        const double t = (rect.min[axis] - from[axis]) / along[axis];
        const float distance = t;
        if (t <= 0 || distance > nearest) continue;
        const double at_u = from[u] + t * along[u], at_v = from[v] + t * along[v];
        if (at_u < rect.min[u] || at_u > rect.max[u] || at_v < rect.min[v] || at_v > rect.max[v])
            continue;
        const bool front = along[axis] * rect.sign() < 0;
        if (distance < nearest || front) first = Hit{distance, front, rect};
        nearest = distance;
    }
    return first;
}

class ModelStage : public Stage {
public:
    void prepare(const BlockChange& change) override {
        hidden_blocks_[{change.position.x, change.position.z, change.position.y}] =
            rects_of(change);
    }
    void prepare(const PatchChange& change) override {
        hidden_patches_[change.key] = rects_of(change.mesh);
    }
    void swap(const Publication&) override {
        show_blocks();
        show_patches();
    }

    const std::map<TileKey, Rects>& patches() const { return patches_; }
    size_t block_count() const { return blocks_.size(); }

    Rects all() const {
        Rects rects;
        for (const auto& [key, part] : patches_)
            rects.insert(rects.end(), part.begin(), part.end());
        for (const auto& [key, part] : blocks_) rects.insert(rects.end(), part.begin(), part.end());
        return rects;
    }

    /// The horizontal faces over a node column, from the sky down; in one plane, undersides first.
    Rects column(int x, int z) const {
        Rects found;
        const auto search = [&](const Rects& rects) {
            for (const Rect *rect = rects.data(), *end = rect + rects.size(); rect != end; ++rect) {
                if (rect->face <= kDown && x >= rect->min[0] && x < rect->max[0] &&
                    z >= rect->min[2] && z < rect->max[2]) {
                    found.push_back(*rect);
                }
            }
        };
        for (int level = 0; level <= kRootLevel; ++level) {
            const auto patch = patches_.find(TileKey::at(level, x, z));
            if (patch != patches_.end()) search(patch->second);
        }
        const auto end = blocks_.upper_bound({x >> 4, z >> 4, INT16_MAX});
        for (auto at = blocks_.lower_bound({x >> 4, z >> 4, INT16_MIN}); at != end; ++at)
            search(at->second);
        std::sort(found.begin(), found.end(), [](const Rect& a, const Rect& b) {
            return a.min[1] != b.min[1] ? a.min[1] > b.min[1] : a.face > b.face;
        });
        return found;
    }

    std::vector<float> heights(int x, int z) const {
        std::vector<float> found;
        for (const Rect& rect : column(x, z)) found.push_back(rect.plane());
        return found;
    }

protected:
    void show_blocks() { show(hidden_blocks_, blocks_); }
    void show_patches() { show(hidden_patches_, patches_); }

private:
    template <typename Meshes>
    static void show(Meshes& hidden, Meshes& shown) {
        for (auto& [key, rects] : hidden) {
            shown.erase(key);
            if (!rects.empty()) shown[key] = std::move(rects);
        }
        hidden.clear();
    }

    /// By X, Z and Y, so that a block column lies together.
    std::map<Vec3i, Rects> blocks_, hidden_blocks_;
    std::map<TileKey, Rects> patches_, hidden_patches_;
};

}  // namespace goanna::far::fixtures
