#include "client/model_pictures.h"

#include <glm/ext/matrix_transform.hpp>
#include <utility>

#include "render/soft_renderer.h"

namespace goanna::client {
namespace {

// Games size their forms' models to Luanti's camera, so this is the same.
constexpr float kFovDegrees = 30, kSteepestDegrees = 60;

}  // namespace

media::Image ModelPictures::Scene::draw() const {
    const glm::vec2 reach =
        glm::vec2(static_cast<float>(size.x) / size.y, 1) * std::tan(glm::radians(kFovDegrees / 2));
    const glm::vec3 extent = model->high - model->low;
    const float width = std::max(extent.x, extent.z);
    const float distance = (std::max(width / reach.x, extent.y / reach.y) + width) / 2;
    const float pitch =
        std::clamp(std::remainder(rotation.x, 360.F), -kSteepestDegrees, kSteepestDegrees);
    const glm::mat3 turn = glm::rotate(glm::rotate(glm::mat4(1), glm::radians(pitch), {1, 0, 0}),
                                       glm::radians(-rotation.y), {0, 1, 0});

    const media::TrackFrame playing{0, frame};
    const std::vector<glm::mat4> joints =
        media::joint_matrices(*model, media::animate(*model, {&playing, 1}));
    std::vector<render::Batch> batches;
    std::vector<media::Model::Vertex> posed;
    for (const media::Model::Surface& surface : model->surfaces) {
        media::skin(*model, surface, joints, posed);
        const auto mesh = std::make_shared<render::Triangles>();
        for (const auto& [position, normal, uv] : posed)
            mesh->vertices.push_back({position, normal, uv});
        mesh->indices = surface.indices;
        batches.push_back(
            {.triangles = mesh,
             .origin = glm::vec3(0, 0, distance) - turn * (model->low + model->high) / 2.F,
             .transform = turn,
             .image = surface.texture < textures.size() ? textures[surface.texture] : nullptr,
             .cull_back = false,
             .shaded = false});
    }
    return render::draw_softly(batches, {size, reach, true});
}

ui::ImagePtr ModelPictures::picture(int key, const ui::ModelView& view, glm::ivec2 size,
                                    double now) {
    if (size.x < 1 || size.y < 1) return nullptr;
    if (pictures_.size() >= kMaxFormModels && !pictures_.contains(key)) return nullptr;
    Picture& picture = pictures_[key];
    if (!picture.live.is_due(now)) return picture.live.latest();

    Scene scene{assets_.model(view.mesh), {}, view.rotation, 0, size};
    bool ready = scene.model != nullptr;
    for (const std::string& texture : view.textures) {
        scene.textures.push_back(assets_.image(texture.empty() ? "blank.png" : texture));
        ready &= scene.textures.back() != nullptr;
    }
    if (!ready) return picture.live.latest();
    // A form does not know how long an animation is, so one without an end runs past it.
    const float last = scene.model->tracks.empty() ? 0 : scene.model->tracks[0].last_frame;
    if (last > 0) scene.frame = view.frame > last ? std::fmod(view.frame, last) : view.frame;
    if (std::exchange(picture.scene, scene) != scene)
        picture.live.redraw(
            workers_, [scene] { return scene.draw(); }, now);
    return picture.live.latest();
}

}  // namespace goanna::client
