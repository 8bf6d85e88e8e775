#include "render/soft_renderer.h"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/vec4.hpp>
#include <limits>

#include "mesh/appearances.h"

namespace goanna::render {
namespace {

constexpr glm::vec3 kToLight{0.3F, 0.6F, -0.2F};
constexpr float kAmbient = 0.5F, kNearest = 0.01F;
/// A later triangle wins against one that is nearer by less than this, as an overlay must.
constexpr float kDepthSlack = 1e-4F;

struct Triangle {
    /// In samples, with the depth.
    std::array<glm::vec3, 3> at;
    /// Divided by the depth under perspective, with 1 so divided.
    std::array<glm::vec3, 3> uv;
    const media::Image* image;
    glm::vec4 colour;
    Batch::Blend blend;
};

glm::vec4 to_glm(Rgba colour) {
    return glm::vec4(colour.r, colour.g, colour.b, colour.a) / 255.F;
}

/// Twice the signed area, which is positive if the points run clockwise on the screen.
float area(glm::vec2 a, glm::vec2 b, glm::vec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// As area(), but exactly opposite for the triangle across the edge, so that a sample on the edge
/// belongs to one of the two.
struct Edge {
    Edge(glm::vec2 from, glm::vec2 to)
        : owns_line(std::pair(from.x, from.y) < std::pair(to.x, to.y)),
          start(owns_line ? from : to),
          end(owns_line ? to : from) {}

    float weight(glm::vec2 point) const { return area(start, end, point) * (owns_line ? 1 : -1); }
    bool admits(float weight) const { return weight > 0 || (weight == 0 && owns_line); }

    bool owns_line;
    glm::vec2 start, end;
};

class Raster {
public:
    explicit Raster(const SoftView& view)
        : view_(view),
          size_(glm::clamp(view.size, 1, kMaxSoftSide)),
          factor_(std::max(size_.x, size_.y) <= 128 ? 3
                  : size_.x * size_.y <= 400 * 400  ? 2
                                                    : 1),
          samples_(size_ * factor_),
          colours_(static_cast<size_t>(samples_.x) * samples_.y, glm::vec4(0)),
          depths_(colours_.size(), std::numeric_limits<float>::max()) {}

    void add(const Batch& batch) {
        const Triangles& mesh = *batch.triangles;
        for (size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
            const BatchVertex& first = mesh.vertices[mesh.indices[i]];
            Triangle triangle{.image = batch.atlas ? &tile(first.tile) : batch.image.get(),
                              .colour = to_glm(first.colour) * to_glm(batch.colour),
                              .blend = batch.blend};
            bool in_view = true;
            for (int k = 0; k < 3; ++k)
                in_view &= project(batch, mesh.vertices[mesh.indices[i + k]], triangle, k);
            const float facing = area(triangle.at[0], triangle.at[1], triangle.at[2]);
            if (!in_view || facing == 0 || (facing < 0 && batch.cull_back)) continue;
            if (facing < 0) {
                std::swap(triangle.at[1], triangle.at[2]);
                std::swap(triangle.uv[1], triangle.uv[2]);
            }
            if (batch.shaded) triangle.colour *= glm::vec4(glm::vec3(shade(batch, first)), 1);
            if (batch.blend == Batch::Blend::alpha) {
                blended_.push_back(triangle);
            } else {
                fill(triangle);
            }
        }
    }

    media::Image finish() {
        std::ranges::stable_sort(blended_, std::greater(), [](const Triangle& triangle) {
            return triangle.at[0].z + triangle.at[1].z + triangle.at[2].z;
        });
        for (const Triangle& triangle : blended_) fill(triangle);
        media::Image image = media::Image::filled(size_.x, size_.y);
        for (int y = 0; y < size_.y; ++y) {
            for (int x = 0; x < size_.x; ++x) {
                glm::vec4 sum(0);
                for (int i = 0; i < factor_ * factor_; ++i)
                    sum += colours_[index(x * factor_ + i % factor_, y * factor_ + i / factor_)];
                if (sum.a <= 0) continue;
                const glm::u8vec4 mean(glm::round(
                    glm::vec4(glm::vec3(sum) / sum.a, sum.a / factor_ / factor_) * 255.F));
                image.at(x, y) = {mean.r, mean.g, mean.b, mean.a};
            }
        }
        return image;
    }

private:
    size_t index(int x, int y) const { return static_cast<size_t>(y) * samples_.x + x; }

    const media::Image& tile(uint16_t number) const {
        const mesh::TileMotion& motion = view_.appearances->motions[number];
        const size_t frame =
            view_.milliseconds / std::max(motion.frame_ms, 1) % (motion.later_frames.size() + 1);
        return frame == 0 ? view_.appearances->tiles[number] : motion.later_frames[frame - 1];
    }

    static float shade(const Batch& batch, const BatchVertex& vertex) {
        const glm::vec3 normal = batch.transform * vertex.normal;
        const float length = glm::length(normal);
        if (!(length > 0)) return 1;
        return std::min(kAmbient + std::abs(glm::dot(normal, kToLight)) / length, 1.F);
    }

    /// Returns false for a corner that is behind the eye, or at no finite place.
    bool project(const Batch& batch, const BatchVertex& vertex, Triangle& triangle, int k) const {
        const glm::vec3 place = glm::vec3(batch.origin) + batch.transform * vertex.position;
        const float shrink = view_.perspective ? 1 / place.z : 1;
        const glm::vec2 across = glm::vec2(place.x, -place.y) * shrink / view_.reach;
        triangle.at[k] = {(across + 1.F) / 2.F * glm::vec2(samples_),
                          view_.perspective ? std::log(place.z) : place.z};
        triangle.uv[k] = glm::vec3(vertex.uv, 1) * shrink;
        return (!view_.perspective || place.z > kNearest) &&
               glm::length(triangle.at[k]) + glm::length(triangle.uv[k]) < 1e7F;
    }

    void fill(const Triangle& triangle) {
        const auto& [a, b, c] = triangle.at;
        const glm::ivec2 low = glm::max(glm::ivec2(glm::min(glm::min(a, b), c)), 0);
        const glm::ivec2 high = glm::min(glm::ivec2(glm::max(glm::max(a, b), c)) + 1, samples_);
        if (high.x <= low.x || high.y <= low.y) return;
        work_ += static_cast<size_t>(high.x - low.x) * (high.y - low.y);
        if (work_ > kMaxSoftSamples) return;
        const Edge edges[] = {{b, c}, {c, a}, {a, b}};
        for (int y = low.y; y < high.y; ++y) {
            for (int x = low.x; x < high.x; ++x) {
                const glm::vec2 point(x + 0.5F, y + 0.5F);
                const glm::vec3 w(edges[0].weight(point), edges[1].weight(point),
                                  edges[2].weight(point));
                if (edges[0].admits(w.x) && edges[1].admits(w.y) && edges[2].admits(w.z))
                    plot(triangle, w / (w.x + w.y + w.z), index(x, y));
            }
        }
    }

    void plot(const Triangle& triangle, glm::vec3 w, size_t sample) {
        const float depth =
            w.x * triangle.at[0].z + w.y * triangle.at[1].z + w.z * triangle.at[2].z;
        if (!(depth <= depths_[sample] + kDepthSlack)) return;
        glm::vec4 colour = triangle.colour;
        if (const media::Image* image = triangle.image) {
            const glm::vec3 uv = w.x * triangle.uv[0] + w.y * triangle.uv[1] + w.z * triangle.uv[2];
            const glm::ivec2 size(image->width, image->height);
            const glm::ivec2 texel(glm::fract(glm::vec2(uv) / uv.z) * glm::vec2(size));
            const glm::ivec2 safe = glm::clamp(texel, glm::ivec2(0), size - 1);
            colour *= to_glm(image->at(safe.x, safe.y));
        }
        if (triangle.blend != Batch::Blend::alpha) {
            if (triangle.blend == Batch::Blend::clip && colour.a < 0.5F) return;
            colour.a = 1;
            depths_[sample] = depth;
        }
        colours_[sample] = glm::mix(colours_[sample], glm::vec4(glm::vec3(colour), 1), colour.a);
    }

    const SoftView& view_;
    glm::ivec2 size_;
    int factor_;
    glm::ivec2 samples_;
    /// Premultiplied.
    std::vector<glm::vec4> colours_;
    std::vector<float> depths_;
    std::vector<Triangle> blended_;
    size_t work_ = 0;
};

}  // namespace

media::Image draw_softly(std::span<const Batch> batches, const SoftView& view) {
    Raster raster(view);
    for (const Batch& batch : batches) raster.add(batch);
    return raster.finish();
}

}  // namespace goanna::render
