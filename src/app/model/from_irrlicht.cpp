// Irrlicht's XML header is not valid C++20, and its other headers need only this of it.
#define __IRR_XML_H_INCLUDED__  // NOLINT(bugprone-reserved-identifier)
namespace irr::io {
template <typename Char, typename Base>
class IIrrXMLReader;
}  // namespace irr::io

#include <irrlicht.h>

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "app/model/formats.h"
#include "base/error.h"

namespace goanna::model {
namespace {

using media::Model;
using Joint = irr::scene::ISkinnedMesh::SJoint;

template <typename Item>
std::span<const Item> items(const irr::core::array<Item>& array) {
    return {array.const_pointer(), array.size()};
}

glm::vec3 to_glm(const irr::core::vector3df& vector) {
    return {vector.X, vector.Y, vector.Z};
}

/// Irrlicht's joints turn by the conjugate of what they store.
glm::quat to_glm(const irr::core::quaternion& rotation) {
    return glm::normalize(glm::quat(rotation.W, -rotation.X, -rotation.Y, -rotation.Z));
}

glm::mat4 to_glm(const irr::core::matrix4& matrix) {
    return glm::make_mat4(matrix.pointer());
}

Model::Surface read_surface(const irr::scene::IMeshBuffer& buffer, uint32_t texture) {
    Model::Surface surface{.texture = texture};
    for (uint32_t i = 0; i < buffer.getVertexCount(); ++i) {
        const irr::core::vector2df& uv = buffer.getTCoords(i);
        surface.vertices.push_back(
            {to_glm(buffer.getPosition(i)), to_glm(buffer.getNormal(i)), {uv.X, uv.Y}});
    }
    surface.indices.assign(buffer.getIndices(), buffer.getIndices() + buffer.getIndexCount());
    return surface;
}

template <typename Key, typename Stored, typename Value>
void read_keys(const irr::core::array<Key>& keys, Stored Key::*value, Model::Keys<Value>& out) {
    for (const Key& key : items(keys)) {
        out.frames.push_back(key.frame);
        out.values.push_back(to_glm(key.*value));
    }
}

void read_channel(const Joint& joint, uint32_t index, bool is_x, Model& model) {
    using Mesh = irr::scene::ISkinnedMesh;
    if (joint.PositionKeys.empty() && joint.RotationKeys.empty() && joint.ScaleKeys.empty()) return;
    model.tracks.resize(1);
    Model::Channel& channel = model.tracks[0].channels.emplace_back();
    channel.joint = index;
    read_keys(joint.PositionKeys, &Mesh::SPositionKey::position, channel.position);
    read_keys(joint.RotationKeys, &Mesh::SRotationKey::rotation, channel.rotation);
    read_keys(joint.ScaleKeys, &Mesh::SScaleKey::scale, channel.scale);
    if (!is_x) return;
    // In an X file, any key replaces the whole of the joint's matrix.
    const media::JointTransform identity;
    if (channel.position.frames.empty()) channel.position = {{0}, {identity.position}};
    if (channel.rotation.frames.empty()) channel.rotation = {{0}, {identity.rotation}};
    if (channel.scale.frames.empty()) channel.scale = {{0}, {identity.scale}};
}

/// Parents before their children. An X file may name a joint in a skin before it defines it.
std::vector<const Joint*> in_order(std::span<Joint* const> joints) {
    std::vector<const Joint*> order(joints.begin(), joints.end());
    for (const Joint* joint : joints) {
        for (const Joint* child : items(joint->Children)) std::erase(order, child);
    }
    for (size_t i = 0; i < order.size(); ++i) {
        for (const Joint* child : items(order[i]->Children)) order.push_back(child);
        if (order.size() > joints.size()) throw Error("its joints do not form a tree");
    }
    return order;
}

void read_joint(const Joint& joint, uint32_t index, bool is_x, Model& model) {
    Model::Joint& out = model.joints[index];
    out.name = joint.Name.c_str();
    out.inverse_bind = to_glm(joint.GlobalInversedMatrix);
    out.rest =
        is_x ? decompose(to_glm(joint.LocalMatrix))
             : media::JointTransform{to_glm(joint.Animatedposition), to_glm(joint.Animatedrotation),
                                     to_glm(joint.Animatedscale)};
    read_channel(joint, index, is_x, model);
    for (const auto& weight : items(joint.Weights)) {
        add_weight(model.surfaces.at(weight.buffer_id), weight.vertex_id, index, weight.strength);
    }
}

void read_skeleton(const irr::scene::ISkinnedMesh& mesh, bool is_x, Model& model) {
    const std::vector<const Joint*> joints = in_order(items(mesh.getAllJoints()));
    model.joints.resize(joints.size());
    for (uint32_t i = 0; i < joints.size(); ++i) {
        read_joint(*joints[i], i, is_x, model);
        for (const Joint* child : items(joints[i]->Children)) {
            model.joints.at(std::ranges::find(joints, child) - joints.begin()).parent =
                static_cast<int32_t>(i);
        }
    }
    const bool has_weights = std::ranges::any_of(
        model.surfaces, [](const Model::Surface& surface) { return !surface.weights.empty(); });
    if (has_weights || !model.tracks.empty()) model.node_scale = kAnimatedNodeScale;
    for (uint32_t i = 0; i < joints.size(); ++i) {
        for (const uint32_t surface : items(joints[i]->AttachedMeshes)) attach(model, surface, i);
    }
}

/// Irrlicht would read on past the end of a B3D file until it met a limit.
bool is_cut_short(std::string_view b3d) {
    constexpr size_t kHeaderBytes = 8;
    if (b3d.size() < kHeaderBytes || !b3d.starts_with("BB3D")) return false;
    size_t stated = 0;
    for (size_t i = kHeaderBytes; i > 4; --i)
        stated = stated << 8 | static_cast<uint8_t>(b3d[i - 1]);
    return stated > b3d.size() - kHeaderBytes;
}

}  // namespace

Model from_irrlicht(std::string file, const std::string& format) {
    if (format == "b3d" && is_cut_short(file)) throw Error("it is cut short");
    irr::SIrrlichtCreationParameters parameters;
    parameters.DriverType = irr::video::EDT_NULL;
    parameters.LoggingLevel = irr::ELL_NONE;
    // The process ends with this model, so nothing is released.
    irr::IrrlichtDevice* device = irr::createDeviceEx(parameters);
    if (device == nullptr) throw Error("Irrlicht did not start");
    irr::scene::IAnimatedMesh* mesh =
        device->getSceneManager()->getMesh(device->getFileSystem()->createMemoryReadFile(
            file.data(), static_cast<int>(file.size()), ("model." + format).c_str()));
    if (mesh == nullptr) throw Error("it is not a valid {} file", format);

    Model model;
    for (uint32_t i = 0; i < mesh->getMeshBufferCount(); ++i) {
        model.surfaces.push_back(read_surface(*mesh->getMeshBuffer(i), i));
    }
    if (mesh->getMeshType() == irr::scene::EAMT_SKINNED) {
        read_skeleton(*static_cast<irr::scene::ISkinnedMesh*>(mesh), format == "x", model);
    }
    return model;
}

}  // namespace goanna::model
