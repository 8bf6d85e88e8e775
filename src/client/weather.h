#pragma once

#include "base/settings.h"
#include "client/assets.h"
#include "net/messages.h"
#include "render/atmosphere.h"

namespace goanna::client {

/// The time of day and the sky, as the server sets them, turned into light and air.
class Weather {
public:
    struct Surroundings {
        /// Nodes: how far the land is drawn, and whether that is beyond the live blocks.
        float reach = 0;
        bool has_far_terrain = false;
        /// The tint of the liquid that the eye is in.
        std::optional<Rgba> liquid;
        /// 1 where no daylight is in view, and the light of lamps there.
        float indoors = 0, lamp_light = 0;
        float eye_height = 0;
    };

    Weather(const Settings& settings, Assets& assets) : assets_(assets), settings_(settings) {}

    void receive(const net::TimeOfDay& message);
    void receive(const net::Sky& message) { sky_ = message; }
    void receive(const net::DayNightOverride& message) { daylight_override_ = message.ratio; }
    void receive(const net::CloudParams& message) { clouds_ = message; }
    void receive(const net::Sun& message) { sun_ = message; }
    void receive(const net::Moon& message) { moon_ = message; }
    void receive(const net::Stars& message) { stars_ = message; }
    void receive(const net::Lighting& message) { lighting_ = message; }

    void advance(double seconds);
    /// 0 to 24,000.
    double time_of_day() const { return time_; }
    render::Atmosphere atmosphere(const Surroundings& surroundings) const;

private:
    void add_light(render::Atmosphere& air, float day, float dusk) const;
    void add_sky(render::Atmosphere& air, float day, float dusk) const;
    void add_bodies(render::Atmosphere& air, float day) const;
    render::Atmosphere::Body body(bool visible, float scale, const std::string& texture,
                                  const std::string& tonemap) const;
    bool has_picture(const std::string& expression) const;
    void add_skybox(render::Atmosphere& air, const Surroundings& surroundings) const;
    void add_clouds(render::Atmosphere& air, float dusk) const;
    void add_roof(render::Atmosphere& air, const Surroundings& surroundings) const;
    void add_fog(render::Atmosphere& air, const Surroundings& surroundings) const;

    Assets& assets_;
    const Settings& settings_;
    double time_ = 12000, speed_ = 0;
    net::Sky sky_;
    net::CloudParams clouds_;
    net::Sun sun_;
    net::Moon moon_;
    net::Stars stars_;
    net::Lighting lighting_;
    std::optional<float> daylight_override_;
    glm::dvec2 cloud_drift_{0};
};

}  // namespace goanna::client
