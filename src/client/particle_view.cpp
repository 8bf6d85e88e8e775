#include "client/particle_view.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "far/view.h"
#include "mesh/appearances.h"

namespace goanna::client {
namespace {

using Blend = render::Batch::Blend;

constexpr int kChipsWhenDug = 16;
constexpr float kChipsPerSecond = 40;
/// Particles that need yet another texture in a frame are not drawn.
constexpr size_t kMaxParticleBatches = 512;
/// Particles are drawn from far to near, but those of one texture within a slice go together.
constexpr size_t kDepthSlices = 32;
constexpr int kBrightest = 15;
/// By ParticleTexture::Blend.
constexpr Blend kBlends[] = {Blend::alpha, Blend::add, Blend::sub, Blend::screen, Blend::clip};

/// What a particle shows.
struct Look {
    /// Null while it is being made, and for a node that cannot be seen.
    std::shared_ptr<const media::Image> image;
    Blend blend = Blend::alpha;
    world::ParticleFrame frame;
    Rgba colour = kWhite;
};

Look fragment_look(const world::Particle& particle, const far::Materials& materials,
                   Assets& assets) {
    const ParticleKind::Node& node = *particle.kind->node;
    const world::NodeDef& def = (*materials.defs)[node.content];
    const world::TileDef& tile = def.tiles[particle.tile];
    if (def.draw_type == world::DrawType::airlike || tile.texture.empty()) return {};
    Look look{assets.image(tile.texture),
              def.alpha == world::AlphaMode::blend ? Blend::alpha : Blend::clip};
    if (!look.image) return {};

    const ParticleAnimation animation{static_cast<ParticleAnimation::Type>(tile.animation.type),
                                      tile.animation.width, tile.animation.height};
    const glm::vec2 first =
        world::frame_of(animation, {look.image->width, look.image->height}, 0, 1).size;
    look.frame = {particle.corner * first, particle.side * first};
    const mesh::NodeLook& drawn = materials.appearances->look(node.content);
    look.colour = materials.appearances->tint(drawn, drawn.faces[particle.tile].base, node.param2);
    return look;
}

Look texture_look(const world::Particle& particle, Assets& assets) {
    const ParticleTexture& texture = *particle.texture;
    Look look{assets.image(texture.expression), kBlends[static_cast<int>(texture.blend)]};
    if (!look.image) return {};
    look.frame = world::frame_of(texture.animation, {look.image->width, look.image->height},
                                 particle.age, particle.motion.lifetime);
    look.colour.a = static_cast<uint8_t>(std::clamp(particle.alpha, 0.F, 1.F) * UINT8_MAX);
    return look;
}

render::Light light_of(const world::Particle& particle, const world::Map& map,
                       const world::NodeDefs& defs) {
    const world::Node node = map.node(world::node_at(particle.motion.position));
    const world::NodeDef& def = defs[node.content];
    const int stored = def.stores_light ? node.param1 : 0;
    const int levels = node.content == world::kIgnore ? kBrightest : stored;
    const auto lit = [&](int level) {
        return std::min(std::max<int>(level, def.light_source) + particle.kind->glow, kBrightest);
    };
    return render::Light::of_param1(lit(levels & 15) | lit(levels >> 4) << 4);
}

/// `centre` is relative to the eye.
void add_quad(render::Triangles& triangles, const world::Particle& particle, glm::vec3 centre,
              const Look& look, render::Light light, glm::vec3 right, glm::vec3 up) {
    if (particle.kind->vertical) {
        up = {0, 1, 0};
        if (centre.x != 0 || centre.z != 0) right = glm::normalize(glm::cross(up, centre));
    }
    const glm::vec2 size = particle.scale * particle.motion.size;
    for (const glm::vec2 corner : {glm::vec2{0, 0}, {1, 0}, {1, 1}, {0, 1}}) {
        const glm::vec2 offset = (corner - 0.5F) * size;
        triangles.vertices.push_back({.position = centre + right * offset.x - up * offset.y,
                                      .uv = look.frame.corner + look.frame.size * corner,
                                      .colour = look.colour,
                                      .light = light});
    }
    triangles.close_quad();
}

}  // namespace

void ParticleView::receive(const net::SpawnParticles& message) {
    for (const SingleParticle& particle : *message.particles) particles_.add(particle);
}

void ParticleView::receive(const net::AddParticleSpawner& message) {
    particles_.add_spawner(message.id, message.spawner);
}

void ParticleView::receive(const net::DeleteParticleSpawner& message) {
    particles_.remove_spawner(message.id);
}

void ParticleView::update(float seconds, const render::Camera& camera, const world::Map& map,
                          const world::NodeDefs& defs, const world::Objects& objects,
                          const PlayerEvents& events) {
    for (const PlayerEvent& event : events) {
        if (event.kind == PlayerEvent::Kind::dig_progress) chips_due_ += kChipsPerSecond * seconds;
        if (event.kind == PlayerEvent::Kind::dug) chips_due_ += kChipsWhenDug;
        const int count = static_cast<int>(chips_due_);
        chips_due_ -= count;
        if (count > 0) particles_.add_chips(event.node, event.position, count);
    }
    if (particles_.idle()) return;

    std::vector<world::Aabb> boxes;
    for (const auto& [id, object] : objects.all()) {
        const world::ObjectBox& box = object.properties.collision_box;
        if (object.properties.physical && object.properties.collide_with_objects) {
            boxes.push_back(world::Aabb{box.min, box.max} + object.position);
        }
    }
    const auto anchor = [&](uint16_t id) -> std::optional<world::Particles::Anchor> {
        const world::Object* object = objects.find(id);
        if (!object) return std::nullopt;
        return world::Particles::Anchor{object->position, object->orientation};
    };
    particles_.step(seconds, {{map, defs, boxes}, camera.eye - double{far::kGridOffset}, anchor});
}

void ParticleView::draw(const render::Camera& camera, const world::Map& map,
                        const far::Materials& materials, std::vector<render::Batch>& batches) {
    const glm::dvec3 eye = camera.eye - double{far::kGridOffset};
    const glm::vec3 forward = camera.forward(), right = camera.right(), up = camera.up();
    std::vector<std::pair<float, const world::Particle*>> seen;
    for (const world::Particle& particle : particles_.all()) {
        const glm::vec3 centre = glm::dvec3(particle.motion.position) - eye;
        if (glm::dot(centre, forward) >= -glm::length(particle.scale * particle.motion.size))
            seen.emplace_back(-glm::length(centre), &particle);
    }
    std::ranges::sort(seen);

    using Key = std::tuple<size_t, const media::Image*, Blend>;
    std::map<Key, std::shared_ptr<render::Triangles>> groups;
    size_t slice = 0;
    for (size_t rank = 0; rank < seen.size(); ++rank) {
        const world::Particle& particle = *seen[rank].second;
        const glm::vec3 centre = glm::dvec3(particle.motion.position) - eye;
        if (groups.size() < kMaxParticleBatches / 2) slice = rank * kDepthSlices / seen.size();
        const Look look = particle.kind->node ? fragment_look(particle, materials, assets_)
                                              : texture_look(particle, assets_);
        const Key key(look.blend == Blend::clip ? 0 : slice, look.image.get(), look.blend);
        if (!look.image || (groups.size() == kMaxParticleBatches && !groups.contains(key)))
            continue;
        std::shared_ptr<render::Triangles>& triangles = groups[key];
        if (!triangles) {
            triangles = std::make_shared<render::Triangles>();
            batches.push_back({.triangles = triangles,
                               .origin = camera.eye,
                               .image = look.image,
                               .blend = look.blend,
                               .layer = render::Batch::Layer::effects,
                               .cull_back = false,
                               .shaded = false,
                               .distance = -seen[rank].first});
        }
        add_quad(*triangles, particle, centre, look, light_of(particle, map, *materials.defs),
                 right, up);
    }
}

}  // namespace goanna::client
