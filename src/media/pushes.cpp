#include "media/pushes.h"

#include <algorithm>
#include <utility>

namespace goanna::media {

void Pushes::start(std::shared_ptr<const Library> announced, MediaSources sources) {
    announced_ = std::move(announced);
    sources_ = std::move(sources);
    sources_.stock_folder.clear();
    sources_.web.indexed = false;
}

void Pushes::add(AnnouncedFile file, uint32_t token) {
    if (waiting_.size() < kMaxWaitingPushes) waiting_.push_back({std::move(file), token});
}

void Pushes::receive(std::string_view name, std::string content) {
    if (download_) download_->receive(name, std::move(content));
}

Pushes::News Pushes::poll(double now) {
    if (announced_ && !download_ && !waiting_.empty()) begin_batch();
    if (!download_) return {};

    News news{.wanted = download_->poll()};
    const size_t done = download_->progress().files_done;
    if (std::exchange(files_done_, done) != done || !news.wanted.empty()) moved_at_ = now;
    if (download_->library()) {
        end_batch(news);
    } else if (now > moved_at_ + kPushSilenceSeconds) {
        download_->stop_waiting();
    }
    return news;
}

void Pushes::begin_batch() {
    std::vector<AnnouncedFile> files;
    for (; !waiting_.empty() && batch_.size() < kMaxPushesAtOnce; waiting_.pop_front()) {
        const AnnouncedFile& next = waiting_.front().file;
        // A download takes each name once, so new content for a name waits for the next.
        const auto same = std::ranges::find(files, next.name, &AnnouncedFile::name);
        if (same != files.end() && same->sha1 != next.sha1) break;
        files.push_back(next);
        batch_.push_back(std::move(waiting_.front()));
    }
    download_.emplace(files, sources_, executor_);
}

void Pushes::end_batch(News& news) {
    for (const auto& [file, token] : std::exchange(batch_, {})) {
        news.tokens.push_back(token);
        const Library::Entry* entry = download_->library()->entry(file.name);
        if (entry == nullptr) continue;
        forget(file.name);
        pushed_[file.name] = *entry;
        oldest_first_.push_back(file.name);
        bytes_ += file.name.size() + (entry->content ? entry->content->size() : 0);
        news.arrived.push_back(file.name);
    }
    download_.reset();
    while (pushed_.size() > kMaxPushedFiles || bytes_ > kMaxPushedBytes) {
        forget(oldest_first_.front());
    }
    news.library = std::make_shared<const Library>(pushed_, sources_.cache, announced_);
}

void Pushes::forget(const std::string& name) {
    const auto gone = pushed_.extract(name);
    if (gone.empty()) return;
    const auto& content = gone.mapped().content;
    bytes_ -= name.size() + (content ? content->size() : 0);
    std::erase(oldest_first_, gone.key());
}

}  // namespace goanna::media
