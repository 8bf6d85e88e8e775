#include "render/batch_renderer.h"

#include <algorithm>
#include <cstddef>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <tuple>

namespace goanna::render {
namespace {

using Blend = Batch::Blend;

/// The hand's depths are squeezed into the nearest part of the range, which land never reaches.
constexpr float kHandDepthShare = 0.02F;
constexpr float kDecalDepthScale = 1.001F;

bool is_solid(Blend blend) {
    return blend == Blend::opaque || blend == Blend::clip;
}

bool casts_shadow(const Batch& batch) {
    return (batch.layer == Batch::Layer::world || batch.layer == Batch::Layer::shadow) &&
           batch.blend <= Blend::alpha;
}

auto state_of(const Batch& batch) {
    return std::tuple(batch.atlas, batch.image.get(), batch.blend, batch.cull_back, batch.decal,
                      batch.layer);
}

void set_blending(Blend blend) {
    glBlendEquation(blend == Blend::sub ? GL_FUNC_REVERSE_SUBTRACT : GL_FUNC_ADD);
    glBlendFunc(GL_ONE, blend == Blend::screen ? GL_ONE_MINUS_SRC_COLOR : GL_ONE_MINUS_SRC_ALPHA);
    is_solid(blend) ? glDisable(GL_BLEND) : glEnable(GL_BLEND);
}

uint8_t scale(uint8_t level, uint8_t factor) {
    return (level * factor + 127) / 255;
}

}  // namespace

BatchRenderer::BatchRenderer(const ShaderLibrary& shaders, const RendererOptions& options)
    : world_depth_only_(options.reads_depth),
      whole_shaders_{build(shaders, {}), build(shaders, {"ATLAS"})},
      parted_shaders_{build(shaders, {"PARTED"}), build(shaders, {"PARTED", "ATLAS"})},
      masked_shader_(build(shaders, {"PARTED", "ATLAS", "MASKED"})),
      white_(std::make_shared<media::Image>(media::Image::filled(1, 1, kWhite))) {
    if (options.shadows) {
        caster_shaders_.push_back(build(shaders, {"CASTING"}));
        caster_shaders_.push_back(build(shaders, {"CASTING", "ATLAS"}));
    }
    glBindVertexArray(vertex_array_.name());
    glBindBuffer(GL_ARRAY_BUFFER, vertex_buffer_.name());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, index_buffer_.name());
    const auto at = [](size_t offset) { return reinterpret_cast<const void*>(offset); };
    using Vertex = BatchVertex;
    constexpr GLsizei kStride = sizeof(Vertex);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, kStride, at(offsetof(Vertex, position)));
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, kStride, at(offsetof(Vertex, normal)));
    glVertexAttribPointer(2, 2, GL_FLOAT, GL_FALSE, kStride, at(offsetof(Vertex, uv)));
    glVertexAttribPointer(3, 4, GL_UNSIGNED_BYTE, GL_TRUE, kStride, at(offsetof(Vertex, colour)));
    glVertexAttribPointer(4, 2, GL_UNSIGNED_BYTE, GL_TRUE, kStride, at(offsetof(Vertex, light)));
    glVertexAttribIPointer(5, 1, GL_UNSIGNED_SHORT, kStride, at(offsetof(Vertex, tile)));
    for (GLuint attribute = 0; attribute <= 5; ++attribute) glEnableVertexAttribArray(attribute);
    glBindVertexArray(0);
}

BatchRenderer::Shader BatchRenderer::build(const ShaderLibrary& shaders,
                                           const ShaderLibrary::Defines& defines) {
    Program program = shaders.build("batch.vert", "batch.frag", defines);
    const GLuint name = program.name();
    return {std::move(program), glGetUniformLocation(name, "lens"),
            glGetUniformLocation(name, "blending")};
}

BatchRenderer::Run BatchRenderer::place(const Batch& batch, const Camera& camera) const {
    const bool solid = is_solid(batch.blend);
    if (batch.layer == Batch::Layer::shadow) return {Pass::unseen, 0, &batch};
    if (batch.layer == Batch::Layer::hand) return {Pass::hand, solid ? 0.F : 1.F, &batch};
    if (solid && (batch.layer == Batch::Layer::world || !world_depth_only_))
        return {Pass::solid, batch.decal ? 1.F : 0.F, &batch};
    const glm::vec3 corner = glm::vec3(batch.origin - camera.eye) +
                             batch.transform * batch.triangles->vertices.front().position;
    const float distance = batch.distance > 0 ? batch.distance : glm::length(corner);
    return {Pass::see_through, std::isfinite(distance) ? -distance : 0, &batch};
}

void BatchRenderer::prepare(std::span<const Batch> batches, const Camera& camera) {
    forget_textures();
    ++frame_;
    hand_magnification_ = std::tan(glm::radians(camera.vertical_fov) / 2) /
                          std::tan(glm::radians(Batch::kHandFov) / 2);
    std::vector<Run> placed;
    size_t vertices = 0, indices = 0;
    for (const Batch& batch : batches) {
        if (!batch.triangles || batch.triangles->indices.empty()) continue;
        const Triangles& triangles = *batch.triangles;
        if (vertices + triangles.vertices.size() > kMaxBatchVertices ||
            indices + triangles.indices.size() > 3 * kMaxBatchVertices) {
            continue;
        }
        vertices += triangles.vertices.size();
        indices += triangles.indices.size();
        placed.push_back(place(batch, camera));
    }
    std::ranges::stable_sort(placed, {}, [](const Run& run) {
        // Only solid things may be reordered to share a draw call.
        return std::tuple(run.pass, run.order,
                          run.pass <= Pass::solid ? run.batch->image.get() : nullptr);
    });

    runs_.clear();
    stream_.vertices.clear();
    stream_.indices.clear();
    farthest_see_through_ = 0;
    for (const Run& run : placed) {
        if (runs_.empty() || runs_.back().pass != run.pass ||
            state_of(*runs_.back().batch) != state_of(*run.batch)) {
            runs_.emplace_back(run).first_index = stream_.indices.size();
        }
        const size_t first_vertex = stream_.vertices.size();
        append(*run.batch, camera);
        for (size_t i = first_vertex; run.pass == Pass::see_through && i < stream_.vertices.size();
             ++i)
            farthest_see_through_ =
                std::max(farthest_see_through_, glm::length(stream_.vertices[i].position));
        runs_.back().index_count += run.batch->triangles->indices.size();
    }
    if (runs_.empty()) return;
    glBindVertexArray(vertex_array_.name());
    glBindBuffer(GL_ARRAY_BUFFER, vertex_buffer_.name());
    glBufferData(GL_ARRAY_BUFFER, vertices * sizeof(BatchVertex), stream_.vertices.data(),
                 GL_STREAM_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, indices * sizeof(uint32_t), stream_.indices.data(),
                 GL_STREAM_DRAW);
    glBindVertexArray(0);
}

void BatchRenderer::append(const Batch& batch, const Camera& camera) {
    glm::mat3 transform = batch.transform;
    glm::vec3 origin(batch.origin - camera.eye);
    if (batch.layer == Batch::Layer::hand) {
        const glm::mat3 view(camera.right(), camera.up(), camera.forward());
        transform = view * transform;
        origin = view * glm::vec3(batch.origin);
    }
    const glm::mat3 for_normals(glm::cross(transform[1], transform[2]),
                                glm::cross(transform[2], transform[0]),
                                glm::cross(transform[0], transform[1]));
    const uint32_t first = stream_.vertices.size();
    for (const uint32_t index : batch.triangles->indices) stream_.indices.push_back(first + index);
    for (BatchVertex vertex : batch.triangles->vertices) {
        vertex.position = origin + transform * vertex.position;
        vertex.normal = batch.shaded ? for_normals * vertex.normal : glm::vec3(0, 1, 0);
        if (batch.colour != kWhite) vertex.colour = multiply(vertex.colour, batch.colour);
        vertex.light = {scale(vertex.light.day, batch.light.day),
                        scale(vertex.light.night, batch.light.night)};
        stream_.vertices.push_back(vertex);
    }
}

bool BatchRenderer::has(Pass pass) const {
    return std::ranges::find(runs_, pass, &Run::pass) != runs_.end();
}

void BatchRenderer::draw(Pass pass) {
    if (!has(pass)) return;
    glBindVertexArray(vertex_array_.name());
    glDepthMask(pass != Pass::see_through);
    for (const Run& run : runs_) {
        if (run.pass != pass) continue;
        const Batch& batch = *run.batch;
        const auto& shaders = pass == Pass::see_through ? parted_shaders_ : whole_shaders_;
        const Shader& shader =
            batch.atlas && batch.image ? masked_shader_ : shaders[batch.atlas ? 1 : 0];
        glUseProgram(shader.program.name());
        if (pass == Pass::hand) {
            glUniform3f(shader.lens, hand_magnification_, kHandDepthShare, 1 - kHandDepthShare);
        } else {
            glUniform3f(shader.lens, 1, batch.decal ? kDecalDepthScale : 1, 0);
        }
        const bool solid = is_solid(batch.blend);
        const float least_alpha = !solid ? 1 / 512.F : batch.blend == Blend::clip ? 0.5F : -1;
        glUniform3f(shader.blending, least_alpha, !solid, solid || batch.blend == Blend::alpha);
        set_blending(batch.blend);
        batch.cull_back ? glEnable(GL_CULL_FACE) : glDisable(GL_CULL_FACE);
        draw_run(run);
    }
    set_blending(Blend::alpha);
    glBindVertexArray(0);
}

void BatchRenderer::draw_casters() {
    glBindVertexArray(vertex_array_.name());
    for (const Run& run : runs_) {
        if (!casts_shadow(*run.batch)) continue;
        const Shader& shader = caster_shaders_[run.batch->atlas ? 1 : 0];
        glUseProgram(shader.program.name());
        glUniform3f(shader.blending, run.batch->blend == Blend::opaque ? -1 : 0.5F, 0, 0);
        draw_run(run);
    }
    glBindVertexArray(0);
}

void BatchRenderer::draw_run(const Run& run) {
    const Batch& batch = *run.batch;
    if (!batch.atlas || batch.image) bind_image(batch.image ? batch.image : white_);
    glDrawElements(GL_TRIANGLES, run.index_count, GL_UNSIGNED_INT,
                   reinterpret_cast<const void*>(run.first_index * sizeof(uint32_t)));
}

void BatchRenderer::bind_image(const std::shared_ptr<const media::Image>& image) {
    const auto [entry, is_new] = textures_.try_emplace(image.get());
    Uploaded& uploaded = entry->second;
    uploaded.last_frame = frame_;
    bind(Unit::scratch, GL_TEXTURE_2D, uploaded.texture);
    if (!is_new) return;
    uploaded.image = image;
    uploaded.bytes = image->pixels.size() * sizeof(Rgba);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image->pixels.data());
    set_sampling(GL_TEXTURE_2D, GL_NEAREST, GL_NEAREST, GL_REPEAT);
}

void BatchRenderer::forget_textures() {
    size_t bytes = 0;
    for (const auto& entry : textures_) bytes += entry.second.bytes;
    std::erase_if(textures_, [&](const auto& entry) {
        return entry.second.image.expired() ||
               (bytes > kMaxBatchTextureBytes && entry.second.last_frame != frame_);
    });
}

}  // namespace goanna::render
