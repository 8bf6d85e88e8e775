#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/descriptor.h"

namespace goanna::launcher {

/// How long a program has between SIGTERM and SIGKILL: a server may have much to save.
constexpr std::chrono::seconds kStopGrace{60};

struct Command {
    /// An absolute path.
    std::filesystem::path program;
    std::vector<std::string> arguments;
    /// Added to this process's environment.
    std::map<std::string, std::string> environment;
    std::filesystem::path directory = "/";
    /// Emptied, then given the standard output and error.
    std::filesystem::path output;
    /// A descriptor to stay open for as long as the program runs, or -1.
    int lock = -1;
    std::chrono::milliseconds grace = kStopGrace;
};

/// A program that cannot outlive this process and does not hear the terminal's signals.
///
/// A small keeper process stands in between and stops the program when a pipe from here closes.
/// PR_SET_PDEATHSIG alone would not do: it fires again for each thread of a dying parent, and
/// repeated SIGTERMs make Luanti exit without saving.
class ChildProcess {
public:
    /// Throws Error if the program cannot be run.
    explicit ChildProcess(const Command& command);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess() { stop(); }

    /// Once it has ended: its exit code, or kSignalled plus the signal. Does not wait.
    std::optional<int> status();
    /// Sends one SIGTERM, then SIGKILL after the grace, and waits for the status.
    int stop();

    static constexpr int kSignalled = 128;

private:
    void reap(int options);

    pid_t keeper_ = -1;
    Descriptor lifeline_;
    std::optional<int> status_;
};

}  // namespace goanna::launcher
