#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <memory>
#include <optional>

#include "media/image.h"

namespace goanna::render {

/// The light and air of one frame. Colours are sRGB, 0 to 1.
struct Atmosphere {
    using Picture = std::shared_ptr<const media::Image>;
    static constexpr float kNoFog = 1e6;

    /// Unit vectors. The light is the sun's, or at night the moon's.
    glm::vec3 to_sun{0, 1, 0}, to_light{0, 1, 0};
    glm::vec3 direct{0.5F}, ambient{0.6F};
    /// How much of the direct light a shadow takes away.
    glm::vec3 shadow{1};
    /// Whether the game wants nodes and objects to cast them, as ridges always do.
    bool cast_shadows = false;

    glm::vec3 zenith{0}, horizon{0};
    glm::vec3 glow{0};
    float glow_strength = 0;

    struct Body {
        /// 0 hides it.
        float opacity = 0;
        float scale = 1;
        /// Null draws a disc.
        Picture picture;
        glm::vec3 tint{1};
    } sun, moon;
    /// What they turn about, as a unit vector.
    glm::vec3 pole{0, 0, 1};
    /// On the horizon below the sun. `sunrise_height` is 1 when it has fully risen.
    Picture sunrise;
    float sunrise_height = 0;

    struct Stars {
        int count = 0;
        glm::vec3 colour{0};
        float scale = 1;
        uint32_t seed = 0;
    } stars;

    struct Skybox {
        /// Towards +Y, -Y, +X, -X, -Z and +Z.
        std::array<Picture, 6> faces;
        float opacity = 0;
        /// 1 where it fades into the haze at the horizon, to meet far land.
        float haze = 0;
    } skybox;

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
        /// Of their base, and from there to the tops of the largest.
        float height = 120, thickness = 16;
        /// Nodes until the pattern repeats.
        float period = 4096;
        glm::dvec2 drift{0};
        glm::vec3 colour{1};
        float opacity = 0.92F;
        /// How much darker the thickest is from below.
        glm::vec3 underside{0.55F};
    } clouds;

    /// How the eye adapts to the picture.
    struct Exposure {
        /// In stops: the range of luminance that it adapts to, and a bias.
        float darkest = -3, brightest = -3, correction = 0;
        /// For each second.
        float darkening_speed = 1000, brightening_speed = 1000;
        /// 1 meters the frame evenly; more favours its centre.
        float centre_weight = 1;
    };

    /// What is done to the whole frame.
    struct Finish {
        /// Premultiplied, and laid over all else.
        glm::vec4 veil{0};
        std::optional<Exposure> exposure;
        float saturation = 1;
        float bloom = 0, bloom_strength = 1, bloom_radius = 1;
        /// Of light, from the sun or moon.
        float shafts = 0;
    } finish;
};

}  // namespace goanna::render
