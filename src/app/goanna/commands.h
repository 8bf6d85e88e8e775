#pragma once

#include <functional>

#include "app/goanna/command_line.h"

namespace goanna::app {

/// Plays until the player quits, the files are written or `interrupted`. Throws Error.
void run(CommandLine line, const std::function<bool()>& interrupted);

}  // namespace goanna::app
