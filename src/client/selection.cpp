#include "client/selection.h"

#include <fmt/core.h>

#include <glm/geometric.hpp>

#include "mesh/block_mesher.h"

namespace goanna::client {
namespace {

constexpr const char* kCrackTexture = "crack_anylength.png";
constexpr int kMaxCrackFrames = 32;
constexpr float kOutlinePixels = 2;
constexpr Rgba kBlack{0, 0, 0};

/// A ribbon that faces the eye, which is at the origin, and is equally wide on screen all along.
void add_line(render::Triangles& triangles, glm::vec3 from, glm::vec3 to, float half_angle) {
    const glm::vec3 normal = glm::cross(from, to);
    if (glm::length(normal) < 1e-6F) return;
    const glm::vec3 side = glm::normalize(normal) * half_angle;
    // Drawing it nearer moves nothing on screen, and keeps it out of the faces that it borders.
    const float nearer = std::max(1 - 6 * half_angle, 0.9F);
    for (const auto& [end, sign] : {std::pair{from, -1.F}, {from, 1.F}, {to, 1.F}, {to, -1.F}})
        triangles.vertices.push_back({(end + side * (sign * glm::length(end))) * nearer});
    triangles.close_quad();
}

/// Relative to a node of the shape's block.
std::shared_ptr<const render::Triangles> triangles_of(const mesh::BlockMesh& shape, Vec3i node) {
    const auto triangles = std::make_shared<render::Triangles>();
    for (const std::vector<mesh::Vertex>& pass : shape.passes) {
        for (const mesh::Vertex& v : pass) {
            triangles->vertices.push_back(
                {.position = glm::vec3(v.x, v.y, v.z) / float{mesh::kPositionUnitsPerNode} -
                             glm::vec3(node.x, node.y, node.z),
                 .uv = glm::vec2(v.u, v.v) / float{mesh::kUvUnitsPerTile},
                 .tile = v.tile});
            if (triangles->vertices.size() % 4 == 0) triangles->close_quad();
        }
    }
    return triangles;
}

}  // namespace

void Selection::draw(const Interaction& interaction, const render::Camera& camera,
                     std::vector<render::Batch>& batches) {
    const world::Pointed& pointed = interaction.pointed();
    const world::Node node = map_.node(pointed.under);
    if (pointed.kind != world::Pointed::Kind::node || node.content == world::kAir) return;
    batches.push_back(outline(pointed.under, camera));

    const std::optional<float> progress = interaction.dig_progress();
    const auto image = progress ? crack_image(*progress) : nullptr;
    if (!image) return cracked_shape_.reset();
    if (std::exchange(cracked_, pointed.under) != pointed.under || !cracked_shape_)
        cracked_shape_ = crack_shape(cracked_);
    batches.push_back({.triangles = cracked_shape_,
                       .origin = world::centre_of(pointed.under),
                       .image = image,
                       .atlas = true,
                       .light = render::Light::of_param1(map_.node(pointed.above).param1),
                       .blend = render::Batch::Blend::alpha,
                       .layer = render::Batch::Layer::effects,
                       .decal = true});
}

render::Batch Selection::outline(Vec3i position, const render::Camera& camera) const {
    std::vector<world::Aabb> boxes;
    world::add_selection_boxes(map_, *materials_.defs, position, boxes);
    const auto triangles = std::make_shared<render::Triangles>();
    const glm::dvec3 eye = camera.eye - double{far::kGridOffset};
    for (const world::Aabb& box : boxes) {
        for (int edge = 0; edge < 12; ++edge) {
            const int along = edge / 4, first = (along + 1) % 3, second = (along + 2) % 3;
            glm::dvec3 from = box.low;
            if (edge & 1) from[first] = box.high[first];
            if (edge & 2) from[second] = box.high[second];
            glm::dvec3 to = from;
            to[along] = box.high[along];
            add_line(*triangles, from - eye, to - eye, kOutlinePixels / 2 / camera.focal());
        }
    }
    return {.triangles = triangles,
            .origin = camera.eye,
            .colour = kBlack,
            .blend = render::Batch::Blend::opaque,
            .layer = render::Batch::Layer::effects,
            .cull_back = false,
            .shaded = false};
}

std::shared_ptr<const media::Image> Selection::crack_image(float progress) {
    const auto strip = assets_.image(kCrackTexture);
    if (!strip) return nullptr;
    const int frames = std::clamp(strip->height / strip->width, 1, kMaxCrackFrames);
    const auto frame = [&](int index) {
        return assets_.image(fmt::format("{}^[verticalframe:{}:{}", kCrackTexture, frames,
                                         std::min(index, frames - 1)));
    };
    const int index = progress * frames;
    frame(index + 1);  // so that the workers have it ready in time
    return frame(index);
}

std::shared_ptr<const render::Triangles> Selection::crack_shape(Vec3i position) const {
    const mesh::Appearances& looks = *materials_.appearances;
    const world::Node node = map_.node(position);
    const auto is = [&](int flags) { return (looks.traits[node.content].flags & flags) != 0; };
    if (!is(mesh::Traits::kDetailed) || is(mesh::Traits::kSolid))
        return triangles_of(mesh::mesh_single_node(node.content, node.param2, looks), {});

    const Vec3i block = block_of(position);
    mesh::Around around;
    for (int i = 0; i < std::ssize(around); ++i) {
        const Vec3i step{i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
        around[mesh::around_index(step.x, step.y, step.z)] = map_.block(block + step);
    }
    return triangles_of(mesh::mesh_details_of(position, around, looks),
                        position - block * kBlockSize);
}

}  // namespace goanna::client
