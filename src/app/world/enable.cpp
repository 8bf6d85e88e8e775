#include "app/world/enable.h"

#include <fmt/core.h>

#include "launcher/data_dirs.h"
#include "launcher/enable.h"

namespace goanna::app {

void run_enable(const WorldOptions& options, const EnableCommand& command) {
    bool has_changed = false;
    const auto act = command.undo ? launcher::undo_far_terrain : launcher::enable_far_terrain;
    act({.world = world_folder(options),
         .config = command.config,
         .resources = launcher::resource_dir(),
         .distance = command.distance,
         .changed =
             [&](const std::string& line) {
                 fmt::print("{}\n", line);
                 has_changed = true;
             },
         .note = [](const std::string& line) { print_notes({line}); }});
    fmt::print("{}\n",
               has_changed ? "Restart the server for this to take effect." : "Nothing to change.");
}

}  // namespace goanna::app
