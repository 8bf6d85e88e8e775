#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "base/conf_file.h"

namespace goanna::launcher {

/// Nodes, for a server whose operator has named no distance.
constexpr int kUsualGrant = 8192;

/// Hears a sentence for the operator: of a change that has been made, or a note.
using Tell = std::function<void(const std::string&)>;

/// An operator's minetest.conf, and the settings in it that grant far terrain.
class FarConfig {
public:
    /// Throws Error for a file that cannot be read, or could not be written. It may be missing.
    explicit FarConfig(const std::filesystem::path& path);

    /// Without a distance, one that is set stays. The first change leaves a backup.
    void grant(std::optional<int> distance, const Tell& changed, const Tell& note);
    /// Gives those settings the values that the backup has. Other edits since then stay.
    void revert(const Tell& changed);

private:
    void save(const std::string& text) const;

    std::filesystem::path path_, backup_;
    std::string text_;
    ConfFile file_;
};

}  // namespace goanna::launcher
