#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/executor.h"
#include "media/http_fetcher.h"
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
    /// If not, it is held in memory and never written.
    bool cacheable = true;
};

/// Where media comes from, besides the server.
struct MediaSources {
    std::shared_ptr<DiskCache> cache;
    WebSources web;
    /// The client's own textures, which stand in for those that the server lacks. May be empty.
    std::filesystem::path stock_folder;
};

/// Gathers the files that a server announced: from the disk cache, or else its web servers, or else
/// the server itself. Images are held in memory, and the rest left in the cache. For one thread,
/// which it never blocks: the disk and the hashing are left to the executor. It may be destroyed
/// with jobs outstanding.
class Download {
public:
    struct Progress {
        size_t files_done = 0, files_total = 0;
    };

    /// Throws Error past kMaxMediaFiles.
    Download(const std::vector<AnnouncedFile>& announced, const MediaSources& sources,
             Executor& executor);
    ~Download();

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

    void look_up(std::vector<AnnouncedFile> files);
    void fetch_from_web(AnnouncedFile file);
    void collect_results();

    Executor& executor_;
    std::shared_ptr<Shared> shared_;
    WebSources web_sources_;
    std::unique_ptr<HttpFetcher> web_;
    std::vector<AnnouncedFile> to_request_;
    std::map<std::string, AnnouncedFile, std::less<>> awaited_;
    Library::Entries files_;
    Progress progress_;
    std::shared_ptr<const Library> stock_, library_;
};

}  // namespace goanna::media
