#pragma once

#include "client/item_looks.h"
#include "render/camera.h"
#include "world/objects.h"

namespace goanna::client {

/// What drawing one frame's objects needs, and leaves.
struct Canvas {
    Assets& assets;
    ItemLooks& items;
    const render::Camera& camera;
    double time;
    std::vector<render::Batch>& batches;
    /// Of models. Once it is spent, no more are drawn.
    size_t vertices_left = render::kMaxBatchVertices / 2;
    /// Whether something was left out because a worker is still on it.
    bool incomplete = false;
};

/// What is kept between frames to draw one object: its images, pose and skinned mesh.
class ObjectLook {
public:
    /// Once a frame, before the rest.
    void begin_frame() { posed_ = false; }
    /// From the bone's space to the model's. No change if there is no such bone.
    glm::mat4 bone(const world::Object& object, std::string_view name, Assets& assets);
    /// In nodes around its position, all that may be drawn of it.
    float radius(const world::Object& object, Canvas& canvas);
    void draw(const world::Object& object, render::Light light, Canvas& canvas);
    /// Frees the mesh of an object that is out of view.
    void hide() { surfaces_.clear(); }

private:
    using Image = std::shared_ptr<const media::Image>;

    void fetch_model(const world::Object& object, Assets& assets);
    void pose(const world::Object& object);
    const ItemLook& item(const world::Object& object, const ItemLooks& items);
    /// Sets the batch's image, to the last one while a new one is being made. False if neither.
    bool dress(const world::Object& object, size_t slot, render::Batch& batch, Canvas& canvas);
    void draw_sprite(const world::Object& object, render::Batch batch, Canvas& canvas);
    void draw_upright(const world::Object& object, render::Batch batch, Canvas& canvas);
    void draw_model(const world::Object& object, render::Batch batch, Canvas& canvas);
    void skin();

    std::vector<Image> images_;
    std::optional<ItemLook> item_;
    uint32_t item_revision_ = 0;

    std::shared_ptr<const media::Model> model_;
    /// Before bone overrides.
    media::ModelPose animated_;
    std::vector<glm::mat4> joints_;
    bool posed_ = false, skinned_ = false;
    std::vector<std::shared_ptr<render::Triangles>> surfaces_;
};

/// A square of side 1 that faces -Z and shows one cell of a grid.
std::shared_ptr<const render::Triangles> sprite_quad(glm::ivec2 cell, glm::ivec2 grid);

}  // namespace goanna::client
