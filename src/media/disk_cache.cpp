#include "media/disk_cache.h"

#include <algorithm>
#include <vector>

#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/log.h"

namespace goanna::media {

namespace fs = std::filesystem;

std::optional<std::string> DiskCache::read(std::string_view hash) const {
    const fs::path path = folder_ / hex_encode(hash);
    std::error_code ignored;
    if (!fs::is_regular_file(path, ignored)) return std::nullopt;
    try {
        std::string content = read_file(path, kMaxMediaFileBytes);
        if (sha1(content) != hash) return std::nullopt;
        fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);
        return content;
    } catch (const Error& error) {
        log::debug("{}", error.what());
        return std::nullopt;
    }
}

void DiskCache::write(std::string_view hash, std::string_view content) {
    try {
        write_file(folder_ / hex_encode(hash), content, {.durable = false});
    } catch (const Error& error) {
        if (!warned_.exchange(true)) log::warning("media is not being cached: {}", error.what());
    }
}

void DiskCache::trim(size_t limit) {
    struct Entry {
        fs::file_time_type used;
        uintmax_t size;
        fs::path path;
    };
    std::vector<Entry> entries;
    std::error_code failed;
    for (fs::directory_iterator it(folder_, failed), end; !failed && it != end;
         it.increment(failed)) {
        std::error_code gone;
        const uintmax_t size = it->file_size(gone);
        if (!gone) entries.push_back({it->last_write_time(gone), size, it->path()});
    }

    std::ranges::sort(entries, std::greater(), &Entry::used);
    uintmax_t total = 0;
    for (const Entry& entry : entries) {
        total += entry.size;
        if (total > limit) fs::remove(entry.path, failed);
    }
}

}  // namespace goanna::media
