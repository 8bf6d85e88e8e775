#pragma once

#include <filesystem>
#include <string>

namespace goanna::launcher {

constexpr size_t kMaxPlayerFileBytes = 64 << 20;

/// Luanti calls its lone player `singleplayer`, a name that servers refuse. Gives `name` a copy of
/// that character, wholly or not at all, unless `name` has one already. The original stays.
/// Returns whether it made one. Throws Error.
bool carry_over_character(const std::filesystem::path& world, const std::string& name);

}  // namespace goanna::launcher
