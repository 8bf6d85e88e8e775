#include "world/particles.h"

#include <algorithm>
#include <glm/geometric.hpp>
#include <numbers>

namespace goanna::world {
namespace {

/// Luanti's tweens and life-long animations run this much longer than the life that they span.
constexpr float kTweenOverrun = 0.1F;
constexpr float kSizeUnit = 0.1F;
/// Nodes, and nodes per second. A runaway particle ends past these.
constexpr float kWorldReach = 40000, kFastest = 1e5;
constexpr float kWidestCollider = 4;
constexpr float kLargestFragment = 0.125F, kChipGravity = 9.81F;

template <typename T>
T blend(const T& from, const T& to, float share) {
    return from + (to - from) * share;
}

template <typename T>
Range<T> blend(const Range<T>& from, const Range<T>& to, float share) {
    return {blend(from.min, to.min, share), blend(from.max, to.max, share), from.bias};
}

glm::vec3 unit_or_zero(glm::vec3 v) {
    return glm::dot(v, v) > 0 ? glm::normalize(v) : v;
}

bool is_modest(const ParticleKind& kind) {
    size_t bytes = 0;
    for (const ParticleTexture& texture : kind.textures) bytes += texture.expression.size();
    return bytes <= kMaxParticleTextureBytes;
}

bool is_alive(const Particle& particle) {
    const ParticleMotion& motion = particle.motion;
    return particle.age <= motion.lifetime && glm::length(motion.velocity) < kFastest &&
           glm::length(motion.position) < 2 * kWorldReach;
}

}  // namespace

ParticleFrame frame_of(const ParticleAnimation& animation, glm::ivec2 image_size, float age,
                       float lifetime) {
    if (animation.type == ParticleAnimation::Type::none) return {};
    glm::ivec2 grid = glm::max(glm::ivec2(animation.width, animation.height), 1);
    glm::vec2 size = 1.F / glm::vec2(grid);
    double loop_seconds = animation.seconds * static_cast<float>(grid.x * int64_t{grid.y});
    if (animation.type == ParticleAnimation::Type::vertical_strip) {
        const int rows = std::clamp(image_size.x * grid.y / grid.x, 1, image_size.y);
        grid = {1, image_size.y / rows};
        size = {1, static_cast<float>(rows) / image_size.y};
        loop_seconds = animation.seconds;
    }
    if (animation.seconds < 0) loop_seconds = lifetime / -animation.seconds + kTweenOverrun;
    const double loops = loop_seconds > 0 ? age / loop_seconds : 0;
    const int frame = static_cast<int>(glm::fract(loops) * grid.x * grid.y);
    return {glm::vec2(glm::ivec2(frame % grid.x, frame / grid.x)) * size, size};
}

float Particles::chance() {
    return std::uniform_real_distribution<float>()(random_);
}

template <typename T>
T Particles::pick(const Range<T>& range) {
    if (range.min == range.max) return range.min;
    const auto share = [&] {
        const float skewed = std::pow(chance(), 1 + std::abs(range.bias));
        return range.bias < 0 ? 1 - skewed : skewed;
    };
    if constexpr (std::is_same_v<T, float>) {
        return blend(range.min, range.max, share());
    } else {
        return range.min + (range.max - range.min) * T{share(), share(), share()};
    }
}

template <typename T>
T Particles::value_at(const Tween<T>& tween, float progress) {
    using Style = typename Tween<T>::Style;
    float share = 0;
    if (progress > tween.delay && tween.delay < 1) {
        share = (progress - tween.delay) / (1 - tween.delay) * tween.repeats;
        if (share > 1) share = glm::fract(share);
    }
    if (tween.style == Style::reverse) share = 1 - share;
    if (tween.style >= Style::pulse) share = 1 - std::abs(2 * share - 1);
    if (tween.style == Style::flicker) share *= blend(0.7F, 1.F, chance());
    return blend(tween.from, tween.to, share);
}

void Particles::add(const SingleParticle& single) {
    if (is_modest(single.kind)) launch(std::make_shared<ParticleKind>(single.kind), single.motion);
}

void Particles::add_chips(Node node, glm::vec3 centre, int count) {
    const auto kind = std::make_shared<ParticleKind>();
    kind->node = {node.content, node.param2};
    for (int i = 0; i < count; ++i) {
        launch(kind, {.position = pick<glm::vec3>({centre - 0.25F, centre + 0.25F}),
                      .velocity = pick<glm::vec3>({{-1.5F, 0, -1.5F}, {1.5F, 3, 1.5F}}),
                      .acceleration = {0, -kChipGravity, 0},
                      .lifetime = chance()});
    }
}

void Particles::add_spawner(uint32_t id, std::shared_ptr<const ParticleSpawner> spawner) {
    remove_spawner(id);
    if (spawners_.size() == kMaxSpawners || !is_modest(spawner->kind)) return;
    const int amount = spawner->amount;
    spawners_[id] = {std::move(spawner), 0, amount};
}

void Particles::launch(std::shared_ptr<const ParticleKind> kind, const ParticleMotion& motion) {
    if (particles_.size() == kMaxParticles) return;
    Particle particle{.texture = &kind->textures[random_() % kind->textures.size()],
                      .motion = motion};
    particle.alpha = value_at(particle.texture->alpha, 0);
    particle.scale = value_at(particle.texture->scale, 0);
    if (kind->node) {
        const int tile = kind->node->tile;
        particle.tile = tile >= 1 && tile <= kFaceCount ? tile - 1 : random_() % kFaceCount;
        const float size = chance() * kLargestFragment;
        particle.side = 2 * size;
        particle.corner = glm::vec2{chance(), chance()} * (1 - particle.side);
        if (motion.size <= 0) particle.motion.size = size;
    }
    particle.kind = std::move(kind);
    if (is_alive(particle)) particles_.push_back(std::move(particle));
}

void Particles::step(float seconds, const Surroundings& around) {
    for (Particle& particle : particles_) {
        // However short its life and long the frame, a particle is seen once.
        const float span = particle.age > 0 ? seconds : std::min(seconds, particle.motion.lifetime);
        particle.age += span > 0 ? span : seconds;
        move(particle, span, around.obstacles);
        const float progress = particle.age / (particle.motion.lifetime + kTweenOverrun);
        particle.alpha = value_at(particle.texture->alpha, progress);
        particle.scale = value_at(particle.texture->scale, progress);
    }
    std::erase_if(particles_, [](const Particle& particle) { return !is_alive(particle); });

    // Tries count, not successes, so that spawners out of range cannot take up the frame.
    size_t tries = kMaxParticles - particles_.size();
    for (auto& [id, running] : spawners_) {
        const uint16_t object = running.spawner->object;
        const std::optional<Anchor> anchor = object == 0 ? Anchor{} : around.anchor(object);
        for (int due = count_due(running, seconds); anchor && due > 0 && tries > 0;
             --due, --tries) {
            spawn(running, *anchor, around);
        }
    }
    std::erase_if(spawners_, [](const auto& entry) {
        return entry.second.spawner->duration > 0 && entry.second.left == 0;
    });
}

void Particles::move(Particle& particle, float seconds, const Obstacles& obstacles) {
    ParticleMotion& motion = particle.motion;
    const ParticleKind& kind = *particle.kind;
    // Drag stops a particle; a long frame must not turn it round.
    motion.velocity *= glm::max(1.F - motion.drag * seconds, 0.F);
    motion.velocity += pick(motion.jitter) * seconds;
    if (!kind.collides) {
        motion.position += (motion.velocity + motion.acceleration * (seconds / 2)) * seconds;
        motion.velocity += motion.acceleration * seconds;
        return;
    }

    const glm::dvec3 half(std::min(std::abs(motion.size), kWidestCollider) / 2);
    Mover mover{motion.position, motion.velocity, {-half, half}};
    Obstacles own = obstacles;
    if (!kind.collides_with_objects) own.objects = {};
    const MoveResult result = move_box(mover, motion.acceleration, seconds, own);
    motion.position = mover.position;
    motion.velocity = mover.velocity;
    for (const Collision& collision : result.collisions) {
        if (kind.dies_on_collision) motion.lifetime = -1;
        const float bounce = pick(motion.bounce);
        if (bounce <= 0) continue;
        motion.velocity[collision.axis] = -collision.old_velocity[collision.axis] * bounce;
    }
}

int Particles::count_due(Running& running, float seconds) {
    const ParticleSpawner& spawner = *running.spawner;
    const float remaining = spawner.duration - running.age;
    running.age += seconds;
    if (spawner.duration == 0) return static_cast<int>(spawner.amount * seconds + chance());
    const float share = seconds >= remaining ? 1 : seconds / remaining;
    const int due = std::min(static_cast<int>(running.left * share + chance()), running.left);
    running.left -= due;
    return due;
}

void Particles::spawn(const Running& running, const Anchor& anchor, const Surroundings& around) {
    const ParticleSpawner& spawner = *running.spawner;
    const float progress =
        spawner.duration > 0 ? std::min(running.age / (spawner.duration + kTweenOverrun), 1.F) : 0;
    const auto now = [&](const auto& tween) { return pick(value_at(tween, progress)); };

    ParticleMotion motion{.position = anchor.position + anchor.orientation * now(spawner.position)};
    if (glm::distance(motion.position, around.eye) > kParticleRange) return;
    motion.velocity = anchor.orientation * now(spawner.velocity);
    motion.acceleration = anchor.orientation * now(spawner.acceleration);
    motion.drag = now(spawner.drag);
    motion.jitter = value_at(spawner.jitter, progress);
    motion.bounce = value_at(spawner.bounce, progress);
    motion.lifetime = now(spawner.lifetime);
    motion.size = now(spawner.size) * kSizeUnit;
    if (!spawner.kind.node && spawner.size.from.max <= 0 && spawner.size.to.max <= 0) {
        motion.size = kSizeUnit;
    }

    const float y = 2 * chance() - 1, turn = chance() * 2 * std::numbers::pi_v<float>;
    const float ring = std::sqrt(1 - y * y);
    motion.position +=
        now(spawner.radius) * glm::vec3(ring * std::cos(turn), y, ring * std::sin(turn));
    attract(spawner.attractor, progress, around, motion);
    launch({running.spawner, &spawner.kind}, motion);
}

/// An attractor acts once, at birth: a strength of 1 brings a particle to it in a second.
void Particles::attract(const ParticleAttractor& attractor, float progress,
                        const Surroundings& around, ParticleMotion& motion) {
    using Shape = ParticleAttractor::Shape;
    if (attractor.shape == Shape::none) return;
    const auto anchor_of = [&](uint16_t object) {
        return object == 0 ? Anchor{} : around.anchor(object).value_or(Anchor{});
    };
    const glm::vec3 axis = unit_or_zero(anchor_of(attractor.direction_object).orientation *
                                        value_at(attractor.direction, progress));
    glm::vec3 way = anchor_of(attractor.origin_object).position +
                    value_at(attractor.origin, progress) - motion.position;
    if (attractor.shape == Shape::line) way -= axis * glm::dot(way, axis);
    if (attractor.shape == Shape::plane) way = axis * glm::dot(way, axis);

    const float strength = pick(value_at(attractor.strength, progress));
    motion.velocity += way * strength;
    if (attractor.kills && strength > 0 && way != glm::vec3(0)) {
        motion.lifetime = std::min(motion.lifetime, 1 / strength);
    }
}

}  // namespace goanna::world
