// Sounds, particles and the lights of the sky.

#include <algorithm>
#include <cmath>

#include "base/compress.h"
#include "base/particle_specs.h"
#include "net/decode.h"
#include "net/fields.h"

namespace goanna::net {
namespace {

constexpr int kWholeTweensProtocol = 42;
constexpr uint16_t kNoNode = 127;
constexpr size_t kMaxBatchBytes = 16 << 20, kMaxBatchParticles = 16384, kMaxPoolTextures = 256;

/// Mods write math.huge for "for ever", so these numbers are tamed and not refused.
float read_number(ByteReader& body) {
    const float value = body.f32();
    return std::isnan(value) ? 0 : std::clamp(value, -kLargestNumber, kLargestNumber);
}

void read(ByteReader& body, float& value) {
    value = read_number(body);
}

template <int N>
void read(ByteReader& body, glm::vec<N, float>& value) {
    for (int i = 0; i < N; ++i) value[i] = read_number(body);
}

template <typename T>
void read(ByteReader& body, Range<T>& range) {
    read(body, range.min);
    read(body, range.max);
    read(body, range.bias);
}

template <typename T>
void read(ByteReader& body, Tween<T>& tween) {
    using Style = typename Tween<T>::Style;
    const auto style = static_cast<Style>(body.u8());
    tween.style = style <= Style::flicker ? style : Style::forward;
    tween.repeats = body.u16();
    read(body, tween.delay);
    read(body, tween.from);
    read(body, tween.to);
}

template <typename... Values>
void read_all(ByteReader& body, Values&... values) {
    (read(body, values), ...);
}

ParticleAnimation read_animation(ByteReader& body) {
    using Type = ParticleAnimation::Type;
    const auto type = static_cast<Type>(body.u8());
    if (type == Type::vertical_strip) return {type, body.u16(), body.u16(), read_number(body)};
    if (type == Type::sheet) return {type, body.u8(), body.u8(), read_number(body)};
    return {};
}

/// Returns whether the texture has an animation of its own.
bool read_texture_options(ByteReader& body, ParticleTexture& texture) {
    using Blend = ParticleTexture::Blend;
    const uint8_t flags = body.u8();
    const auto blend = static_cast<Blend>(flags >> 1 & 7);
    texture.blend = blend <= Blend::clip ? blend : Blend::alpha;
    read_all(body, texture.alpha, texture.scale);
    return (flags & 1) != 0;
}

/// The run of fields that particles and spawners have in common.
void read_looks(ByteReader& body, ParticleKind& kind) {
    kind.textures[0].animation = read_animation(body);
    kind.glow = body.u8();
    kind.collides_with_objects = body.flag();
    const ParticleKind::Node node{body.u16(), body.u8(), body.u8()};
    if (node.content != kNoNode) kind.node = node;
}

SingleParticle read_single(ByteReader& body) {
    SingleParticle single;
    auto& [kind, motion] = single;
    read_all(body, motion.position, motion.velocity, motion.acceleration, motion.lifetime);
    motion.size = read_number(body) / kUnitsPerNode;
    kind.collides = body.flag();
    kind.textures[0].expression = body.long_str();
    kind.vertical = body.flag();
    kind.dies_on_collision = body.flag();
    read_looks(body, kind);
    if (!body.at_end()) read_all(body, motion.drag, motion.jitter, motion.bounce);
    if (!body.at_end()) read_texture_options(body, kind.textures[0]);
    return single;
}

ServerMessage read_particle(ByteReader& body, int /*protocol*/) {
    return SpawnParticles{std::make_shared<std::vector<SingleParticle>>(1, read_single(body))};
}

ServerMessage read_particle_batch(ByteReader& body, int /*protocol*/) {
    const std::string records = zstd_decompress(body.long_str(), kMaxBatchBytes);
    ByteReader batch(records, "a batch of particles");
    auto particles = std::make_shared<std::vector<SingleParticle>>();
    while (!batch.at_end() && particles->size() < kMaxBatchParticles) {
        ByteReader record(batch.long_str(), "a particle");
        particles->push_back(read_single(record));
    }
    return SpawnParticles{std::move(particles)};
}

void read_attractor(ByteReader& body, ParticleAttractor& attractor) {
    using Shape = ParticleAttractor::Shape;
    attractor.shape = std::min(static_cast<Shape>(body.u8()), Shape::plane);
    if (attractor.shape == Shape::none) return;
    read_all(body, attractor.strength, attractor.origin);
    attractor.origin_object = body.u16();
    attractor.kills = (body.u8() & 1) != 0;
    if (attractor.shape == Shape::point) return;
    read(body, attractor.direction);
    attractor.direction_object = body.u16();
}

void read_texture_pool(ByteReader& body, const ParticleAnimation& fallback, ParticleKind& kind) {
    std::vector<ParticleTexture> pool(std::min<size_t>(body.u16(), kMaxPoolTextures));
    for (ParticleTexture& texture : pool) {
        const bool animated = read_texture_options(body, texture);
        texture.expression = body.long_str();
        texture.animation = animated ? read_animation(body) : fallback;
    }
    if (!pool.empty()) kind.textures = std::move(pool);
}

ServerMessage read_spawner(ByteReader& body, int protocol) {
    auto spawner = std::make_shared<ParticleSpawner>();
    ParticleKind& kind = spawner->kind;
    // Protocol 41 sends these five in three instalments.
    const bool whole = protocol >= kWholeTweensProtocol;
    const auto each_basic = [&](auto action) {
        for (auto* tween : {&spawner->position, &spawner->velocity, &spawner->acceleration}) {
            action(*tween);
        }
        for (auto* tween : {&spawner->lifetime, &spawner->size}) action(*tween);
    };

    spawner->amount = body.u16();
    spawner->duration = std::max(read_number(body), 0.F);
    each_basic([&](auto& tween) {
        whole ? read(body, tween) : read_all(body, tween.from.min, tween.from.max);
    });
    kind.collides = body.flag();
    kind.textures[0].expression = body.long_str();
    const uint32_t id = body.u32();
    kind.vertical = body.flag();
    kind.dies_on_collision = body.flag();
    spawner->object = body.u16();
    read_looks(body, kind);
    if (!whole) {
        each_basic([&](auto& tween) { read(body, tween.from.bias); });
        each_basic([&](auto& tween) { read(body, tween.to); });
    }
    const ParticleAnimation animation = kind.textures[0].animation;
    if (read_texture_options(body, kind.textures[0])) {
        kind.textures[0].animation = read_animation(body);
    }
    read_all(body, spawner->drag, spawner->jitter, spawner->bounce);
    read_attractor(body, spawner->attractor);
    read(body, spawner->radius);
    read_texture_pool(body, animation, kind);
    return AddParticleSpawner{id, std::move(spawner)};
}

ServerMessage read_spawner_deletion(ByteReader& body, int /*protocol*/) {
    return DeleteParticleSpawner{body.u32()};
}

ServerMessage read_sound(ByteReader& body, int /*protocol*/) {
    PlaySound sound{body.s32(), std::string(body.str()), read_number(body)};
    sound.place = std::min(static_cast<PlaySound::Place>(body.u8()), PlaySound::Place::object);
    for (float& axis : sound.position) axis = read_number(body) / kUnitsPerNode;
    sound.object = body.u16();
    sound.loop = body.flag();
    read_all(body, sound.fade, sound.pitch);
    sound.ephemeral = body.flag();
    if (!body.at_end()) read(body, sound.start_s);
    return sound;
}

ServerMessage read_sound_stop(ByteReader& body, int /*protocol*/) {
    return StopSound{body.s32()};
}

ServerMessage read_sound_fade(ByteReader& body, int /*protocol*/) {
    return FadeSound{body.s32(), read_number(body), read_number(body)};
}

ServerMessage read_sun(ByteReader& body, int /*protocol*/) {
    const auto text = [&] { return std::string(body.str()); };
    return Sun{body.flag(), text(), text(), text(), body.flag(), read_number(body)};
}

ServerMessage read_moon(ByteReader& body, int /*protocol*/) {
    return Moon{body.flag(), std::string(body.str()), std::string(body.str()), read_number(body)};
}

ServerMessage read_stars(ByteReader& body, int /*protocol*/) {
    Stars stars{body.flag(), body.u32(), read_argb(body), read_number(body)};
    if (!body.at_end()) read(body, stars.day_opacity);
    if (!body.at_end()) stars.seed = body.u64();
    return stars;
}

/// Luanti 5.7, 5.9, 5.10 and 5.16 each appended a part.
ServerMessage read_lighting(ByteReader& body, int /*protocol*/) {
    Lighting lighting{read_number(body)};
    if (body.at_end()) return lighting;
    read_all(body, lighting.saturation, lighting.luminance_min, lighting.luminance_max,
             lighting.exposure_correction, lighting.speed_dark_bright, lighting.speed_bright_dark,
             lighting.centre_weight_power);
    if (body.at_end()) return lighting;
    read(body, lighting.volumetric_strength);
    if (body.at_end()) return lighting;
    lighting.shadow_tint = read_argb(body);
    read_all(body, lighting.bloom_intensity, lighting.bloom_strength, lighting.bloom_radius);
    if (body.at_end()) return lighting;
    for (float& axis : lighting.shadow_direction) read(body, axis);
    return lighting;
}

constexpr Decoder kDecoders[] = {
    {ToClient::play_sound, "PLAY_SOUND", read_sound},
    {ToClient::stop_sound, "STOP_SOUND", read_sound_stop},
    {ToClient::fade_sound, "FADE_SOUND", read_sound_fade},
    {ToClient::spawn_particle, "SPAWN_PARTICLE", read_particle},
    {ToClient::spawn_particle_batch, "SPAWN_PARTICLE_BATCH", read_particle_batch},
    {ToClient::add_particle_spawner, "ADD_PARTICLESPAWNER", read_spawner},
    {ToClient::delete_particle_spawner, "DELETE_PARTICLESPAWNER", read_spawner_deletion},
    {ToClient::set_sun, "SET_SUN", read_sun},
    {ToClient::set_moon, "SET_MOON", read_moon},
    {ToClient::set_stars, "SET_STARS", read_stars},
    {ToClient::set_lighting, "SET_LIGHTING", read_lighting},
};

}  // namespace

std::span<const Decoder> effect_decoders() {
    return kDecoders;
}

}  // namespace goanna::net
