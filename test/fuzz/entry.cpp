// What libFuzzer calls. It leaves arguments with two dashes to us:
//   --prepare=FOLDER  write each target's seeds and dictionary there, print its name, and exit
//   --target=NAME     which one to run
//   --seconds=N       stop after this much CPU time
// libFuzzer's own limits go by the wall clock, which on a busy machine says little.

#include <sys/time.h>

#include <csignal>
#include <ctime>

#include "base/files.h"
#include "base/text.h"
#include "fuzz/target.h"

namespace goanna::fuzz {

Targets all_targets() {
    Targets all;
    for (const auto group :
         {far_targets, file_targets, media_targets, net_targets, ui_targets, world_targets}) {
        for (Target& target : group()) all.push_back(std::move(target));
    }
    return all;
}

namespace {

constexpr int kMaxCpuSecondsPerInput = 5;

void (*chosen)(std::string_view) = nullptr;
std::optional<int> budget_seconds;

void prepare(const Target& target, const std::filesystem::path& folder) {
    for (size_t i = 0; i < target.seeds.size(); ++i)
        write_file(folder / "corpus" / fmt::format("seed-{}", i), target.seeds[i], {false});
    std::string dictionary = "\"\\xff\\xff\"\n";  // libFuzzer refuses an empty one
    for (const std::string_view word : split(target.words, ' ')) {
        std::string escaped;
        for (const uint8_t byte : word) escaped += fmt::format("\\x{:02x}", byte);
        if (!word.empty()) dictionary += '"' + escaped + "\"\n";
    }
    write_file(folder / "dictionary", dictionary, {false});
    fmt::print("{}\n", target.name);
}

void limit_cpu(int seconds) {
    const itimerval timer{.it_value = {.tv_sec = seconds}};
    setitimer(ITIMER_PROF, &timer, nullptr);
}

[[noreturn]] void input_is_too_slow(int /*signal*/) {
    std::abort();
}

}  // namespace

/// Fontconfig keeps its configuration by offsets, which the leak checker cannot follow.
extern "C" const char* __lsan_default_suppressions() {
    return "leak:libfontconfig";
}

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    std::map<std::string_view, std::string_view> options;
    for (const char* argument : std::span(*arguments, *count)) {
        const auto halves = split(argument, '=', 2);
        options[halves.front()] = halves.back();
    }
    const std::filesystem::path folder = options["--prepare"];
    for (const Target& target : all_targets()) {
        if (!folder.empty()) prepare(target, folder / target.name);
        if (target.name == options["--target"]) chosen = target.run;
    }
    if (!folder.empty()) std::exit(0);
    if (!chosen) {
        fmt::print(stderr, "goanna_fuzz: --target=NAME must name a target; see tools/fuzz\n");
        std::exit(2);
    }
    budget_seconds = parse_number<int>(options["--seconds"]);
    std::signal(SIGPROF, input_is_too_slow);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    limit_cpu(kMaxCpuSecondsPerInput);
    try {
        chosen({reinterpret_cast<const char*>(data), size});
    } catch (const DecodeError&) {
        // A refusal is a right answer.
    }
    limit_cpu(0);
    // libFuzzer takes this signal as a request to finish.
    if (budget_seconds && std::clock() / CLOCKS_PER_SEC >= *budget_seconds) std::raise(SIGUSR1);
    return 0;
}

}  // namespace goanna::fuzz
