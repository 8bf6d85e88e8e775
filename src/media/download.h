#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/executor.h"
#include "media/library.h"

namespace goanna::media {

constexpr size_t kMaxMediaFiles = 200'000;
constexpr size_t kMaxLibraryBytes = size_t{2} << 30;
/// Names that one poll() returns, which fit one REQUEST_MEDIA.
constexpr size_t kMaxNamesPerRequest = 4096;

struct AnnouncedFile {
    std::string name;
    /// The 20 raw bytes.
    std::string sha1;
};

/// Gathers the files that a server announced, from the disk cache or else from the server. For one
/// thread, which it never blocks: the disk and the hashing are left to the executor. It may be
/// destroyed with jobs outstanding.
class Download {
public:
    /// Picks files by name, as is_image_name (image_codec.h) does.
    using Filter = std::function<bool(std::string_view name)>;

    struct Progress {
        size_t files_done = 0, files_total = 0;
        size_t bytes_received = 0;
    };

    /// Throws Error past kMaxMediaFiles. Without a filter, gathers every file.
    Download(const std::vector<AnnouncedFile>& announced, const std::filesystem::path& cache_folder,
             Executor& executor, const Filter& wanted = {});

    /// Call every frame. Returns the names to request now, each once and often none. Throws Error
    /// past kMaxLibraryBytes.
    std::vector<std::string> poll();

    /// Takes a file from the server, uncompressed. One that is not awaited is dropped; one that
    /// does not match its hash is logged and left out.
    void receive(std::string_view name, std::string content);

    /// Leaves out the files requested and not yet received. A server says nothing about a file
    /// that it can no longer read, so call this when it has been silent for long.
    void stop_waiting();

    Progress progress() const { return progress_; }

    /// Null until a poll() finds every file settled.
    std::shared_ptr<const Library> library() const { return library_; }

private:
    struct Shared;
    using Hashes = std::map<std::string, std::string, std::less<>>;

    void look_up(std::vector<AnnouncedFile> files);
    void collect_results();

    Executor& executor_;
    std::shared_ptr<Shared> shared_;
    std::vector<AnnouncedFile> to_request_;
    Hashes awaited_;
    Library::Files files_;
    Progress progress_;
    std::shared_ptr<const Library> library_;
};

}  // namespace goanna::media
