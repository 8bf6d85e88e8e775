#include "media/disk_cache.h"

#include <algorithm>
#include <vector>

#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/log.h"
#include "media/model_codec.h"

namespace goanna::media {

namespace fs = std::filesystem;

namespace {

constexpr size_t kHashBytes = 20;

/// Marks the file as used, if it is there.
bool touch(const fs::path& path) {
    std::error_code failed;
    if (!fs::is_regular_file(path, failed)) return false;
    fs::last_write_time(path, fs::file_time_type::clock::now(), failed);
    return true;
}

std::optional<std::string> read_if_there(const fs::path& path, size_t limit) {
    if (!touch(path)) return std::nullopt;
    try {
        return read_file(path, limit);
    } catch (const Error& error) {
        log::debug("{}", error.what());
        return std::nullopt;
    }
}

}  // namespace

DiskCache::DiskCache(const fs::path& folder)
    : folder_(folder / "sha1-v1"), model_folder_(folder / kModelFormat) {}

std::optional<std::string> DiskCache::read(std::string_view hash) const {
    const fs::path path = folder_ / hex_encode(hash);
    std::optional<std::string> content = read_if_there(path, kMaxMediaFileBytes);
    if (!content || sha1(*content) == hash) return content;
    std::error_code ignored;
    fs::remove(path, ignored);
    return std::nullopt;
}

bool DiskCache::has(std::string_view hash) const {
    return touch(folder_ / hex_encode(hash));
}

bool DiskCache::write(std::string_view hash, std::string_view content) {
    return store(folder_ / hex_encode(hash), content);
}

// A stored model follows its own hash, since its name is that of another file.
std::optional<std::string> DiskCache::read_model(std::string_view hash,
                                                 std::string_view format) const {
    const auto stored = read_if_there(model_path(hash, format), kHashBytes + kMaxModelBytes);
    if (!stored || stored->size() < kHashBytes) return std::nullopt;
    std::string model = stored->substr(kHashBytes);
    if (!stored->starts_with(sha1(model))) return std::nullopt;
    return model;
}

void DiskCache::write_model(std::string_view hash, std::string_view format,
                            std::string_view model) {
    store(model_path(hash, format), sha1(model).append(model));
}

fs::path DiskCache::model_path(std::string_view hash, std::string_view format) const {
    return model_folder_ / fmt::format("{}-{}", hex_encode(hash), format);
}

bool DiskCache::store(const fs::path& path, std::string_view content) {
    const size_t before = bytes_written_.fetch_add(content.size() + 1);
    if (before == 0 || before % kBytesBetweenTrims + content.size() + 1 >= kBytesBetweenTrims)
        trim();
    try {
        write_file(path, content, {.durable = false});
        return true;
    } catch (const Error& error) {
        if (!warned_.exchange(true)) log::warning("media is not being cached: {}", error.what());
        return false;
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
    for (const fs::path& folder : {folder_, model_folder_}) {
        for (fs::directory_iterator it(folder, failed), end; !failed && it != end;
             it.increment(failed)) {
            std::error_code gone;
            const uintmax_t size = it->file_size(gone);
            if (!gone) entries.push_back({it->last_write_time(gone), size, it->path()});
        }
    }

    std::ranges::sort(entries, std::greater(), &Entry::used);
    uintmax_t total = 0;
    for (const Entry& entry : entries) {
        total += entry.size;
        if (total > limit) fs::remove(entry.path, failed);
    }
}

}  // namespace goanna::media
