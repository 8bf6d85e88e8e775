#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <numeric>

#include "app/model/formats.h"

namespace goanna::model {
namespace {

using media::Model;

constexpr float kTiny = 1e-18F;

bool has_direction(glm::vec3 vector) {
    const float length = glm::length(vector);
    return std::isfinite(length) && length > kTiny;
}

/// A normal that the file lacks becomes the mean of the faces around it.
void mend_normals(Model::Surface& surface) {
    std::vector<Model::Vertex>& vertices = surface.vertices;
    std::vector<glm::vec3> sums(vertices.size(), glm::vec3(0));
    for (size_t i = 0; i + 2 < surface.indices.size(); i += 3) {
        const auto corner = [&](size_t k) { return vertices.at(surface.indices[i + k]).position; };
        const glm::vec3 face = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        for (size_t k = 0; k < 3; ++k) sums[surface.indices[i + k]] += face;
    }
    for (size_t i = 0; i < vertices.size(); ++i) {
        const glm::vec3 normal = has_direction(vertices[i].normal) ? vertices[i].normal : sums[i];
        vertices[i].normal = has_direction(normal) ? glm::normalize(normal) : glm::vec3(0, 1, 0);
    }
}

void normalise(Model::Weights& weights) {
    const float sum = std::reduce(weights.shares.begin(), weights.shares.end());
    for (float& share : weights.shares) share = sum > 0 ? share / sum : 0;
}

/// Drops keys that go back in time, and gives the last frame.
template <typename Value>
float put_in_order(Model::Keys<Value>& keys) {
    size_t kept = 0;
    for (size_t i = 0; i < keys.frames.size(); ++i) {
        if (kept > 0 && keys.frames[i] < keys.frames[kept - 1]) continue;
        keys.frames[kept] = keys.frames[i];
        keys.values[kept++] = keys.values.at(i);
    }
    keys.frames.resize(kept);
    keys.values.resize(kept);
    return kept > 0 ? keys.frames.back() : 0;
}

void mend(Model::Track& track) {
    for (Model::Channel& channel : track.channels) {
        track.last_frame = std::max({track.last_frame, put_in_order(channel.position),
                                     put_in_order(channel.rotation), put_in_order(channel.scale)});
        for (glm::quat& rotation : channel.rotation.values) rotation = glm::normalize(rotation);
    }
}

void measure(Model& model) {
    if (model.surfaces.empty()) return;
    model.low = model.high = model.surfaces[0].vertices.at(0).position;
    for (const Model::Surface& surface : model.surfaces) {
        for (const Model::Vertex& vertex : surface.vertices) {
            model.low = glm::min(model.low, vertex.position);
            model.high = glm::max(model.high, vertex.position);
        }
    }
}

}  // namespace

media::JointTransform decompose(const glm::mat4& matrix) {
    glm::mat3 axes(matrix);
    glm::vec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    if (glm::determinant(axes) < 0) scale.x = -scale.x;
    for (int i = 0; i < 3; ++i) axes[i] = scale[i] == 0 ? glm::mat3(1)[i] : axes[i] / scale[i];
    return {matrix[3], glm::normalize(glm::quat_cast(axes)), scale};
}

void add_weight(Model::Surface& surface, size_t vertex, size_t joint, float share) {
    surface.weights.resize(surface.vertices.size());
    Model::Weights& weights = surface.weights.at(vertex);
    auto index = static_cast<uint16_t>(joint);
    for (size_t i = 0; i < weights.shares.size(); ++i) {
        if (share > weights.shares[i]) {
            std::swap(share, weights.shares[i]);
            std::swap(index, weights.joints[i]);
        }
    }
}

void attach(Model& model, size_t surface, size_t joint) {
    glm::mat4 rest = media::joint_matrices(model, {}).at(joint);
    // A part that rests at no size cannot be brought back from there, so it stays as given.
    if (std::abs(glm::determinant(rest)) < kTiny) rest = glm::mat4(1);
    // The joint's own inverse bind matrix may serve a skin, so the surface gets a joint to itself.
    model.joints.push_back(
        {.parent = static_cast<int32_t>(joint), .inverse_bind = glm::inverse(rest)});
    Model::Surface& part = model.surfaces.at(surface);
    for (size_t i = 0; i < part.vertices.size(); ++i) {
        Model::Vertex& vertex = part.vertices[i];
        vertex.position = rest * glm::vec4(vertex.position, 1);
        vertex.normal = glm::mat3(rest) * vertex.normal;
        add_weight(part, i, model.joints.size() - 1, 1);
    }
}

void finish(Model& model) {
    std::erase_if(model.surfaces, [](const auto& surface) { return surface.indices.empty(); });
    for (Model::Surface& surface : model.surfaces) {
        mend_normals(surface);
        for (Model::Weights& weights : surface.weights) normalise(weights);
    }
    for (Model::Track& track : model.tracks) mend(track);
    measure(model);
}

}  // namespace goanna::model
