#pragma once

// Sounds, particles and the lights of the sky. Part of net/messages.h, whose units apply.

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/colour.h"

namespace goanna {
struct SingleParticle;
struct ParticleSpawner;
}  // namespace goanna

namespace goanna::net {

struct PlaySound {
    enum class Place : uint8_t { local, position, object };

    int32_t id = 0;
    /// Without the variant's number and ".ogg".
    std::string name;
    float gain = 1, pitch = 1;
    /// Gain per second to fade in at; 0 starts at once.
    float fade = 0;
    /// Negative counts from the end.
    float start_s = 0;
    bool loop = false;
    /// The id means nothing, and the server wants no RemovedSounds.
    bool ephemeral = false;
    Place place = Place::local;
    std::array<float, 3> position{};
    uint16_t object = 0;
};

struct StopSound {
    int32_t id = 0;
};

struct FadeSound {
    int32_t id = 0;
    /// Gain per second, and the gain to end at.
    float step = 0, gain = 0;
};

// base/particle_specs.h has what these two point to.

struct SpawnParticles {
    std::shared_ptr<const std::vector<SingleParticle>> particles;
};

/// Replaces a spawner of the same id.
struct AddParticleSpawner {
    uint32_t id = 0;
    std::shared_ptr<const ParticleSpawner> spawner;
};

struct DeleteParticleSpawner {
    uint32_t id = 0;
};

// A new Sun, Moon, Stars or Lighting holds what applies until the server sends one.

struct Sun {
    bool visible = true;
    /// Textures that the game need not have.
    std::string texture = "sun.png", tonemap = "sun_tonemap.png", sunrise = "sunrisebg.png";
    bool sunrise_visible = true;
    float scale = 1;
};

struct Moon {
    bool visible = true;
    std::string texture = "moon.png", tonemap = "moon_tonemap.png";
    float scale = 1;
};

struct Stars {
    bool visible = true;
    uint32_t count = 1000;
    Rgba colour{235, 235, 255, 105};
    float scale = 1, day_opacity = 0;
    uint64_t seed = 0;
};

struct Lighting {
    /// 0 to 1. Servers send 0 where the game sets nothing.
    float shadow_intensity = 0;
    Rgba shadow_tint{0, 0, 0};
    /// Towards the light; zero follows the sun and moon.
    std::array<float, 3> shadow_direction{};
    float saturation = 1;
    /// Powers of two: the range of brightness that the eye adapts to, and a bias.
    float luminance_min = -3, luminance_max = -3, exposure_correction = 0;
    float speed_dark_bright = 1000, speed_bright_dark = 1000, centre_weight_power = 1;
    float volumetric_strength = 0;
    float bloom_intensity = 0.05F, bloom_strength = 1, bloom_radius = 1;
};

/// From the client: these sounds have ended.
struct RemovedSounds {
    std::vector<int32_t> ids;
};

}  // namespace goanna::net
