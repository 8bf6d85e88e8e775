#include "base/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <memory>

#include "base/descriptor.h"
#include "base/error.h"

namespace goanna {
namespace {

/// Returns 0 or an errno value.
int write_and_close(int descriptor, std::string_view content, bool durable) {
    int failure = 0;
    while (!content.empty() && failure == 0) {
        const ssize_t written = ::write(descriptor, content.data(), content.size());
        if (written >= 0) {
            content.remove_prefix(written);
        } else if (errno != EINTR) {
            failure = errno;
        }
    }
    if (failure == 0 && durable && ::fsync(descriptor) != 0) failure = errno;
    if (::close(descriptor) != 0 && failure == 0) failure = errno;
    return failure;
}

/// A pipe or a device such as /dev/stdout must be written to, never replaced.
bool is_stream(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::is_other(path, ignored);
}

}  // namespace

std::string read_file(const std::filesystem::path& path, size_t limit) {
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

void write_file(const std::filesystem::path& path, std::string_view content, WriteOptions options) {
    static std::atomic<unsigned> serial;
    std::error_code ignored;  // open() reports the same cause
    if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path(), ignored);

    const bool direct = is_stream(path);
    const std::string target =
        direct ? path.string() : fmt::format("{}.{}-{}.tmp", path.string(), ::getpid(), serial++);
    const int descriptor = ::open(target.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC,
                                  options.secret ? 0600 : 0666);
    int failure =
        descriptor < 0 ? errno : write_and_close(descriptor, content, options.durable && !direct);
    if (!direct) {
        if (failure == 0 && std::rename(target.c_str(), path.c_str()) != 0) failure = errno;
        if (failure != 0) ::unlink(target.c_str());
    }
    if (failure != 0) throw Error("cannot write {}: {}", path.string(), system_reason(failure));
}

}  // namespace goanna
