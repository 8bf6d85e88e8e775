#include "launcher/baker.h"

#include <fstream>

#include "base/error.h"
#include "base/text.h"
#include "launcher/child_process.h"
#include "launcher/data_dirs.h"
#include "launcher/server_log.h"
#include "launcher/world_lock.h"

namespace goanna::launcher {
namespace {

constexpr std::chrono::minutes kBakePatience{30};
constexpr std::string_view kErrorMark = "goanna-world: ";

}  // namespace

void run_baker(std::vector<std::string> arguments, const std::filesystem::path& log,
               const ProgressCall& on_progress, const std::function<bool()>& cancelled) {
    arguments.emplace_back("--progress");
    ChildProcess baker({.program = executable_dir() / "goanna-world",
                        .arguments = std::move(arguments),
                        .output = log});
    std::ifstream output(log);
    const auto ended = [&] {
        output.clear();
        for (std::string line; on_progress && std::getline(output, line);) {
            const auto parts = split(line, '%', 2);
            const auto percent = parse_number<int>(parts[0]);
            if (percent && parts.size() == 2)
                on_progress(std::string(trim(parts[1])), *percent / 100.F);
        }
        return baker.status().has_value();
    };
    wait_until(ended, kBakePatience, cancelled);
    if (const int status = baker.stop(); status != 0) {
        std::string reason = exit_reason(status, log);
        if (reason.starts_with(kErrorMark)) reason.erase(0, kErrorMark.size());
        throw Error("cannot bake a landscape: {} (the log is {})", reason, log.string());
    }
}

}  // namespace goanna::launcher
