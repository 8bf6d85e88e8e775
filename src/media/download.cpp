#include "media/download.h"

#include <algorithm>
#include <atomic>
#include <optional>
#include <unordered_set>

#include "base/encoding.h"
#include "base/error.h"
#include "base/log.h"
#include "base/mailbox.h"
#include "media/disk_cache.h"

namespace goanna::media {
namespace {

constexpr size_t kLookUpsPerJob = 128;

}  // namespace

/// What jobs use, which outlives the Download if they do.
struct Download::Shared {
    struct Settled {
        std::string name;
        /// Nothing for a file that is left out.
        std::optional<std::string> content;
    };

    explicit Shared(const std::filesystem::path& folder) : cache(folder) {}

    DiskCache cache;
    Mailbox<AnnouncedFile> missed;
    Mailbox<Settled> settled;
    std::atomic<size_t> bytes_held = 0;
};

Download::Download(const std::vector<AnnouncedFile>& announced,
                   const std::filesystem::path& cache_folder, Executor& executor,
                   const Filter& wanted)
    : executor_(executor), shared_(std::make_shared<Shared>(cache_folder)) {
    if (announced.size() > kMaxMediaFiles) {
        throw Error("the server announced {} media files, past the limit of {}", announced.size(),
                    kMaxMediaFiles);
    }
    std::unordered_set<std::string_view> seen;
    std::vector<AnnouncedFile> batch;
    for (const AnnouncedFile& file : announced) {
        if ((wanted && !wanted(file.name)) || !seen.insert(file.name).second) continue;
        batch.push_back(file);
        if (batch.size() == kLookUpsPerJob) look_up(std::exchange(batch, {}));
    }
    if (!batch.empty()) look_up(std::move(batch));
    progress_.files_total = seen.size();
}

void Download::look_up(std::vector<AnnouncedFile> files) {
    executor_.submit([shared = shared_, files = std::move(files)] {
        for (const AnnouncedFile& file : files) {
            if (shared->bytes_held > kMaxLibraryBytes) return;
            if (std::optional<std::string> content = shared->cache.read(file.sha1)) {
                shared->bytes_held += content->size();
                shared->settled.post({file.name, std::move(content)});
            } else {
                shared->missed.post(file);
            }
        }
    });
}

void Download::receive(std::string_view name, std::string content) {
    const auto found = awaited_.find(name);
    if (found == awaited_.end()) return;
    AnnouncedFile file{found->first, found->second};
    awaited_.erase(found);
    progress_.bytes_received += content.size();
    if (content.size() > kMaxMediaFileBytes) {
        log::warning("media file {:.80} is past the limit of {} bytes", name, kMaxMediaFileBytes);
        ++progress_.files_done;
        return;
    }

    shared_->bytes_held += content.size();
    executor_.submit(
        [shared = shared_, file = std::move(file), content = std::move(content)]() mutable {
            if (sha1(content) != file.sha1) {
                log::warning("media file {:.80} does not match its announced hash", file.name);
                shared->settled.post({std::move(file.name), std::nullopt});
                return;
            }
            shared->cache.write(file.sha1, content);
            shared->settled.post({std::move(file.name), std::move(content)});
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
    for (AnnouncedFile& file : shared_->missed.take()) to_request_.push_back(std::move(file));
    for (Shared::Settled& file : shared_->settled.take()) {
        if (file.content) files_.emplace(std::move(file.name), std::move(*file.content));
        ++progress_.files_done;
    }
}

std::vector<std::string> Download::poll() {
    if (library_) return {};
    if (shared_->bytes_held > kMaxLibraryBytes) {
        throw Error("the server's media is past the limit of {} MB", kMaxLibraryBytes >> 20);
    }
    collect_results();

    std::vector<std::string> names;
    for (; !to_request_.empty() && names.size() < kMaxNamesPerRequest; to_request_.pop_back()) {
        names.push_back(to_request_.back().name);
        awaited_.emplace(names.back(), std::move(to_request_.back().sha1));
    }

    if (progress_.files_done == progress_.files_total) {
        library_ = std::make_shared<const Library>(std::move(files_));
        if (progress_.bytes_received > 0) {
            executor_.submit([shared = shared_] { shared->cache.trim(); });
        }
    }
    return names;
}

}  // namespace goanna::media
