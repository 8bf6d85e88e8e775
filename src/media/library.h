#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace goanna::media {

class DiskCache;

/// A server's media files by name. Immutable, so any thread may read it.
class Library {
public:
    using Files = std::map<std::string, std::string, std::less<>>;

    struct Entry {
        /// The 20 raw bytes; empty if unknown.
        std::string sha1;
        /// Null for a file that stays in the disk cache until it is read. Images never do.
        std::shared_ptr<const std::string> content;
        /// One of the client's own textures.
        bool stock = false;
    };
    using Entries = std::map<std::string, Entry, std::less<>>;

    Library() = default;
    explicit Library(Files files);
    /// `base` supplies the names that `entries` lacks.
    Library(Entries entries, std::shared_ptr<DiskCache> cache,
            std::shared_ptr<const Library> base = nullptr);

    /// Null if there is no such file.
    const Entry* entry(std::string_view name) const;
    /// An image's content; null if there is none.
    const std::string* find(std::string_view name) const;
    /// Any file's content, or null. May wait for the disk.
    std::shared_ptr<const std::string> read(std::string_view name) const;
    /// Sorted.
    std::vector<std::string> names_starting(std::string_view prefix) const;

    /// Not counting the base.
    size_t size() const { return entries_.size(); }
    /// May be null.
    const std::shared_ptr<DiskCache>& cache() const { return cache_; }

private:
    Entries entries_;
    std::shared_ptr<DiskCache> cache_;
    std::shared_ptr<const Library> base_;
};

}  // namespace goanna::media
