#include "client/content_loader.h"

#include "base/error.h"
#include "base/log.h"
#include "client/clock.h"

namespace goanna::client {
namespace {

/// A server says nothing of a file that it cannot read. It counts as silent when it has sent less
/// than this for this long, since pings and the time of day keep coming.
constexpr double kMediaSilenceSeconds = 15;
constexpr uint64_t kMediaSilenceBytes = 4096;

}  // namespace

void ContentLoader::receive(const net::MediaAnnouncement& message) {
    if (download_) return;
    std::vector<media::AnnouncedFile> files;
    files.reserve(message.files.size());
    for (const auto& file : message.files) files.push_back({file.name, file.sha1});
    if (use_web_) sources_.web.urls = message.urls;
    download_.emplace(files, sources_, workers_);
}

void ContentLoader::receive(net::MediaFiles message) {
    if (!download_) return;
    for (auto& file : message.files) download_->receive(file.name, std::move(file.data));
}

std::optional<Content> ContentLoader::poll() {
    if (content_.valid()) {
        if (content_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
            return std::nullopt;
        return content_.get();
    }
    if (!download_) return std::nullopt;

    std::vector<std::string> names = download_->poll();
    if (!names.empty() || session_.bytes_received() > heard_bytes_ + kMediaSilenceBytes) {
        heard_at_ = seconds_now();
        heard_bytes_ = session_.bytes_received();
    } else if (seconds_now() > heard_at_ + kMediaSilenceSeconds) {
        download_->stop_waiting();
    }
    if (!names.empty()) session_.send(net::RequestMedia{std::move(names)});
    if (download_->library() && definitions_ && items_) build();
    return std::nullopt;
}

void ContentLoader::build() {
    log::info("{} media files are in hand", download_->library()->size());
    const auto task = std::make_shared<std::packaged_task<Content()>>(
        [data = std::move(*definitions_), items = std::move(*items_),
         library = download_->library(), options = looks_] {
            const auto defs =
                std::make_shared<const world::NodeDefs>(world::NodeDefs::decode(data));
            const auto item_defs = std::make_shared<const world::ItemDefs>(
                world::ItemDefs::decode(items.data, items.protocol));
            const auto looks = std::make_shared<const mesh::Appearances>(
                mesh::build_appearances(*defs, *library, options));
            return Content{{defs, looks},
                           render::Atlas::pack(*looks),
                           library,
                           item_defs,
                           std::make_shared<const media::Translations>(*library)};
        });
    content_ = task->get_future();
    workers_.submit([task] { (*task)(); });
}

ui::Progress ContentLoader::progress() const {
    if (content_.valid()) return {"Preparing textures", 0.8F};
    if (!download_) return {"Receiving the game's definitions", 0.1F};
    const media::Download::Progress done = download_->progress();
    return {fmt::format("Fetching media: {} of {}", done.files_done, done.files_total),
            0.1F + 0.7F * done.files_done / std::max<size_t>(done.files_total, 1)};
}

}  // namespace goanna::client
