#include "client/pushed_media.h"

#include <utility>

namespace goanna::client {

void PushedMedia::start(media::MediaSources sources,
                        std::shared_ptr<const mesh::Appearances> appearances) {
    pushes_.start(assets_.library(), std::move(sources));
    appearances_ = std::move(appearances);
}

void PushedMedia::receive(const net::MediaPush& push) {
    pushes_.add({push.name, push.sha1, push.cacheable}, push.token);
}

void PushedMedia::receive(const net::MediaFiles& message) {
    for (const auto& file : message.files) pushes_.receive(file.name, file.data);
}

void PushedMedia::update(double now) {
    media::Pushes::News news = pushes_.poll(now);
    if (news.library) assets_.set_library(news.library, news.arrived);
    if (!news.wanted.empty()) session_.send(net::RequestMedia{std::move(news.wanted)});
    for (const uint32_t token : news.tokens) session_.send(net::HaveMedia{token});

    for (const std::string& name : news.arrived) {
        for (const mesh::AwaitedTile& tile : appearances_->awaited)
            tiles_outdated_ |= tile.def.texture.find(name) != std::string::npos;
    }
    if (atlas_.valid() || !std::exchange(tiles_outdated_, false)) return;
    const auto task = std::make_shared<std::packaged_task<render::Atlas()>>(
        [looks = appearances_, library = assets_.library()] {
            return render::Atlas::pack(mesh::with_pushed_tiles(*looks, *library));
        });
    atlas_ = task->get_future();
    workers_.submit([task] { (*task)(); });
}

std::optional<render::Atlas> PushedMedia::take_atlas() {
    if (!atlas_.valid() || atlas_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
        return std::nullopt;
    return atlas_.get();
}

}  // namespace goanna::client
