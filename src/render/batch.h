#pragma once

// Everything that is not land or sky is drawn as batches (Scene::batches), made anew each frame.

#include <cstdint>
#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <memory>
#include <vector>

#include "media/image.h"

namespace goanna::render {

/// In one frame. Batches past it are not drawn.
constexpr size_t kMaxBatchVertices = 1 << 20;

/// 0 is dark and 255 is Luanti's level 15.
struct Light {
    uint8_t day = 255, night = 255;

    static constexpr Light of_param1(uint8_t param1) {
        return {static_cast<uint8_t>((param1 & 15) * 17), static_cast<uint8_t>((param1 >> 4) * 17)};
    }
};

struct BatchVertex {
    glm::vec3 position{0};
    /// Of any length. Only a shaded batch reads it.
    glm::vec3 normal{0, 1, 0};
    /// 0, 0 is the texture's top left corner and 1, 1 its bottom right. It repeats.
    glm::vec2 uv{0};
    Rgba colour = kWhite;
    Light light;
    /// Of the node atlas, for a batch that uses it.
    uint16_t tile = 0;
};

struct Triangles {
    std::vector<BatchVertex> vertices;
    /// Three to a triangle, clockwise as seen from its front, each within `vertices`.
    std::vector<uint32_t> indices;

    /// Makes a quad of the last four vertices.
    void close_quad() {
        const uint32_t first = vertices.size() - 4;
        indices.insert(indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    }
};

struct Batch {
    /// `clip` drops what is less than half opaque.
    enum class Blend : uint8_t { opaque, clip, alpha, add, sub, screen };
    enum class Layer : uint8_t {
        world,
        /// Only casts a shadow, as the world does.
        shadow,
        /// Hidden by the world, but absent from depth images.
        effects,
        /// In front of everything, and absent from depth images. Positions are relative to the
        /// camera (+X right, +Y up, +Z forward), under a fixed lens of kHandFov.
        hand,
    };
    static constexpr float kHandFov = 72;

    std::shared_ptr<const Triangles> triangles;
    /// A vertex lies at origin + transform * position, in grid space.
    glm::dvec3 origin{0};
    glm::mat3 transform{1};

    /// Null is plain white. The GPU keeps a copy while the image lives, so hold on to the pointer.
    std::shared_ptr<const media::Image> image;
    /// Takes each vertex's tile of the node atlas. With an image too, that shows where the tile
    /// does.
    bool atlas = false;
    /// These multiply those of the vertices.
    Rgba colour = kWhite;
    Light light;

    Blend blend = Blend::clip;
    Layer layer = Layer::world;
    bool cull_back = true;
    /// Whether brightness depends on the normal.
    bool shaded = true;
    /// Wins against a surface in the same plane, as a crack must.
    bool decal = false;
    /// From the eye, for the order of what blends. 0 takes that of the first vertex.
    float distance = 0;
};

}  // namespace goanna::render
