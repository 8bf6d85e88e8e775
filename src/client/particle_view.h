#pragma once

#include "client/assets.h"
#include "client/player_events.h"
#include "far/materials.h"
#include "net/effect_messages.h"
#include "render/batch.h"
#include "render/camera.h"
#include "world/objects.h"
#include "world/particles.h"

namespace goanna::client {

/// Feeds the particles from the server and from the player's digging, and makes batches of them.
class ParticleView {
public:
    explicit ParticleView(Assets& assets) : assets_(assets) {}

    void receive(const net::SpawnParticles& message);
    void receive(const net::AddParticleSpawner& message);
    void receive(const net::DeleteParticleSpawner& message);

    void update(float seconds, const render::Camera& camera, const world::Map& map,
                const world::NodeDefs& defs, const world::Objects& objects,
                const PlayerEvents& events);
    void draw(const render::Camera& camera, const world::Map& map, const far::Materials& materials,
              std::vector<render::Batch>& batches);

private:
    Assets& assets_;
    world::Particles particles_;
    float chips_due_ = 0;
};

}  // namespace goanna::client
