#include "far/shade_keeper.h"

#include <glm/geometric.hpp>

namespace goanna::far {
namespace {

constexpr double kSecondsBetweenBuilds = 0.4;
constexpr float kEyeMoveNodes = 64;
constexpr float kLightMoveRadians = 0.002F;

}  // namespace

void ShadeKeeper::update(const Composer& composer, glm::vec3 eye, glm::vec3 to_light, double now) {
    const bool moved = glm::distance(eye, eye_) > kEyeMoveNodes ||
                       glm::distance(to_light, to_light_) > kLightMoveRadians;
    if (!(land_changed_ || moved) || now < next_build_ || shared_->building.exchange(true)) return;
    if (std::exchange(land_changed_, false)) {
        // Or a take() that has just seen no build under way could undo this.
        const std::lock_guard lock(shared_->mutex);
        shared_->has_new_land = true;
    }
    eye_ = eye;
    to_light_ = to_light;
    next_build_ = now + kSecondsBetweenBuilds;
    workers_.submit([shared = shared_, fields = composer.fields(), eye, to_light] {
        auto map = std::make_shared<const ShadeMap>(build_shade_map(fields, eye, to_light));
        const std::lock_guard lock(shared->mutex);
        shared->finished = std::move(map);
        shared->building = false;
    });
}

std::shared_ptr<const ShadeMap> ShadeKeeper::take() {
    const std::lock_guard lock(shared_->mutex);
    if (shared_->finished && !shared_->building) shared_->has_new_land = false;
    return std::move(shared_->finished);
}

}  // namespace goanna::far
