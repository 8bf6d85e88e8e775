#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace goanna::launcher {

/// Past it, the one that was joined longest ago is forgotten.
constexpr size_t kMaxFavourites = 200;

/// An account on a server. Its password is never kept.
struct Favourite {
    std::string name, address;

    friend bool operator==(const Favourite&, const Favourite&) = default;
};

// The file has `version = 1`, and `NAME@ADDRESS = ORDER` for each, where the latest has the
// highest number. All of these throw Error.

/// The latest first.
std::vector<Favourite> load_favourites(const std::filesystem::path& file);
/// Makes it the latest.
void add_favourite(const std::filesystem::path& file, const Favourite& favourite);
void remove_favourite(const std::filesystem::path& file, const Favourite& favourite);

}  // namespace goanna::launcher
