#pragma once

#include "client/assets.h"
#include "media/pushes.h"
#include "net/session.h"

namespace goanna::client {

/// Brings the media that a server pushes during play into the assets, and acknowledges it.
class PushedMedia {
public:
    PushedMedia(net::Session& session, Assets& assets, Executor& workers)
        : session_(session), assets_(assets), pushes_(workers) {}

    /// Call once the assets have the announced media.
    void start(media::MediaSources sources) {
        pushes_.start(assets_.library(), std::move(sources));
    }

    void receive(const net::MediaPush& push) {
        pushes_.add({push.name, push.sha1, push.cacheable}, push.token);
    }

    void receive(const net::MediaFiles& message) {
        for (const auto& file : message.files) pushes_.receive(file.name, file.data);
    }

    /// Call every frame that the player is in the world: the server drops earlier acknowledgements.
    void update(double now) {
        media::Pushes::News news = pushes_.poll(now);
        if (news.library) assets_.set_library(news.library, news.arrived);
        if (!news.wanted.empty()) session_.send(net::RequestMedia{std::move(news.wanted)});
        for (const uint32_t token : news.tokens) session_.send(net::HaveMedia{token});
    }

private:
    net::Session& session_;
    Assets& assets_;
    media::Pushes pushes_;
};

}  // namespace goanna::client
