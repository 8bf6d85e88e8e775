#include "media/download.h"

#include <algorithm>
#include <atomic>
#include <optional>
#include <unordered_set>

#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/log.h"
#include "base/mailbox.h"
#include "media/disk_cache.h"
#include "media/image_codec.h"

namespace goanna::media {
namespace {

constexpr size_t kLookUpsPerJob = 128;

std::shared_ptr<const std::string> share(std::string content) {
    return std::make_shared<const std::string>(std::move(content));
}

Library::Entries read_stock(const std::filesystem::path& folder) {
    Library::Entries entries;
    try {
        for (const auto& file : std::filesystem::directory_iterator(folder)) {
            entries[file.path().filename().string()] = {
                .content = share(read_file(file.path(), kMaxMediaFileBytes)), .stock = true};
        }
    } catch (const std::runtime_error& error) {
        log::warning("cannot read the stock textures: {}", error.what());
    }
    return entries;
}

}  // namespace

/// What jobs use, which outlives the Download if they do.
struct Download::Shared {
    struct Settled {
        std::string name;
        /// Nothing for a file that is left out.
        std::optional<Library::Entry> entry;
    };

    void look_up(const AnnouncedFile& file) {
        if (!is_image_name(file.name) && cache->has(file.sha1)) {
            settled.post({file.name, Library::Entry{file.sha1}});
        } else if (std::optional<std::string> content = cache->read(file.sha1)) {
            bytes += content->size();
            settled.post({file.name, Library::Entry{file.sha1, share(std::move(*content))}});
        } else {
            not_cached.post(file);
        }
    }

    /// For content that matches its hash.
    void keep(const AnnouncedFile& file, std::string content) {
        const bool stored = file.cacheable && cache->write(file.sha1, content);
        const bool held = !stored || is_image_name(file.name);
        settled.post(
            {file.name, Library::Entry{file.sha1, held ? share(std::move(content)) : nullptr}});
    }

    std::shared_ptr<DiskCache> cache;
    Mailbox<AnnouncedFile> not_cached, not_on_web;
    Mailbox<Settled> settled;
    Mailbox<Library::Entries> stock;
    /// Fetched or read so far.
    std::atomic<size_t> bytes = 0;
};

Download::Download(const std::vector<AnnouncedFile>& announced, const MediaSources& sources,
                   Executor& executor)
    : executor_(executor), shared_(std::make_shared<Shared>()), web_sources_(sources.web) {
    if (announced.size() > kMaxMediaFiles) {
        throw Error("the server announced {} media files, past the limit of {}", announced.size(),
                    kMaxMediaFiles);
    }
    shared_->cache = sources.cache;
    if (sources.stock_folder.empty()) {
        stock_ = std::make_shared<const Library>();
    } else {
        executor_.submit([shared = shared_, folder = sources.stock_folder] {
            shared->stock.post(read_stock(folder));
        });
    }

    std::unordered_set<std::string_view> seen;
    std::vector<AnnouncedFile> batch;
    for (const AnnouncedFile& file : announced) {
        if (!seen.insert(file.name).second) continue;
        batch.push_back(file);
        if (batch.size() == kLookUpsPerJob) look_up(std::exchange(batch, {}));
    }
    if (!batch.empty()) look_up(std::move(batch));
    progress_.files_total = seen.size();
}

Download::~Download() = default;

void Download::look_up(std::vector<AnnouncedFile> files) {
    executor_.submit([shared = shared_, files = std::move(files)] {
        for (const AnnouncedFile& file : files) {
            if (shared->bytes <= kMaxLibraryBytes) shared->look_up(file);
        }
    });
}

void Download::fetch_from_web(AnnouncedFile file) {
    if (web_sources_.urls.empty()) return to_request_.push_back(std::move(file));
    if (!web_) web_ = std::make_unique<HttpFetcher>(web_sources_);
    web_->fetch(file.sha1, [shared = shared_, file](std::optional<std::string> content) {
        if (!content) return shared->not_on_web.post(file);
        shared->bytes += content->size();
        shared->keep(file, std::move(*content));
    });
}

void Download::receive(std::string_view name, std::string content) {
    const auto found = awaited_.find(name);
    if (found == awaited_.end()) return;
    AnnouncedFile file = std::move(awaited_.extract(found).mapped());
    if (content.size() > kMaxMediaFileBytes) {
        log::warning("media file {:.80} is past the limit of {} bytes", name, kMaxMediaFileBytes);
        ++progress_.files_done;
        return;
    }

    shared_->bytes += content.size();
    executor_.submit(
        [shared = shared_, file = std::move(file), content = std::move(content)]() mutable {
            if (sha1(content) == file.sha1) return shared->keep(file, std::move(content));
            log::warning("media file {:.80} does not match its announced hash", file.name);
            shared->settled.post({std::move(file.name), std::nullopt});
        });
}

void Download::stop_waiting() {
    if (awaited_.empty()) return;
    log::warning("the server did not send {} media files, among them {:.80}", awaited_.size(),
                 awaited_.begin()->first);
    progress_.files_done += awaited_.size();
    awaited_.clear();
}

void Download::collect_results() {
    for (AnnouncedFile& file : shared_->not_cached.take()) fetch_from_web(std::move(file));
    for (AnnouncedFile& file : shared_->not_on_web.take()) to_request_.push_back(std::move(file));
    for (Shared::Settled& file : shared_->settled.take()) {
        if (file.entry) files_.emplace(std::move(file.name), std::move(*file.entry));
        ++progress_.files_done;
    }
    for (Library::Entries& stock : shared_->stock.take()) {
        stock_ = std::make_shared<const Library>(std::move(stock), nullptr);
    }
}

std::vector<std::string> Download::poll() {
    if (library_) return {};
    if (shared_->bytes > kMaxLibraryBytes) {
        throw Error("the server's media is past the limit of {} MB", kMaxLibraryBytes >> 20);
    }
    collect_results();

    std::vector<std::string> names;
    for (; !to_request_.empty() && names.size() < kMaxNamesPerRequest; to_request_.pop_back()) {
        names.push_back(to_request_.back().name);
        awaited_.emplace(names.back(), std::move(to_request_.back()));
    }
    if (stock_ && progress_.files_done == progress_.files_total) {
        library_ = std::make_shared<const Library>(std::move(files_), shared_->cache, stock_);
    }
    return names;
}

}  // namespace goanna::media
