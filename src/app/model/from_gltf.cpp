#include <tiny_gltf.h>

#include <algorithm>
#include <cstring>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <limits>
#include <numeric>

#include "app/model/formats.h"
#include "base/error.h"
#include "media/model_codec.h"

namespace goanna::model {
namespace {

using media::Model;

// glTF is right-handed. Luanti mirrors Z, and reverses the triangles to match.

constexpr glm::vec3 kMirror{1, 1, -1};

glm::quat mirrored_rotation(glm::vec4 xyzw) {
    return glm::normalize(glm::quat(xyzw.w, -xyzw.x, -xyzw.y, xyzw.z));
}

glm::mat4 mirrored(const glm::mat4& matrix) {
    glm::mat4 mirror(1);
    mirror[2][2] = -1;
    return mirror * matrix * mirror;
}

template <typename Number>
float read_as(const unsigned char* bytes, bool normalised) {
    Number number{};
    std::memcpy(&number, bytes, sizeof(number));
    const auto value = static_cast<float>(number);
    const auto largest = static_cast<float>(std::numeric_limits<Number>::max());
    return normalised ? std::max(value / largest, -1.F) : value;
}

float read_component(const unsigned char* bytes, int type, bool normalised) {
    switch (type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            return read_as<int8_t>(bytes, normalised);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return read_as<uint8_t>(bytes, normalised);
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            return read_as<int16_t>(bytes, normalised);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return read_as<uint16_t>(bytes, normalised);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
            return read_as<uint32_t>(bytes, false);
        case TINYGLTF_COMPONENT_TYPE_FLOAT:
            return read_as<float>(bytes, false);
        default:
            throw Error("an accessor has an unknown component type");
    }
}

/// Indices are read as floats too, which are exact far past the limit on vertices.
size_t to_index(float value) {
    if (!(value >= 0 && value <= media::kMaxModelIndices)) throw Error("an index is out of range");
    return static_cast<size_t>(value);
}

class Reader {
public:
    explicit Reader(const tinygltf::Model& file) : file_(file), joints_(file.nodes.size(), -1) {}

    Model read() {
        model_.node_scale = kAnimatedNodeScale;
        std::vector<bool> is_child(file_.nodes.size());
        for (const tinygltf::Node& node : file_.nodes) {
            for (const int child : node.children) is_child.at(child) = true;
        }
        for (size_t node = 0; node < is_child.size(); ++node) {
            if (!is_child[node]) add_node(node, -1);
        }
        add_inverse_binds();
        for (const size_t node : with_meshes_) {
            for (const auto& primitive : file_.meshes.at(file_.nodes[node].mesh).primitives) {
                add_primitive(primitive, node);
            }
        }
        for (const tinygltf::Animation& animation : file_.animations) add_track(animation);
        return std::move(model_);
    }

private:
    struct Run {
        int view = -1;
        size_t offset = 0, count = 0;
        int type = 0;
        bool normalised = false;
    };

    /// `Value` is made of floats alone.
    template <typename Value>
    std::vector<Value> read_run(const Run& run) const {
        if (run.count > media::kMaxModelIndices) throw Error("an accessor is too long");
        std::vector<Value> values(run.count, Value(0));
        if (run.view < 0 || run.count == 0) return values;
        std::array<float, sizeof(Value) / sizeof(float)> numbers{};
        const tinygltf::BufferView& view = file_.bufferViews.at(run.view);
        const std::vector<unsigned char>& bytes = file_.buffers.at(view.buffer).data;
        const size_t size = std::max(tinygltf::GetComponentSizeInBytes(run.type), 1);
        const size_t stride = view.byteStride > 0 ? view.byteStride : size * numbers.size();
        if (std::max({view.byteOffset, view.byteLength, run.offset}) > bytes.size() ||
            view.byteOffset + view.byteLength > bytes.size() ||
            run.offset + (run.count - 1) * stride + size * numbers.size() > view.byteLength) {
            throw Error("an accessor runs past its buffer");
        }
        for (size_t i = 0; i < run.count; ++i) {
            const unsigned char* item = &bytes[view.byteOffset + run.offset + i * stride];
            for (size_t k = 0; k < numbers.size(); ++k) {
                numbers[k] = read_component(item + k * size, run.type, run.normalised);
            }
            values[i] = std::bit_cast<Value>(numbers);
        }
        return values;
    }

    template <typename Value>
    std::vector<Value> read_accessor(int index) const {
        const tinygltf::Accessor& from = file_.accessors.at(index);
        if (tinygltf::GetNumComponentsInType(from.type) * sizeof(float) != sizeof(Value)) {
            throw Error("an accessor has the wrong type");
        }
        std::vector<Value> values = read_run<Value>(
            {from.bufferView, from.byteOffset, from.count, from.componentType, from.normalized});
        if (!from.sparse.isSparse) return values;
        const auto& [count, sparse, where, what] = from.sparse;
        const auto places =
            read_run<float>({where.bufferView, static_cast<size_t>(where.byteOffset),
                             static_cast<size_t>(count), where.componentType});
        const auto changes = read_run<Value>({what.bufferView, static_cast<size_t>(what.byteOffset),
                                              places.size(), from.componentType, from.normalized});
        for (size_t i = 0; i < places.size(); ++i) values.at(to_index(places[i])) = changes[i];
        return values;
    }

    /// Empty if the primitive lacks it.
    template <typename Value>
    std::vector<Value> attribute(const tinygltf::Primitive& primitive,
                                 const std::string& name) const {
        const auto found = primitive.attributes.find(name);
        if (found == primitive.attributes.end()) return {};
        return read_accessor<Value>(found->second);
    }

    size_t joint_of(int node) const {
        if (joints_.at(node) < 0) throw Error("its nodes do not form a tree");
        return joints_[node];
    }

    static media::JointTransform transform_of(const tinygltf::Node& node) {
        if (node.matrix.size() == 16)
            return decompose(mirrored(glm::make_mat4(node.matrix.data())));
        media::JointTransform rest;
        if (node.translation.size() == 3) {
            rest.position = glm::vec3(glm::make_vec3(node.translation.data())) * kMirror;
        }
        if (node.rotation.size() == 4) {
            rest.rotation = mirrored_rotation(glm::make_vec4(node.rotation.data()));
        }
        if (node.scale.size() == 3) rest.scale = glm::make_vec3(node.scale.data());
        return rest;
    }

    void add_node(size_t index, int32_t parent) {
        if (joints_.at(index) >= 0) throw Error("its nodes do not form a tree");
        const tinygltf::Node& node = file_.nodes[index];
        joints_[index] = static_cast<int32_t>(model_.joints.size());
        model_.joints.push_back({node.name, parent, transform_of(node)});
        if (node.mesh >= 0) with_meshes_.push_back(index);
        for (const int child : node.children) add_node(child, joints_[index]);
    }

    void add_inverse_binds() {
        const std::vector<glm::mat4> rest = media::joint_matrices(model_, {});
        for (const tinygltf::Skin& skin : file_.skins) {
            const bool given = skin.inverseBindMatrices >= 0;
            const auto matrices = given ? read_accessor<glm::mat4>(skin.inverseBindMatrices)
                                        : std::vector<glm::mat4>();
            for (size_t i = 0; i < skin.joints.size(); ++i) {
                const size_t joint = joint_of(skin.joints[i]);
                model_.joints[joint].inverse_bind =
                    given ? mirrored(matrices.at(i)) : glm::inverse(rest[joint]);
            }
        }
    }

    Model::Surface read_surface(const tinygltf::Primitive& primitive) const {
        Model::Surface surface;
        const auto normals = attribute<glm::vec3>(primitive, "NORMAL");
        const auto uvs = attribute<glm::vec2>(primitive, "TEXCOORD_0");
        for (const glm::vec3 position : attribute<glm::vec3>(primitive, "POSITION")) {
            const size_t i = surface.vertices.size();
            surface.vertices.push_back({position * kMirror,
                                        normals.empty() ? glm::vec3(0) : normals.at(i) * kMirror,
                                        uvs.empty() ? glm::vec2(0) : uvs.at(i)});
        }
        if (primitive.indices >= 0) {
            for (const float index : read_accessor<float>(primitive.indices)) {
                surface.indices.push_back(to_index(index));
            }
        } else {
            surface.indices.resize(surface.vertices.size());
            std::iota(surface.indices.begin(), surface.indices.end(), 0);
        }
        std::ranges::reverse(surface.indices);
        return surface;
    }

    void add_primitive(const tinygltf::Primitive& primitive, size_t node) {
        if (primitive.mode != TINYGLTF_MODE_TRIANGLES ||
            !primitive.attributes.contains("POSITION")) {
            return;
        }
        const size_t index = model_.surfaces.size();
        Model::Surface& surface = model_.surfaces.emplace_back(read_surface(primitive));
        const int texture = primitive.material < 0
                                ? -1
                                : file_.materials.at(primitive.material)
                                      .pbrMetallicRoughness.baseColorTexture.index;
        surface.texture = texture >= 0 ? texture : index;
        const int skin = file_.nodes[node].skin;
        if (skin < 0) return attach(model_, index, joints_[node]);
        for (int set = 0; primitive.attributes.contains(fmt::format("JOINTS_{}", set)); ++set) {
            add_weights(surface, file_.skins.at(skin),
                        attribute<glm::vec4>(primitive, fmt::format("JOINTS_{}", set)),
                        attribute<glm::vec4>(primitive, fmt::format("WEIGHTS_{}", set)));
        }
    }

    void add_weights(Model::Surface& surface, const tinygltf::Skin& skin,
                     const std::vector<glm::vec4>& joints,
                     const std::vector<glm::vec4>& shares) const {
        for (size_t i = 0; i < joints.size(); ++i) {
            for (int k = 0; k < 4; ++k) {
                if (shares.at(i)[k] <= 0) continue;
                add_weight(surface, i, joint_of(skin.joints.at(to_index(joints[i][k]))),
                           shares[i][k]);
            }
        }
    }

    template <typename Stored, typename Value>
    void read_keys(const tinygltf::AnimationSampler& sampler, Model::Keys<Value>& keys,
                   Value (*convert)(Stored)) const {
        if (!keys.frames.empty()) return;
        keys.frames = read_accessor<float>(sampler.input);
        keys.stepped = sampler.interpolation == "STEP";
        // A spline has a tangent on either side of each value, and is followed in straight lines.
        const size_t step = sampler.interpolation == "CUBICSPLINE" ? 3 : 1;
        const std::vector<Stored> values = read_accessor<Stored>(sampler.output);
        for (size_t i = 0; i < keys.frames.size(); ++i) {
            keys.values.push_back(convert(values.at(i * step + step / 2)));
        }
    }

    void add_track(const tinygltf::Animation& animation) {
        Model::Track& track = model_.tracks.emplace_back();
        track.name = animation.name;
        for (const tinygltf::AnimationChannel& from : animation.channels) {
            if (from.target_node < 0 || from.target_path == "weights") continue;
            const auto joint = static_cast<uint32_t>(joint_of(from.target_node));
            auto channel = std::ranges::find(track.channels, joint, &Model::Channel::joint);
            if (channel == track.channels.end()) channel = track.channels.insert(channel, {joint});
            const tinygltf::AnimationSampler& sampler = animation.samplers.at(from.sampler);
            if (from.target_path == "translation") {
                read_keys(
                    sampler, channel->position, +[](glm::vec3 at) { return at * kMirror; });
            } else if (from.target_path == "rotation") {
                read_keys(sampler, channel->rotation, mirrored_rotation);
            } else if (from.target_path == "scale") {
                read_keys(
                    sampler, channel->scale, +[](glm::vec3 scale) { return scale; });
            }
        }
    }

    const tinygltf::Model& file_;
    /// For each of the file's nodes.
    std::vector<int32_t> joints_;
    std::vector<size_t> with_meshes_;
    Model model_;
};

}  // namespace

Model from_gltf(const std::string& file, bool binary) {
    tinygltf::TinyGLTF parser;
    // Textures come from the server, never from the model.
    parser.SetImageLoader([](auto...) { return true; }, nullptr);
    tinygltf::Model parsed;
    std::string error, warning;
    const auto* bytes = reinterpret_cast<const unsigned char*>(file.data());
    const bool loaded =
        binary
            ? parser.LoadBinaryFromMemory(&parsed, &error, &warning, bytes, file.size())
            : parser.LoadASCIIFromString(&parsed, &error, &warning, file.data(), file.size(), "");
    if (!loaded) throw Error("it is not a valid glTF file: {}", error);
    if (!parsed.extensionsRequired.empty()) {
        throw Error("it needs the glTF extension {}", parsed.extensionsRequired.front());
    }
    return Reader(parsed).read();
}

}  // namespace goanna::model
