#pragma once

#include <atomic>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace goanna::media {

constexpr size_t kMaxMediaFileBytes = size_t{32} << 20;
constexpr size_t kMaxDiskCacheBytes = size_t{4} << 30;

/// Files stored under their SHA-1 (20 raw bytes), for any thread or process. Every method waits for
/// the disk and none throws: a cache that fails only misses.
class DiskCache {
public:
    explicit DiskCache(const std::filesystem::path& folder) : folder_(folder / "sha1-v1") {}

    /// Only content that has this hash.
    std::optional<std::string> read(std::string_view hash) const;
    void write(std::string_view hash, std::string_view content);
    /// Removes the files least recently used until the rest fit.
    void trim(size_t limit = kMaxDiskCacheBytes);

private:
    std::filesystem::path folder_;
    std::atomic<bool> warned_ = false;
};

}  // namespace goanna::media
