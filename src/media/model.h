#pragma once

// A model as Luanti shows it: left-handed, Y up, front faces clockwise, V running down the texture.
// As an object, 10 units are one node. Rotations and matrices follow glm.

#include <array>
#include <cstdint>
#include <glm/ext/quaternion_float.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace goanna::media {

struct JointTransform {
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1};

    glm::mat4 matrix() const;
};

struct Model {
    struct Vertex {
        glm::vec3 position{0}, normal{0};
        glm::vec2 uv{0};
    };

    /// Shares add up to 1, or are all 0 for a vertex that stays put. The largest comes first.
    struct Weights {
        std::array<uint16_t, 4> joints{};
        std::array<float, 4> shares{};
    };

    struct Surface {
        /// In the rest pose, ready to draw.
        std::vector<Vertex> vertices;
        /// Three for each triangle.
        std::vector<uint32_t> indices;
        /// One for each vertex, or none.
        std::vector<Weights> weights;
        /// Which of an object's textures or a node's tiles it wears.
        uint32_t texture = 0;
    };

    struct Joint {
        std::string name;
        /// An earlier joint, or -1.
        int32_t parent = -1;
        JointTransform rest;
        /// From the space of the vertices to the joint's.
        glm::mat4 inverse_bind{1};
    };

    /// Frames ascend.
    template <typename Value>
    struct Keys {
        std::vector<float> frames;
        std::vector<Value> values;
        bool stepped = false;
    };

    struct Channel {
        uint32_t joint = 0;
        Keys<glm::vec3> position, scale;
        Keys<glm::quat> rotation;
    };

    /// B3D and X files have at most one, with no name.
    struct Track {
        std::string name;
        float last_frame = 0;
        std::vector<Channel> channels;
    };

    std::vector<Surface> surfaces;
    std::vector<Joint> joints;
    std::vector<Track> tracks;
    /// Bounds the rest pose.
    glm::vec3 low{0}, high{0};
    /// How many nodes a unit is when a mesh node shows it: 1, but 0.1 for glTF or animated models.
    float node_scale = 1;

    std::optional<size_t> find_joint(std::string_view name) const;
    std::optional<size_t> find_track(std::string_view name) const;
};

/// Stands in for a model that is missing or broken: a cube the size of a node.
Model placeholder_model();

/// Each joint relative to its parent.
using ModelPose = std::vector<JointTransform>;

struct TrackFrame {
    size_t track = 0;
    float frame = 0;
    /// Below 1, the joints are only this far on their way from `previous`.
    float blend = 1;
};

/// `playing` lists the highest priority first: a joint follows the first track that moves it, or
/// rests. Tracks that the model lacks are ignored, and frames are clamped.
ModelPose animate(const Model& model, std::span<const TrackFrame> playing,
                  const ModelPose& previous = {});

/// Each part replaces the animated value if absolute, and else adds to it.
struct BoneOverride {
    JointTransform transform;
    bool absolute_position = false, absolute_rotation = false, absolute_scale = false;

    void apply_to(JointTransform& joint) const;
};

/// A bone rotation as the server sends it.
glm::quat bone_rotation(glm::vec3 degrees);

/// From each joint's space to the model's: where an attachment to that bone goes.
std::vector<glm::mat4> joint_matrices(const Model& model, const ModelPose& pose);

/// Fills `posed` with the surface's vertices, moved by what joint_matrices() gave.
void skin(const Model& model, const Model::Surface& surface, std::span<const glm::mat4> joints,
          std::vector<Model::Vertex>& posed);

}  // namespace goanna::media
