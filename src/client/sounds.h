#pragma once

#include <random>

#include "audio/sound_thread.h"
#include "base/settings.h"
#include "client/assets.h"
#include "client/player_events.h"
#include "net/session.h"
#include "render/camera.h"
#include "world/objects.h"

namespace goanna::client {

/// Plays what the server asks for and what the player causes, and tells the server what has ended.
class Sounds {
public:
    Sounds(const Settings& settings, bool offscreen, Assets& assets);

    void receive(const net::PlaySound& message);
    void receive(const net::StopSound& message);
    void receive(const net::FadeSound& message);

    /// Heard alike everywhere.
    void play(const world::SoundDef& sound);
    void update(const render::Camera& camera, const world::Objects& objects,
                const PlayerEvents& events, net::Session& session);

private:
    std::function<audio::File()> pick_file(const std::string& name);

    Assets& assets_;
    const Settings& settings_;
    std::minstd_rand random_{std::random_device()()};
    std::set<uint16_t> followed_;
    audio::SoundThread thread_;
};

}  // namespace goanna::client
