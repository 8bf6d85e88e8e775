#pragma once

#include "client/assets.h"
#include "client/interaction.h"
#include "far/materials.h"
#include "render/batch.h"
#include "render/camera.h"

namespace goanna::client {

/// Draws the outline of the pointed node, and its cracks while it is dug.
class Selection {
public:
    Selection(const world::Map& map, const far::Materials& materials, Assets& assets)
        : map_(map), materials_(materials), assets_(assets) {}

    void draw(const Interaction& interaction, const render::Camera& camera,
              std::vector<render::Batch>& batches);

private:
    render::Batch outline(Vec3i position, const render::Camera& camera) const;
    std::shared_ptr<const media::Image> crack_image(float progress);
    std::shared_ptr<const render::Triangles> crack_shape(Vec3i position) const;

    const world::Map& map_;
    const far::Materials& materials_;
    Assets& assets_;
    /// Of the dig that is under way.
    Vec3i cracked_;
    std::shared_ptr<const render::Triangles> cracked_shape_;
};

}  // namespace goanna::client
