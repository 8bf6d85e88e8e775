#pragma once

#include <atomic>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace goanna::media {

constexpr size_t kMaxMediaFileBytes = size_t{32} << 20;
constexpr size_t kMaxDiskCacheBytes = size_t{4} << 30;
/// The cache is trimmed at its first write, and again each time that this much has been written.
constexpr size_t kBytesBetweenTrims = size_t{64} << 20;

/// Files stored under their SHA-1 (20 raw bytes), for any thread or process. Every method waits for
/// the disk and none throws: a cache that fails only misses.
class DiskCache {
public:
    explicit DiskCache(const std::filesystem::path& folder);

    /// Only content that has this hash.
    std::optional<std::string> read(std::string_view hash) const;
    /// Whether a file of that name is there. read() removes one that proves damaged.
    bool has(std::string_view hash) const;
    /// Whether it was stored.
    bool write(std::string_view hash, std::string_view content);

    /// What goanna-model made of the file with this hash, read as this format.
    std::optional<std::string> read_model(std::string_view hash, std::string_view format) const;
    void write_model(std::string_view hash, std::string_view format, std::string_view model);

    /// Removes the files least recently used until the rest fit.
    void trim(size_t limit = kMaxDiskCacheBytes);

private:
    bool store(const std::filesystem::path& path, std::string_view content);
    std::filesystem::path model_path(std::string_view hash, std::string_view format) const;

    std::filesystem::path folder_, model_folder_;
    std::atomic<bool> warned_ = false;
    std::atomic<size_t> bytes_written_ = 0;
};

}  // namespace goanna::media
