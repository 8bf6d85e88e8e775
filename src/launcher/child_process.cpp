#include "launcher/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <array>
#include <csignal>

#include "base/error.h"

namespace goanna::launcher {
namespace {

using Clock = std::chrono::steady_clock;

/// The descriptor numbers in the keeper and the program.
enum Slot { kInput, kOutput, kErrors, kLock, kLifeline, kReport, kSlotCount };

constexpr int kCannotRun = 127;
constexpr int kWatchMs = 50;
constexpr int kStoppingMs = 5;

/// All that is needed after the fork, where nothing may allocate.
struct Plan {
    std::vector<char*> argv, envp;
    const char* directory;
    std::array<int, kSlotCount> descriptors;
    Clock::duration grace;
};

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
    std::vector<char*> pointers(strings.size() + 1);
    for (size_t i = 0; i < strings.size(); ++i) pointers[i] = strings[i].data();
    return pointers;
}

std::vector<std::string> environment_with(const std::map<std::string, std::string>& changes) {
    std::vector<std::string> variables;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string variable = *entry;
        if (!changes.contains(variable.substr(0, variable.find('='))))
            variables.push_back(variable);
    }
    for (const auto& [name, value] : changes)
        variables.push_back(fmt::format("{}={}", name, value));
    return variables;
}

struct Pipe {
    Pipe() {
        int ends[2];
        if (::pipe2(ends, O_CLOEXEC) != 0) throw Error("cannot make a pipe: {}", system_reason());
        read = Descriptor(ends[0]);
        write = Descriptor(ends[1]);
    }
    Descriptor read, write;
};

int status_code(int wait_status) {
    return WIFSIGNALED(wait_status) ? ChildProcess::kSignalled + WTERMSIG(wait_status)
                                    : WEXITSTATUS(wait_status);
}

[[noreturn]] void report_errno(int report) {
    const int code = errno;
    [[maybe_unused]] const ssize_t written = ::write(report, &code, sizeof code);
    ::_exit(kCannotRun);
}

/// Puts each descriptor in its slot and closes every other.
void arrange_descriptors(std::array<int, kSlotCount> descriptors) {
    const int report = descriptors[kReport];
    for (int& descriptor : descriptors) {
        descriptor = ::fcntl(descriptor, F_DUPFD, static_cast<int>(kSlotCount));
        if (descriptor < 0) report_errno(report);
    }
    for (int slot = 0; slot < kSlotCount; ++slot) {
        ::dup3(descriptors[slot], slot, slot >= kLifeline ? O_CLOEXEC : 0);
    }
    ::closefrom(kSlotCount);
}

[[noreturn]] void run_program(const Plan& plan, pid_t keeper) {
    ::setpgid(0, 0);
    ::prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (::getppid() != keeper) ::_exit(kCannotRun);
    sigset_t none;
    ::sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
    if (::chdir(plan.directory) == 0) ::execve(plan.argv[0], plan.argv.data(), plan.envp.data());
    report_errno(kReport);
}

/// Collects the processes that have ended. Returns whether any are left.
bool collect(pid_t program, std::optional<int>& status) {
    for (;;) {
        int wait_status = 0;
        const pid_t ended = ::waitpid(-1, &wait_status, WNOHANG);
        if (ended <= 0) return ended == 0;
        if (ended == program) status = status_code(wait_status);
    }
}

int watch(pid_t program, Clock::duration grace) {
    std::optional<int> status;
    pollfd lifeline{.fd = kLifeline, .events = POLLIN};
    bool running = true;
    while (running && !status && ::poll(&lifeline, 1, kWatchMs) <= 0) {
        running = collect(program, status);
    }
    // The whole group, because the program may be a script around the real one.
    if (running) ::kill(-program, SIGTERM);
    const Clock::time_point deadline = Clock::now() + grace;
    while (collect(program, status)) {
        if (Clock::now() > deadline) {
            ::kill(-program, SIGKILL);
            if (status) break;
        }
        ::poll(nullptr, 0, kStoppingMs);
    }
    return status.value_or(kCannotRun);
}

/// Runs with every signal blocked.
[[noreturn]] void run_keeper(const Plan& plan) {
    ::setsid();
    ::prctl(PR_SET_NAME, "goanna-keeper");
    ::prctl(PR_SET_CHILD_SUBREAPER, 1);
    for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
    arrange_descriptors(plan.descriptors);
    const pid_t keeper = ::getpid();
    const pid_t program = ::_Fork();
    if (program < 0) report_errno(kReport);
    if (program == 0) run_program(plan, keeper);
    ::setpgid(program, program);
    ::close(kReport);
    ::_exit(watch(program, plan.grace));
}

pid_t fork_keeper(const Plan& plan) {
    sigset_t all, before;
    ::sigfillset(&all);
    ::pthread_sigmask(SIG_SETMASK, &all, &before);
    const pid_t keeper = ::_Fork();
    if (keeper == 0) run_keeper(plan);
    const int code = errno;
    ::pthread_sigmask(SIG_SETMASK, &before, nullptr);
    if (keeper < 0) throw Error("cannot run {}: {}", plan.argv[0], system_reason(code));
    return keeper;
}

}  // namespace

ChildProcess::ChildProcess(const Command& command) {
    const Descriptor nothing(::open("/dev/null", O_RDONLY | O_CLOEXEC));
    const Descriptor output(
        ::open(command.output.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0600));
    if (!output) throw Error("cannot write {}: {}", command.output.string(), system_reason());
    std::vector<std::string> arguments = command.arguments;
    arguments.insert(arguments.begin(), command.program.string());
    std::vector<std::string> variables = environment_with(command.environment);
    Pipe lifeline, report;

    keeper_ = fork_keeper({.argv = pointers_to(arguments),
                           .envp = pointers_to(variables),
                           .directory = command.directory.c_str(),
                           .descriptors = {nothing.get(), output.get(), output.get(),
                                           command.lock >= 0 ? command.lock : nothing.get(),
                                           lifeline.read.get(), report.write.get()},
                           .grace = command.grace});
    lifeline_ = std::move(lifeline.write);
    report.write = Descriptor();

    int code = 0;
    if (TEMP_FAILURE_RETRY(::read(report.read.get(), &code, sizeof code)) > 0) {
        stop();
        throw Error("cannot run {}: {}", command.program.string(), system_reason(code));
    }
}

std::optional<int> ChildProcess::status() {
    reap(WNOHANG);
    return status_;
}

int ChildProcess::stop() {
    lifeline_ = Descriptor();
    reap(0);
    return status_.value_or(kCannotRun);
}

void ChildProcess::reap(int options) {
    if (status_) return;
    int wait_status = 0;
    if (TEMP_FAILURE_RETRY(::waitpid(keeper_, &wait_status, options)) != 0) {
        status_ = status_code(wait_status);
    }
}

}  // namespace goanna::launcher
