#pragma once

#include <optional>

#include "app/world/commands.h"

namespace goanna::app {

struct EnableCommand {
    std::filesystem::path config;
    std::optional<int> distance;
    bool undo = false;
};

/// Prints what it changed, or throws Error.
void run_enable(const WorldOptions& options, const EnableCommand& command);

}  // namespace goanna::app
