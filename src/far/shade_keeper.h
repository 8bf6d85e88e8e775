#pragma once

#include <atomic>
#include <mutex>

#include "base/executor.h"
#include "far/composer.h"
#include "far/shade_map.h"

namespace goanna::far {

/// Builds a new ShadeMap on a worker whenever the land, the eye or the light has moved on.
class ShadeKeeper {
public:
    explicit ShadeKeeper(Executor& workers) : workers_(workers) {}

    void land_changed() { land_changed_ = true; }
    void update(const Composer& composer, glm::vec3 eye, glm::vec3 to_light, double now);
    /// Whether a map for changed land is still to be taken.
    bool behind() const { return land_changed_ || shared_->has_new_land; }

    /// The newest map, once. Unlike the rest, any thread may call it.
    std::shared_ptr<const ShadeMap> take();

private:
    struct Shared {
        std::atomic<bool> building = false, has_new_land = false;
        std::mutex mutex;
        std::shared_ptr<const ShadeMap> finished;
    };

    Executor& workers_;
    std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
    bool land_changed_ = false;
    glm::vec3 eye_{0}, to_light_{0};
    double next_build_ = 0;
};

}  // namespace goanna::far
