#pragma once

// Particles as a server describes them: net decodes these, and world simulates them. Lengths are
// in nodes and times in seconds.

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>
#include <string>
#include <vector>

namespace goanna {

/// To pick from at random.
template <typename T>
struct Range {
    T min{0}, max{0};
    /// Positive favours `min`, negative `max`.
    float bias = 0;
};

/// A value that changes over the life of a particle or a spawner.
template <typename T>
struct Tween {
    enum class Style : uint8_t { forward, reverse, pulse, flicker };

    T from{}, to{};
    Style style = Style::forward;
    uint16_t repeats = 1;
    /// The share of the life that passes first.
    float delay = 0;
};

struct ParticleAnimation {
    enum class Type : uint8_t { none, vertical_strip, sheet };

    Type type = Type::none;
    /// A strip's frame aspect, or a sheet's columns and rows.
    int width = 1, height = 1;
    /// For a strip's whole loop, or a sheet's one frame. -N loops N times in the particle's life.
    float seconds = 0;
};

struct ParticleTexture {
    enum class Blend : uint8_t { alpha, add, sub, screen, clip };

    std::string expression;
    Blend blend = Blend::alpha;
    ParticleAnimation animation;
    Tween<float> alpha{1, 1};
    Tween<glm::vec2> scale{glm::vec2(1), glm::vec2(1)};
};

/// What all the particles of a spawner share.
struct ParticleKind {
    struct Node {
        uint16_t content = 0;
        uint8_t param2 = 0;
        /// 1 to 6, or else any.
        uint8_t tile = 0;
    };

    bool collides = false, collides_with_objects = false, dies_on_collision = false;
    bool vertical = false;
    /// Light levels to add.
    uint8_t glow = 0;
    /// Each particle takes one. Never empty.
    std::vector<ParticleTexture> textures{1};
    /// Fragments of this node, in place of the textures.
    std::optional<Node> node;
};

struct ParticleMotion {
    glm::vec3 position{0}, velocity{0}, acceleration{0}, drag{0};
    Range<glm::vec3> jitter;
    Range<float> bounce;
    float lifetime = 1;
    /// 0 gives a node's fragment a random size.
    float size = 0;
};

struct SingleParticle {
    ParticleKind kind;
    ParticleMotion motion;
};

struct ParticleAttractor {
    enum class Shape : uint8_t { none, point, line, plane };

    Shape shape = Shape::none;
    Tween<Range<float>> strength;
    /// The direction is along a line, or a plane's normal.
    Tween<glm::vec3> origin, direction;
    /// The objects that they are relative to, or 0.
    uint16_t origin_object = 0, direction_object = 0;
    bool kills = true;
};

struct ParticleSpawner {
    ParticleKind kind;
    /// Over the whole duration; or, where that is 0, each second without end.
    int amount = 1;
    float duration = 1;
    /// The object that it moves and turns with, or 0.
    uint16_t object = 0;
    Tween<Range<glm::vec3>> position, velocity, acceleration, drag, jitter, radius;
    /// `size` is in tenths of a node, as mods give it.
    Tween<Range<float>> lifetime, size, bounce;
    ParticleAttractor attractor;
};

}  // namespace goanna
