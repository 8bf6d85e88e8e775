#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace goanna {

/// Throws Error, naming the file, if it cannot be read or is larger than `limit` bytes.
std::string read_file(const std::filesystem::path& path, size_t limit);

struct WriteOptions {
    /// Reach the disk before the rename. A cache that checks what it reads can do without.
    bool durable = true;
    /// Readable by its owner alone.
    bool secret = false;
};

/// Writes beside `path` and renames, so that a reader sees the old content or the new. Makes the
/// folders that are missing. Throws Error.
void write_file(const std::filesystem::path& path, std::string_view content,
                WriteOptions options = {});

}  // namespace goanna
