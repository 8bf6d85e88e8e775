#include "base/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <optional>

#include "base/descriptor.h"
#include "base/error.h"
#include "base/folders.h"

namespace goanna {
namespace {

namespace fs = std::filesystem;

/// Each of the functions that write returns 0 or an errno value.
int write_all(int descriptor, std::string_view content, bool durable) {
    while (!content.empty()) {
        const ssize_t written = ::write(descriptor, content.data(), content.size());
        if (written < 0 && errno != EINTR) return errno;
        if (written > 0) content.remove_prefix(written);
    }
    return durable && ::fsync(descriptor) != 0 ? errno : 0;
}

mode_t mode_for(WriteOptions options) {
    return options.secret ? 0600 : 0666;
}

int write_in_place(const fs::path& path, std::string_view content, WriteOptions options) {
    const int descriptor =
        ::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, mode_for(options));
    if (descriptor < 0) return errno;
    const int failure = write_all(descriptor, content, options.durable);
    return ::close(descriptor) != 0 && failure == 0 ? errno : failure;
}

/// The file gets a name only once it is whole, so a kill leaves no part of it. Returns nothing
/// where the file system cannot do that, or if another writer gets in the way.
std::optional<int> write_unnamed(const fs::path& path, std::string_view content,
                                 WriteOptions options) {
    const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
    const Descriptor file(
        ::open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode_for(options)));
    if (!file) return std::nullopt;
    if (const int failure = write_all(file.get(), content, options.durable)) return failure;

    const std::string handle = fmt::format("/proc/self/fd/{}", file.get());
    const auto name_it = [&](const fs::path& name) {
        return ::linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
    };
    if (name_it(path)) return 0;
    // A link cannot replace. The name between is always the same, so that none is left for long.
    const fs::path between = path.string() + ".goanna-new";
    ::unlink(between.c_str());
    if (!name_it(between)) return std::nullopt;
    if (std::rename(between.c_str(), path.c_str()) == 0) return 0;
    ::unlink(between.c_str());
    return std::nullopt;
}

int write_beside(const fs::path& path, std::string_view content, WriteOptions options) {
    static std::atomic<unsigned> serial;
    const std::string draft = fmt::format("{}.{}-{}.tmp", path.string(), ::getpid(), serial++);
    int failure = write_in_place(draft, content, options);
    if (failure == 0 && std::rename(draft.c_str(), path.c_str()) != 0) failure = errno;
    if (failure != 0) ::unlink(draft.c_str());
    return failure;
}

int replace(const fs::path& path, std::string_view content, WriteOptions options) {
    std::error_code error;
    if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
    if (error) return error.value();
    const std::optional<int> outcome = write_unnamed(path, content, options);
    const int failure = outcome ? *outcome : write_beside(path, content, options);
    if (failure == 0 && options.durable) sync_folder(path.parent_path());
    return failure;
}

/// A pipe or a device such as /dev/stdout must be written to, never replaced.
bool is_stream(const fs::path& path) {
    std::error_code ignored;
    return fs::is_other(path, ignored);
}

}  // namespace

std::string read_file(const fs::path& path, size_t limit) {
    const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "rbe"), std::fclose);
    if (!file) throw Error("cannot read {}: {}", path.string(), system_reason());
    std::string content;
    char buffer[1 << 16];
    while (const size_t count = std::fread(buffer, 1, sizeof buffer, file.get())) {
        content.append(buffer, count);
        if (content.size() > limit) {
            throw Error("{} is larger than the limit of {} bytes", path.string(), limit);
        }
    }
    if (std::ferror(file.get())) throw Error("cannot read {}: {}", path.string(), system_reason());
    return content;
}

void write_file(const fs::path& path, std::string_view content, WriteOptions options) {
    const int failure = is_stream(path) ? write_in_place(path, content, {.durable = false})
                                        : replace(path, content, options);
    if (failure != 0) throw Error("cannot write {}: {}", path.string(), system_reason(failure));
}

}  // namespace goanna
