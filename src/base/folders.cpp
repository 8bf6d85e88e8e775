#include "base/folders.h"

#include <fcntl.h>
#include <sys/file.h>

#include "base/encoding.h"

namespace goanna {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMarkBytes = 4;

Descriptor open_folder(const fs::path& folder) {
    return Descriptor(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
}

}  // namespace

void sync_folder(const fs::path& folder) {
    if (const Descriptor opened = open_folder(folder.empty() ? "." : folder)) ::fsync(opened.get());
}

StagingFolder::StagingFolder(const fs::path& parent, std::string_view prefix)
    : path_(fs::absolute(parent) / (std::string(prefix) + hex_encode(random_bytes(kMarkBytes)))),
      found_(path_.parent_path()) {
    while (!fs::exists(fs::symlink_status(found_))) found_ = found_.parent_path();
    remove_abandoned(parent, prefix);
    try {
        // Until it is locked, another process may take it for abandoned.
        do {
            fs::create_directories(path_);
            lock_ = open_folder(path_);
            ::flock(lock_.get(), LOCK_EX);
        } while (!fs::exists(path_));
    } catch (const fs::filesystem_error&) {
        remove();
        throw;
    }
}

StagingFolder::~StagingFolder() {
    remove();
}

bool StagingFolder::is_one(const fs::path& path, std::string_view prefix) {
    const std::string name = path.filename();
    return name.size() == prefix.size() + 2 * kMarkBytes && name.starts_with(prefix) &&
           name.find_first_not_of("0123456789abcdef", prefix.size()) == std::string::npos;
}

void StagingFolder::remove_abandoned(const fs::path& parent, std::string_view prefix) {
    std::error_code ignored;
    for (const fs::path& path : fs::directory_iterator(parent, ignored)) {
        if (!is_one(path, prefix)) continue;
        const Descriptor lock = open_folder(path);
        if (lock && ::flock(lock.get(), LOCK_EX | LOCK_NB) == 0) fs::remove_all(path, ignored);
    }
}

void StagingFolder::remove() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
    for (fs::path made = path_.parent_path(); made != found_; made = made.parent_path())
        fs::remove(made, ignored);
}

}  // namespace goanna
