#pragma once

#include <filesystem>
#include <string_view>

#include "base/descriptor.h"

namespace goanna {

/// Has the names in `folder` reach the disk, where its file system can do that.
void sync_folder(const std::filesystem::path& folder);

/// A folder in which something is put together out of sight. It goes with this object or, if the
/// process is killed, when the next of its kind is made in the same place.
class StagingFolder {
public:
    /// Its name is `prefix` and eight hex digits. Makes `parent` too, for as long as that holds
    /// anything. Throws std::filesystem::filesystem_error.
    StagingFolder(const std::filesystem::path& parent, std::string_view prefix);
    StagingFolder(const StagingFolder&) = delete;
    StagingFolder& operator=(const StagingFolder&) = delete;
    ~StagingFolder();

    static bool is_one(const std::filesystem::path& path, std::string_view prefix);
    static void remove_abandoned(const std::filesystem::path& parent, std::string_view prefix);

    const std::filesystem::path& path() const { return path_; }

private:
    void remove();

    std::filesystem::path path_;
    /// The innermost folder above it that was there before.
    std::filesystem::path found_;
    /// Tells it from one that is abandoned.
    Descriptor lock_;
};

}  // namespace goanna
