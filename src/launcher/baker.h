#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace goanna::launcher {

/// Hears of a stage, and of how much of the whole is done, from 0 to 1.
using ProgressCall = std::function<void(const std::string& stage, float share)>;

/// Runs goanna-world with `arguments`, to its end. Throws Error or Cancelled.
void run_baker(std::vector<std::string> arguments, const std::filesystem::path& log,
               const ProgressCall& on_progress, const std::function<bool()>& cancelled);

}  // namespace goanna::launcher
