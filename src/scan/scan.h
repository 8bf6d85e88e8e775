#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace goanna::scan {

struct Options {
    int threads = 1;
    /// Hears the stage and the share that is done, from one thread at a time. It may throw to stop
    /// the scan, which the next one resumes.
    std::function<void(std::string_view stage, float done)> progress = [](std::string_view, float) {
    };
};

/// An area is 128 x 128 nodes.
struct Report {
    /// In the map; those above or below the real map's heights; and those that were decoded.
    size_t blocks = 0, distant_blocks = 0, read_blocks = 0;
    size_t damaged_blocks = 0;
    size_t written_areas = 0, unchanged_areas = 0, removed_areas = 0;
    /// Those whose part of the database cannot be read, and those past the cap.
    size_t damaged_areas = 0, refused_areas = 0;
    /// Where some damage is, and what.
    std::string example_of_damage;
    /// Whether the game's nodes were known, and not judged by their names.
    bool knew_nodes = false;
};

/// Brings the world's real map up to date with its map.sqlite. Throws Error.
Report scan_world(const std::filesystem::path& world, const Options& options = {});

}  // namespace goanna::scan
