#pragma once

#include <chrono>
#include <filesystem>
#include <functional>

#include "base/descriptor.h"

namespace goanna::launcher {

using CancelCheck = std::function<bool()>;

/// Polls `done` for up to `patience` and returns its last answer. Throws Cancelled.
bool wait_until(const std::function<bool()>& done, std::chrono::milliseconds patience,
                const CancelCheck& cancelled);

// A world has two locks, so that a launcher that is playing can be told from a server that is
// still saving after its launcher died. Each lasts as long as its descriptor is open anywhere.

/// Throws Error if another launcher has the world.
Descriptor lock_for_launcher(const std::filesystem::path& world, const CancelCheck& cancelled);

/// Waits for an earlier server to end. Throws Error if it never does.
Descriptor lock_for_server(const std::filesystem::path& world, const CancelCheck& cancelled);

}  // namespace goanna::launcher
