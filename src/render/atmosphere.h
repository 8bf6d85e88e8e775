#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace goanna::render {

/// The light and air of one frame. Colours are sRGB, 0 to 1.
struct Atmosphere {
    static constexpr float kNoFog = 1e6;

    /// Unit vectors. The light is the sun's, or at night the moon's.
    glm::vec3 to_sun{0, 1, 0}, to_light{0, 1, 0};
    glm::vec3 direct{0.5F}, ambient{0.6F};

    glm::vec3 zenith{0}, horizon{0};
    glm::vec3 glow{0};
    float glow_strength = 0;
    bool has_sun_and_moon = true;
    /// 0 to 1.
    float stars = 0;

    /// Optical depth per node at sea level.
    float haze = 0;
    /// The land fades into sky between these horizontal distances.
    float fade_start = 0, reach = kNoFog;
    /// And between these, in any direction: a mod's fog, or water.
    float fog_start = kNoFog / 2, fog_distance = kNoFog;
    bool under_water = false;

    struct Clouds {
        /// The share of the sky that they cover; 0 for none.
        float cover = 0;
        float height = 120;
        /// Nodes until the pattern repeats.
        float period = 8192;
        glm::dvec2 drift{0};
        glm::vec3 colour{1};
    } clouds;
};

}  // namespace goanna::render
