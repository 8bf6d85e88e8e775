#include "launcher/world_lock.h"

#include <fcntl.h>
#include <sys/file.h>

#include <thread>

#include "base/error.h"
#include "base/log.h"
#include "launcher/child_process.h"
#include "launcher/local_server.h"

namespace goanna::launcher {
namespace {

using namespace std::chrono_literals;

constexpr auto kPollInterval = 10ms;
/// A killed launcher holds its lock until the kernel has freed its memory.
constexpr auto kLauncherPatience = 500ms;
constexpr auto kServerPatience = kStopGrace + 5s;

Descriptor open_lock(const std::filesystem::path& path, int flags) {
    Descriptor lock(::open(path.c_str(), flags | O_CLOEXEC, 0666));
    if (!lock) throw Error("cannot open {}: {}", path.string(), system_reason());
    return lock;
}

bool try_lock(const Descriptor& lock, const std::filesystem::path& world) {
    if (::flock(lock.get(), LOCK_EX | LOCK_NB) == 0) return true;
    if (errno == EWOULDBLOCK) return false;
    throw Error("cannot lock {}: {}", world.string(), system_reason());
}

}  // namespace

bool wait_until(const std::function<bool()>& done, std::chrono::milliseconds patience,
                const CancelCheck& cancelled) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    for (;;) {
        if (cancelled && cancelled()) throw Cancelled();
        if (done()) return true;
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(kPollInterval);
    }
}

Descriptor lock_for_launcher(const std::filesystem::path& world, const CancelCheck& cancelled) {
    Descriptor lock = open_lock(world, O_RDONLY | O_DIRECTORY);
    if (!wait_until([&] { return try_lock(lock, world); }, kLauncherPatience, cancelled)) {
        throw Error("the world {} is open in another Goanna: close that one first", world.string());
    }
    return lock;
}

Descriptor lock_for_server(const std::filesystem::path& world, const CancelCheck& cancelled) {
    Descriptor lock = open_lock(world / "goanna.lock", O_RDWR | O_CREAT);
    if (try_lock(lock, world)) return lock;
    log::info("waiting for this world's last server to finish saving");
    if (!wait_until([&] { return try_lock(lock, world); }, kServerPatience, cancelled)) {
        throw Error("an earlier server still has the world {} open: stop it first", world.string());
    }
    return lock;
}

}  // namespace goanna::launcher
