#include "client/extrusion.h"

#include <algorithm>
#include <glm/geometric.hpp>

namespace goanna::client {
namespace {

using render::Triangles;

/// Of a sheet's width.
constexpr float kHalfThickness = 0.05F;

class Extruder {
public:
    Extruder(const media::Image& image, AnimationFrame frame)
        : image_(image), frame_(frame), cells_(glm::min(frame.size, kMaxExtrusionSide)) {}

    Triangles run() {
        const glm::vec2 end(cells_);
        for (const float side : {-1.F, 1.F}) {
            // A hair inside, as the texture repeats.
            for (const glm::vec2 at : {glm::vec2(0), {end.x, 0}, end, {0, end.y}})
                add_corner(at, side, glm::clamp(at, glm::vec2(0.01F), end - 0.01F), {0, 0, side});
            close_quad();
        }
        for (const int axis : {0, 1}) {
            for (int line = 0; line < cells_[axis]; ++line) {
                for (const int side : {-1, 1}) add_rim(axis, line, side);
            }
        }
        return std::move(mesh_);
    }

private:
    bool is_solid(glm::ivec2 cell) const {
        if (cell.x < 0 || cell.y < 0 || cell.x >= cells_.x || cell.y >= cells_.y) return false;
        const glm::ivec2 pixel = frame_.corner + cell * frame_.size / cells_;
        return image_.at(pixel.x, pixel.y).a >= 128;
    }

    /// One quad spans all the open edges on one side of a column or row; alpha cuts it to shape.
    void add_rim(int axis, int line, int side) {
        const auto cell = [axis](auto across, auto along) {
            return axis == 0 ? glm::vec2(across, along) : glm::vec2(along, across);
        };
        int from = cells_[1 - axis], to = 0;
        for (int i = 0; i < cells_[1 - axis]; ++i) {
            if (!is_solid(cell(line, i)) || is_solid(cell(line + side, i))) continue;
            from = std::min(from, i);
            to = i + 1;
        }
        if (from >= to) return;
        const float middle = line + 0.5F, edge = middle + side * 0.5F;
        const glm::vec3 normal = axis == 0 ? glm::vec3(side, 0, 0) : glm::vec3(0, -side, 0);
        for (const float z : {-1.F, 1.F})
            add_corner(cell(edge, from), z, cell(middle, from + 0.01F), normal);
        for (const float z : {1.F, -1.F})
            add_corner(cell(edge, to), z, cell(middle, to - 0.01F), normal);
        close_quad();
    }

    void add_corner(glm::vec2 at, float side, glm::vec2 sampled_at, glm::vec3 normal) {
        const glm::vec2 place = at / glm::vec2(cells_);
        const glm::vec2 pixel =
            glm::vec2(frame_.corner) + sampled_at / glm::vec2(cells_) * glm::vec2(frame_.size);
        mesh_.vertices.push_back({{place.x - 0.5F, 0.5F - place.y, side * kHalfThickness},
                                  normal,
                                  pixel / glm::vec2(image_.width, image_.height)});
    }

    /// Winds the last four corners to face along their normal.
    void close_quad() {
        const auto quad = mesh_.vertices.end() - 4;
        const glm::vec3 front =
            glm::cross(quad[1].position - quad[0].position, quad[2].position - quad[0].position);
        if (glm::dot(front, quad[0].normal) < 0) std::swap(quad[1], quad[3]);
        mesh_.close_quad();
    }

    const media::Image& image_;
    AnimationFrame frame_;
    glm::ivec2 cells_;
    Triangles mesh_;
};

}  // namespace

AnimationFrame frame_at(const media::Image& image, const world::TileAnimation& animation,
                        double time) {
    using Type = world::TileAnimation::Type;
    const glm::ivec2 whole(image.width, image.height);
    if (animation.type == Type::none || !(animation.seconds > 0)) return {{0, 0}, whole};
    glm::ivec2 grid = glm::max(glm::ivec2(animation.width, animation.height), 1);
    if (animation.type == Type::vertical_strip)
        grid = {1, whole.y / std::max(whole.x * grid.y / grid.x, 1)};
    grid = glm::clamp(grid, glm::ivec2(1), whole);
    const int count = grid.x * grid.y;
    const double loop = double{animation.seconds} * (animation.type == Type::sheet ? count : 1);
    const int index = std::min<int>(glm::fract(time / loop) * count, count - 1);
    return {glm::ivec2(index % grid.x, index / grid.x) * (whole / grid), whole / grid};
}

Triangles extrude(const media::Image& image, AnimationFrame frame) {
    return Extruder(image, frame).run();
}

}  // namespace goanna::client
