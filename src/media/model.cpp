#include "media/model.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

namespace goanna::media {
namespace {

glm::vec3 between(glm::vec3 from, glm::vec3 to, float share) {
    return glm::mix(from, to, share);
}

glm::quat between(glm::quat from, glm::quat to, float share) {
    return glm::normalize(glm::slerp(from, to, share));
}

template <typename Value>
void sample(const Model::Keys<Value>& keys, float frame, Value& value) {
    if (keys.frames.empty()) return;
    const size_t next = std::ranges::upper_bound(keys.frames, frame) - keys.frames.begin();
    if (next == 0) {
        value = keys.values.front();
    } else if (next == keys.frames.size() || keys.stepped) {
        value = keys.values[next - 1];
    } else {
        const float start = keys.frames[next - 1];
        value = between(keys.values[next - 1], keys.values[next],
                        (frame - start) / (keys.frames[next] - start));
    }
}

template <typename Item>
std::optional<size_t> find_named(const std::vector<Item>& items, std::string_view name) {
    const auto found = std::ranges::find(items, name, &Item::name);
    if (name.empty() || found == items.end()) return std::nullopt;
    return found - items.begin();
}

}  // namespace

glm::mat4 JointTransform::matrix() const {
    const glm::mat3 turn = glm::mat3_cast(rotation);
    return {glm::vec4(turn[0] * scale.x, 0), glm::vec4(turn[1] * scale.y, 0),
            glm::vec4(turn[2] * scale.z, 0), glm::vec4(position, 1)};
}

std::optional<size_t> Model::find_joint(std::string_view name) const {
    return find_named(joints, name);
}

std::optional<size_t> Model::find_track(std::string_view name) const {
    return find_named(tracks, name);
}

Model placeholder_model() {
    constexpr float kHalf = 5;
    Model model{.surfaces = {{}}, .low = glm::vec3(-kHalf), .high = glm::vec3(kHalf)};
    model.node_scale = 0.1F;
    Model::Surface& surface = model.surfaces.front();
    for (uint32_t face = 0; face < 6; ++face) {
        glm::vec3 normal{0};
        normal[static_cast<int>(face / 2)] = face % 2 == 0 ? 1 : -1;
        const glm::vec3 up = normal.y == 0 ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, 1);
        const glm::vec3 right = glm::cross(normal, up);
        for (const glm::vec2 uv : {glm::vec2(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
            const glm::vec3 corner = normal + right * (2 * uv.x - 1) + up * (1 - 2 * uv.y);
            surface.vertices.push_back({corner * kHalf, normal, uv});
        }
        for (const uint32_t corner : {0, 1, 2, 2, 3, 0})
            surface.indices.push_back(4 * face + corner);
    }
    return model;
}

ModelPose animate(const Model& model, std::span<const TrackFrame> playing,
                  const ModelPose& previous) {
    ModelPose pose;
    pose.reserve(model.joints.size());
    for (const Model::Joint& joint : model.joints) pose.push_back(joint.rest);

    std::vector<bool> moved(pose.size());
    for (const TrackFrame& now : playing) {
        if (now.track >= model.tracks.size()) continue;
        for (const Model::Channel& channel : model.tracks[now.track].channels) {
            if (moved[channel.joint]) continue;
            moved[channel.joint] = true;
            JointTransform& joint = pose[channel.joint];
            sample(channel.position, now.frame, joint.position);
            sample(channel.rotation, now.frame, joint.rotation);
            sample(channel.scale, now.frame, joint.scale);
            if (now.blend >= 1 || previous.size() != pose.size()) continue;
            const JointTransform& old = previous[channel.joint];
            joint = {between(old.position, joint.position, now.blend),
                     between(old.rotation, joint.rotation, now.blend),
                     between(old.scale, joint.scale, now.blend)};
        }
    }
    return pose;
}

void BoneOverride::apply_to(JointTransform& joint) const {
    joint.position = absolute_position ? transform.position : joint.position + transform.position;
    joint.rotation = absolute_rotation ? transform.rotation : joint.rotation * transform.rotation;
    joint.scale = absolute_scale ? transform.scale : joint.scale * transform.scale;
}

glm::quat bone_rotation(glm::vec3 degrees) {
    return {glm::radians(degrees)};
}

std::vector<glm::mat4> joint_matrices(const Model& model, const ModelPose& pose) {
    std::vector<glm::mat4> matrices;
    matrices.reserve(model.joints.size());
    for (const Model::Joint& joint : model.joints) {
        const size_t index = matrices.size();
        const glm::mat4 local = (index < pose.size() ? pose[index] : joint.rest).matrix();
        matrices.push_back(joint.parent < 0 ? local : matrices[joint.parent] * local);
    }
    return matrices;
}

void skin(const Model& model, const Model::Surface& surface, std::span<const glm::mat4> joints,
          std::vector<Model::Vertex>& posed) {
    posed = surface.vertices;
    if (surface.weights.empty() || joints.size() != model.joints.size()) return;
    std::vector<glm::mat4> moves(joints.size());
    for (size_t i = 0; i < moves.size(); ++i) moves[i] = joints[i] * model.joints[i].inverse_bind;

    for (size_t i = 0; i < posed.size(); ++i) {
        const Model::Weights& weights = surface.weights[i];
        if (weights.shares[0] == 0) continue;
        glm::mat4 move = moves[weights.joints[0]] * weights.shares[0];
        for (size_t k = 1; k < weights.shares.size() && weights.shares[k] > 0; ++k) {
            move += moves[weights.joints[k]] * weights.shares[k];
        }
        posed[i].position = move * glm::vec4(posed[i].position, 1);
        const glm::vec3 normal = glm::mat3(move) * posed[i].normal;
        if (const float length = glm::length(normal); length > 0) posed[i].normal = normal / length;
    }
}

}  // namespace goanna::media
