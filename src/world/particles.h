#pragma once

#include <functional>
#include <glm/mat3x3.hpp>
#include <map>
#include <memory>
#include <random>

#include "base/particle_specs.h"
#include "world/collision.h"

namespace goanna::world {

/// Further ones are ignored, and so is one whose textures take more bytes to describe.
constexpr size_t kMaxParticles = 16384, kMaxSpawners = 4096, kMaxParticleTextureBytes = 16384;
/// Nodes from the eye beyond which a spawner makes nothing.
constexpr float kParticleRange = 192;

/// In Luanti's positions.
struct Particle {
    std::shared_ptr<const ParticleKind> kind;
    const ParticleTexture* texture = nullptr;
    ParticleMotion motion;
    float age = 0;
    /// As its texture's tweens have them now.
    float alpha = 1;
    glm::vec2 scale{1};
    /// Of a node's fragment: the tile, 0 to 5, and the square of it that shows.
    uint8_t tile = 0;
    glm::vec2 corner{0};
    float side = 1;
};

/// The part of an image that a particle shows, from 0 to 1.
struct ParticleFrame {
    glm::vec2 corner{0}, size{1};
};
ParticleFrame frame_of(const ParticleAnimation& animation, glm::ivec2 image_size, float age,
                       float lifetime);

class Particles {
public:
    struct Anchor {
        glm::vec3 position{0};
        glm::mat3 orientation{1};
    };
    struct Surroundings {
        Obstacles obstacles;
        glm::vec3 eye{0};
        /// Of an object, if it is here.
        std::function<std::optional<Anchor>(uint16_t)> anchor;
    };

    void add(const SingleParticle& single);
    /// What flies off a node that is being dug.
    void add_chips(Node node, glm::vec3 centre, int count);
    void add_spawner(uint32_t id, std::shared_ptr<const ParticleSpawner> spawner);
    void remove_spawner(uint32_t id) { spawners_.erase(id); }

    void step(float seconds, const Surroundings& around);
    const std::vector<Particle>& all() const { return particles_; }
    bool idle() const { return particles_.empty() && spawners_.empty(); }

private:
    struct Running {
        std::shared_ptr<const ParticleSpawner> spawner;
        float age = 0;
        int left = 0;
    };

    float chance();
    template <typename T>
    T pick(const Range<T>& range);
    template <typename T>
    T value_at(const Tween<T>& tween, float progress);

    void launch(std::shared_ptr<const ParticleKind> kind, const ParticleMotion& motion);
    void move(Particle& particle, float seconds, const Obstacles& obstacles);
    int count_due(Running& running, float seconds);
    void spawn(const Running& running, const Anchor& anchor, const Surroundings& around);
    void attract(const ParticleAttractor& attractor, float progress, const Surroundings& around,
                 ParticleMotion& motion);

    std::vector<Particle> particles_;
    std::map<uint32_t, Running> spawners_;
    std::minstd_rand random_;
};

}  // namespace goanna::world
