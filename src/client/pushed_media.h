#pragma once

#include <future>

#include "client/assets.h"
#include "media/pushes.h"
#include "net/session.h"
#include "render/atlas.h"

namespace goanna::client {

/// Brings the media that a server pushes during play into the assets and the node tiles, and
/// acknowledges it.
class PushedMedia {
public:
    PushedMedia(net::Session& session, Assets& assets, Executor& workers)
        : session_(session), assets_(assets), workers_(workers), pushes_(workers) {}

    /// Call once the assets have the announced media.
    void start(media::MediaSources sources, std::shared_ptr<const mesh::Appearances> appearances);

    void receive(const net::MediaPush& push);
    void receive(const net::MediaFiles& message);

    /// Call every frame that the player is in the world: the server drops earlier acknowledgements.
    void update(double now);
    /// Nothing, unless a push has changed a node's tile.
    std::optional<render::Atlas> take_atlas();

private:
    net::Session& session_;
    Assets& assets_;
    Executor& workers_;
    media::Pushes pushes_;
    std::shared_ptr<const mesh::Appearances> appearances_;
    bool tiles_outdated_ = false;
    std::future<render::Atlas> atlas_;
};

}  // namespace goanna::client
