#include "client/object_look.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <utility>

namespace goanna::client {
namespace {

using render::Batch;
using render::Triangles;
using world::Object;
using Visual = world::ObjectProperties::Visual;

constexpr float kNodesPerUnit = 0.1F;
/// How far an animation may take a model beyond its rest pose before it is culled too early.
constexpr float kAnimationReach = 2;

std::shared_ptr<const Triangles> quad(glm::vec3 centre, glm::vec3 right, glm::vec3 up,
                                      glm::vec2 uv_corner, glm::vec2 uv_size) {
    auto triangles = std::make_shared<Triangles>();
    for (const glm::vec2 at : {glm::vec2(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
        triangles->vertices.push_back({centre + right * (at.x - 0.5F) + up * (0.5F - at.y),
                                       glm::cross(up, right),
                                       uv_corner + uv_size * glm::clamp(at, 1e-4F, 1 - 1e-4F)});
    }
    triangles->close_quad();
    return triangles;
}

const std::shared_ptr<const Triangles>& cube_face(int face) {
    static const auto faces = [] {
        std::array<std::shared_ptr<const Triangles>, kFaceCount> made;
        for (int i = 0; i < kFaceCount; ++i) {
            const glm::vec3 normal(kFaceNormals[i].x, kFaceNormals[i].y, kFaceNormals[i].z);
            const glm::vec3 up = i <= kDown ? glm::vec3(0, 0, normal.y) : glm::vec3(0, 1, 0);
            made[i] = quad(normal / 2.F, glm::cross(normal, up), up, {0, 0}, {1, 1});
        }
        return made;
    }();
    return faces[face];
}

glm::ivec2 sprite_cell(const Object& object) {
    const world::SpriteAnimation& sprite = object.animation.sprite;
    return sprite.cell.value_or(glm::ivec2(0)) + glm::ivec2(0, sprite.frame());
}

/// Of a sprite sheet that has a column for each side.
int side_column(glm::vec3 from_eye, float yaw) {
    const float rise = from_eye.y / glm::length(from_eye);
    if (std::abs(rise) > 0.75F) return rise > 0 ? 5 : 4;
    const float bearing = glm::degrees(std::atan2(from_eye.z, from_eye.x)) - yaw;
    return (static_cast<int>(std::lround(bearing / 90)) + 2) & 3;
}

std::string_view texture_of(const world::ObjectProperties& p, size_t slot) {
    if (p.visual == Visual::unknown) return "unknown_object.png";
    if (slot < p.textures.size()) return p.textures[slot];
    return p.textures.empty() || p.visual == Visual::cube ? std::string_view("no_texture.png")
                                                          : p.textures.back();
}

/// The highest priority first.
std::vector<media::TrackFrame> playing(const world::ObjectAnimation& animation,
                                       const media::Model& model) {
    std::vector<std::pair<size_t, const world::Playback*>> tracks;
    if (animation.local) {
        tracks.emplace_back(0, &*animation.local);
    } else {
        for (const auto& [id, playback] : animation.tracks) {
            const std::string* name = std::get_if<std::string>(&id);
            tracks.emplace_back(
                name ? model.find_track(*name).value_or(SIZE_MAX) : std::get<int>(id), &playback);
        }
    }
    std::ranges::stable_sort(tracks, std::greater(),
                             [](const auto& track) { return track.second->priority; });
    std::vector<media::TrackFrame> frames;
    for (const auto& [track, playback] : tracks) {
        if (track >= model.tracks.size()) continue;
        frames.push_back(
            {track, playback->frame_in(model.tracks[track].last_frame), playback->blend()});
    }
    return frames;
}

media::BoneOverride override_of(const world::BoneCommand& bone) {
    const auto now = [&](const world::BoneCommand::Part& part) {
        return glm::mix(part.from, part.to, part.progress(bone.age));
    };
    const glm::quat rotation =
        glm::slerp(media::bone_rotation(bone.rotation.from), media::bone_rotation(bone.rotation.to),
                   bone.rotation.progress(bone.age));
    return {{now(bone.position), rotation, now(bone.scale)},
            bone.position.absolute,
            bone.rotation.absolute,
            bone.scale.absolute};
}

}  // namespace

std::shared_ptr<const Triangles> sprite_quad(glm::ivec2 cell, glm::ivec2 grid) {
    const glm::vec2 size = 1.F / glm::vec2(grid.x != 0 ? grid.x : 1, grid.y != 0 ? grid.y : 1);
    return quad({0, 0, 0}, {1, 0, 0}, {0, 1, 0}, glm::vec2(cell) * size, size);
}

void ObjectLook::fetch_model(const Object& object, Assets& assets) {
    const world::ObjectProperties& p = object.properties;
    auto model = p.visual == Visual::mesh && !p.mesh.empty() ? assets.model(p.mesh) : nullptr;
    if (model == model_) return;
    model_ = std::move(model);
    animated_.clear();
    joints_.clear();
    surfaces_.clear();
    posed_ = false;
}

void ObjectLook::pose(const Object& object) {
    if (std::exchange(posed_, true) || model_->joints.empty()) return;
    animated_ = media::animate(*model_, playing(object.animation, *model_), animated_);
    media::ModelPose overridden = animated_;
    for (const auto& [name, command] : object.animation.bones) {
        if (const auto joint = model_->find_joint(name))
            override_of(command).apply_to(overridden[*joint]);
    }
    std::vector<glm::mat4> joints = media::joint_matrices(*model_, overridden);
    skinned_ &= joints == joints_;
    joints_ = std::move(joints);
}

glm::mat4 ObjectLook::bone(const Object& object, std::string_view name, Assets& assets) {
    fetch_model(object, assets);
    const std::optional<size_t> joint = model_ ? model_->find_joint(name) : std::nullopt;
    if (!joint) return glm::mat4(1);
    pose(object);
    return joints_[*joint];
}

const ItemLook& ObjectLook::item(const Object& object, const ItemLooks& items) {
    const world::ObjectProperties& p = object.properties;
    if (item_ && item_revision_ == object.revision) return *item_;
    item_revision_ = object.revision;
    if (p.visual == Visual::node)
        return item_.emplace(ItemLook{.node = world::Node{p.node_content, 0, p.node_param2}});
    const std::string& text =
        p.wield_item.empty() && !p.textures.empty() ? p.textures[0] : p.wield_item;
    return item_.emplace(items.look(world::ItemStack::parse(text), p.visual == Visual::wielditem));
}

float ObjectLook::radius(const Object& object, Canvas& canvas) {
    const world::ObjectProperties& p = object.properties;
    const glm::mat3 axes = object.visual_axes();
    const float scale =
        std::max({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])});
    switch (p.visual) {
        case Visual::mesh:
            fetch_model(object, canvas.assets);
            canvas.incomplete |= !model_ && !p.mesh.empty();
            if (!model_) return 0;
            return glm::length(glm::max(-model_->low, model_->high)) * kNodesPerUnit * scale *
                   (model_->joints.empty() ? 1 : kAnimationReach);
        case Visual::item:
        case Visual::wielditem:
        case Visual::node:
            return glm::length(item(object, canvas.items).size) * kNodesPerUnit * scale;
        case Visual::cube:
            return scale;
        default:
            return glm::length(glm::vec2(p.visual_size)) * std::max(scale, 1.F);
    }
}

bool ObjectLook::dress(const Object& object, size_t slot, Batch& batch, Canvas& canvas) {
    slot = std::min(slot, std::max<size_t>(object.properties.textures.size(), kFaceCount));
    if (images_.size() <= slot) images_.resize(slot + 1);
    std::string expression(texture_of(object.properties, slot));
    if (expression.empty()) return false;
    expression += object.animation.texture_modifier;
    if (object.animation.flash_seconds > 0) expression += object.properties.damage_texture_modifier;
    if (Image image = canvas.assets.image(expression)) images_[slot] = std::move(image);
    batch.image = images_[slot];
    canvas.incomplete |= !batch.image;
    return batch.image != nullptr;
}

void ObjectLook::draw(const Object& object, render::Light light, Canvas& canvas) {
    const world::ObjectProperties& p = object.properties;
    Batch batch{.origin = object.position + double{far::kGridOffset},
                .transform = object.visual_axes(),
                .light = light,
                .blend = p.use_texture_alpha ? Batch::Blend::alpha : Batch::Blend::clip,
                .cull_back = p.backface_culling,
                .shaded = p.shaded && p.glow == 0};
    switch (p.visual) {
        case Visual::unknown:
        case Visual::sprite:
            return draw_sprite(object, batch, canvas);
        case Visual::upright_sprite:
            return draw_upright(object, batch, canvas);
        case Visual::mesh:
            return draw_model(object, batch, canvas);
        case Visual::cube:
            for (int face = 0; face < kFaceCount; ++face) {
                batch.triangles = cube_face(face);
                if (dress(object, face, batch, canvas)) canvas.batches.push_back(batch);
            }
            return;
        default:
            batch.transform *= kNodesPerUnit;
            canvas.incomplete |=
                !canvas.items.draw(item(object, canvas.items), batch, canvas.time, canvas.batches);
    }
}

void ObjectLook::draw_sprite(const Object& object, Batch batch, Canvas& canvas) {
    const world::ObjectProperties& p = object.properties;
    const render::Camera& camera = canvas.camera;
    glm::ivec2 cell = sprite_cell(object);
    if (object.animation.sprite.directional)
        cell.x += side_column(batch.origin - camera.eye, object.rotation.y);
    batch.triangles = sprite_quad(cell, p.sprite_grid);
    batch.transform = {camera.right() * p.visual_size.x, camera.up() * p.visual_size.y,
                       camera.forward()};
    batch.shaded = batch.cull_back = false;
    if (dress(object, 0, batch, canvas)) canvas.batches.push_back(batch);
}

void ObjectLook::draw_upright(const Object& object, Batch batch, Canvas& canvas) {
    const glm::vec3 size = object.properties.visual_size;
    batch.triangles = sprite_quad(sprite_cell(object), object.properties.sprite_grid);
    batch.transform[0] *= size.x;
    batch.transform[1] *= size.y;
    if (object.is_player) batch.origin += batch.transform[1] / 2.F;
    batch.cull_back = true;
    for (const size_t side : {0, 1}) {
        batch.transform[0] *= -1;
        batch.transform[2] *= -1;
        if (dress(object, side, batch, canvas)) canvas.batches.push_back(batch);
    }
}

void ObjectLook::draw_model(const Object& object, Batch batch, Canvas& canvas) {
    if (!model_) return;
    size_t vertices = 0;
    for (const media::Model::Surface& surface : model_->surfaces)
        vertices += std::max(surface.vertices.size(), surface.indices.size() / 3);
    if (vertices > canvas.vertices_left) return hide();
    canvas.vertices_left -= vertices;
    pose(object);
    if (!skinned_ || surfaces_.empty()) skin();
    batch.transform *= kNodesPerUnit;
    for (size_t i = 0; i < surfaces_.size(); ++i) {
        batch.triangles = surfaces_[i];
        if (dress(object, model_->surfaces[i].texture, batch, canvas))
            canvas.batches.push_back(batch);
    }
}

void ObjectLook::skin() {
    skinned_ = true;
    std::vector<media::Model::Vertex> posed;
    for (size_t i = 0; i < model_->surfaces.size(); ++i) {
        const media::Model::Surface& surface = model_->surfaces[i];
        if (i == surfaces_.size())
            surfaces_.push_back(std::make_shared<Triangles>(Triangles{.indices = surface.indices}));
        media::skin(*model_, surface, joints_, posed);
        std::vector<render::BatchVertex>& vertices = surfaces_[i]->vertices;
        vertices.clear();
        for (const media::Model::Vertex& vertex : posed)
            vertices.push_back({vertex.position, vertex.normal, vertex.uv});
    }
}

}  // namespace goanna::client
