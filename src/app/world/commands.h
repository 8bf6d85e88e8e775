#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "bake/generate.h"

namespace goanna::app {

/// goanna-world's command line.
struct WorldOptions {
    /// WORLD; for `info`, WORLD or FILE.
    std::string world;
    std::filesystem::path data_dir;
    std::vector<std::filesystem::path> inputs;
    std::filesystem::path output;
    bake::Recipe recipe;
    bool force = false;
    bool progress = false;
    bool json = false;
};

// Each prints its result, or throws Error.
void run_new(const WorldOptions& options);
void run_import(const WorldOptions& options);
void run_info(const WorldOptions& options);
void run_preview(const WorldOptions& options);

}  // namespace goanna::app
