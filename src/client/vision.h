#pragma once

#include "base/settings.h"
#include "client/player_events.h"
#include "far/materials.h"
#include "net/effect_messages.h"
#include "render/atmosphere.h"
#include "render/camera.h"

namespace goanna::client {

/// What the eye's own place and state do to the picture: caves, tints, wounds and exposure.
class Vision {
public:
    explicit Vision(const Settings& settings) : settings_(settings) {}

    void receive(const net::Lighting& message);

    void update(float seconds, const render::Camera& camera, const world::Map& map,
                const far::Materials& materials, const PlayerEvents& events);

    /// From 0 to 1, where no daylight is in view.
    float indoors() const { return indoors_.value_or(0); }
    /// The tint of the liquid that the eye is in.
    std::optional<Rgba> liquid() const { return liquid_; }
    /// Of lamps at the eye, 0 to 1.
    float lamp_light() const { return light_.y; }
    render::Atmosphere::Finish finish(const render::Atmosphere& air) const;

private:
    void look_around(glm::dvec3 eye, const world::Map& map, const far::Materials& materials);

    const Settings& settings_;
    net::Lighting lighting_;
    std::optional<render::Atmosphere::Exposure> exposure_;
    std::optional<float> indoors_;
    std::optional<Rgba> liquid_;
    /// Of sky and lamps at the eye.
    glm::vec2 light_{1, 0};
    glm::vec4 tint_{0};
    bool tint_shaded_ = false;
    float flash_ = 0;
};

}  // namespace goanna::client
