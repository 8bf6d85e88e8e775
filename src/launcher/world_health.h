#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace goanna::launcher {

/// With less, the server would soon stop, and lose what it had not saved.
constexpr uintmax_t kLeastWorldRoom = 16 << 20;
/// For the server's configuration and its log, which is how it reports that it is ready.
constexpr uintmax_t kLeastLogRoom = 1 << 20;

/// A complaint, if the disk that holds `folder`, or will, has less than `bytes` free.
std::optional<std::string> lack_of_room(const std::filesystem::path& folder, uintmax_t bytes);

/// Luanti makes a database's tables only along with its file, so it never starts again if it was
/// stopped between the two. Removes each database that lacks a table and holds no row.
void remove_unfinished_databases(const std::filesystem::path& world);

}  // namespace goanna::launcher
