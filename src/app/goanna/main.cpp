#include <atomic>
#include <csignal>

#include "app/goanna/commands.h"
#include "audio/device.h"
#include "base/log.h"

namespace {

std::atomic<bool> interrupted;

void note_interruption(int) {
    interrupted = true;
}

}  // namespace

int main(int count, char** arguments) {
    using namespace goanna;
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, note_interruption);
    audio::quieten_drivers();
    try {
        if (auto line = app::parse_command_line(count, arguments)) {
            app::run(std::move(*line), [] { return interrupted.load(); });
        }
        return 0;
    } catch (const app::UsageError& error) {
        fmt::print(stderr, "goanna: {}; see goanna --help\n", log::printable(error.what()));
        return app::kUsageStatus;
    } catch (const std::exception& error) {
        fmt::print(stderr, "goanna: {}\n", log::printable(error.what()));
        return app::kFailureStatus;
    }
}
