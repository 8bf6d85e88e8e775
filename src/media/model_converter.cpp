#include "media/model_converter.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "base/descriptor.h"
#include "base/error.h"
#include "media/model_codec.h"

namespace goanna::media {
namespace {

[[noreturn]] void fail(std::string_view action, int error = errno) {
    throw Error("cannot {}: {}", action, std::generic_category().message(error));
}

/// A file in memory, so that the parent never waits for the child to read.
Descriptor memory_file(std::string_view content) {
    Descriptor file(memfd_create("model", MFD_CLOEXEC));
    for (size_t done = 0; done < content.size();) {
        const ssize_t count = pwrite(file.get(), content.data() + done, content.size() - done,
                                     static_cast<off_t>(done));
        if (count < 0) fail("hand over a model");
        done += count;
    }
    return file;
}

/// Inherits no environment and no descriptors but these two, and ends with this object.
class Child {
public:
    Child(std::string program, std::string argument, int input, int output) {
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
        posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO);
        std::array<char*, 3> arguments{program.data(), argument.data(), nullptr};
        std::array<char*, 1> environment{};
        const int error = posix_spawn(&pid_, program.c_str(), &actions, nullptr, arguments.data(),
                                      environment.data());
        posix_spawn_file_actions_destroy(&actions);
        if (error != 0) fail("run " + program, error);
    }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() {
        kill(pid_, SIGKILL);
        while (waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) {
        }
    }

private:
    pid_t pid_ = 0;
};

std::string read_to_end(int descriptor, std::chrono::milliseconds time_limit) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point deadline = Clock::now() + time_limit;
    std::string output;
    std::array<char, 1 << 16> buffer{};
    while (output.size() <= kMaxModelBytes) {
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
        if (left.count() <= 0) throw Error("converting it took over {} ms", time_limit.count());
        pollfd waiting{.fd = descriptor, .events = POLLIN};
        if (poll(&waiting, 1, static_cast<int>(left.count())) <= 0) continue;
        const ssize_t count = read(descriptor, buffer.data(), buffer.size());
        if (count == 0) return output;
        if (count > 0) output.append(buffer.data(), count);
    }
    throw Error("it is past the limit of {} MB", kMaxModelBytes >> 20);
}

}  // namespace

std::filesystem::path model_converter() {
    std::error_code ignored;
    const auto bin = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
    const auto beside = bin / "goanna-model";
    if (std::filesystem::exists(beside, ignored)) return beside;
    return bin.parent_path() / "libexec/goanna/goanna-model";
}

std::string convert_model(std::string_view file, std::string_view format,
                          const std::filesystem::path& converter,
                          std::chrono::milliseconds time_limit) {
    const Descriptor input = memory_file(file);
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) fail("make a pipe");
    const Descriptor from_child(ends[0]);
    Descriptor to_parent(ends[1]);
    const Child child(converter.string(), std::string(format), input.get(), to_parent.get());
    to_parent = Descriptor();

    std::string output = read_to_end(from_child.get(), time_limit);
    if (output.empty()) throw Error("the converter crashed on it, or ran out of time");
    if (!output.starts_with(kModelFormat)) throw Error("{}", output.substr(0, 160));
    return output;
}

}  // namespace goanna::media
