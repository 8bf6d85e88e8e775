#pragma once

#include <map>

#include "client/assets.h"
#include "client/live_picture.h"
#include "ui/items.h"

namespace goanna::client {

/// In one form. Further ones are not shown.
constexpr size_t kMaxFormModels = 256;

/// Has the workers draw a form's models, again whenever one has moved.
class ModelPictures {
public:
    ModelPictures(Assets& assets, Executor& workers) : assets_(assets), workers_(workers) {}

    /// The latest that is ready, which at first is null.
    ui::ImagePtr picture(int key, const ui::ModelView& view, glm::ivec2 size, double now);
    void clear() { pictures_.clear(); }

private:
    struct Scene {
        std::shared_ptr<const media::Model> model;
        std::vector<ui::ImagePtr> textures;
        glm::vec2 rotation{0};
        float frame = 0;
        glm::ivec2 size{0};

        media::Image draw() const;
        friend bool operator==(const Scene&, const Scene&) = default;
    };
    struct Picture {
        LivePicture live;
        /// Of the last request.
        Scene scene;
    };

    Assets& assets_;
    Executor& workers_;
    std::map<int, Picture> pictures_;
};

}  // namespace goanna::client
