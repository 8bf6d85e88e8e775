#pragma once

#include <future>

#include "far/materials.h"
#include "media/download.h"
#include "media/translations.h"
#include "net/session.h"
#include "render/atlas.h"
#include "ui/overlay.h"
#include "world/item_defs.h"

namespace goanna::client {

/// What a game's nodes are and look like.
struct Content {
    far::Materials materials;
    render::Atlas atlas;
    std::shared_ptr<const media::Library> library;
    std::shared_ptr<const world::ItemDefs> items;
    std::shared_ptr<const media::Translations> translations;
};

/// Gathers a server's node definitions and media, and has the workers make Content of them.
class ContentLoader {
public:
    ContentLoader(net::Session& session, media::MediaSources sources, bool use_web,
                  mesh::LookOptions looks, Executor& workers)
        : session_(session),
          sources_(std::move(sources)),
          use_web_(use_web),
          looks_(looks),
          workers_(workers) {}

    void receive(net::NodeDefinitions message) { definitions_ = std::move(message.data); }
    void receive(net::ItemDefinitions message) { items_ = std::move(message); }
    void receive(const net::MediaAnnouncement& message);
    void receive(net::MediaFiles message);

    /// Call every frame until it gives the content. Throws Error.
    std::optional<Content> poll();
    ui::Progress progress() const;
    /// With the web servers that were announced.
    const media::MediaSources& sources() const { return sources_; }

private:
    void build();

    net::Session& session_;
    media::MediaSources sources_;
    bool use_web_;
    mesh::LookOptions looks_;
    Executor& workers_;
    std::optional<std::string> definitions_;
    std::optional<net::ItemDefinitions> items_;
    std::optional<media::Download> download_;
    std::future<Content> content_;
    /// When the download last moved, and how many bytes the session had then.
    double heard_at_ = 0;
    uint64_t heard_bytes_ = 0;
};

}  // namespace goanna::client
