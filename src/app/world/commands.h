#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "bake/generate.h"
#include "bake/import/heightmap.h"
#include "bake/import/import.h"

namespace goanna::app {

/// goanna-world's command line.
struct WorldOptions {
    /// WORLD; for `info`, WORLD or FILE.
    std::string world;
    std::filesystem::path data_dir;
    std::vector<std::string> inputs;
    std::filesystem::path output;
    bake::Recipe recipe;
    bake::ImportOptions import;
    bake::OutputOptions writing;
    double flat_height_m = bake::kUsualWaterM + 1;
    /// Export only the ground that was imported.
    bool imported_only = false;
    bool force = false;
    bool progress = false;
    bool json = false;
};

/// The folder that WORLD means. Throws Error.
std::filesystem::path world_folder(const WorldOptions& options);

/// To standard error. Notes that differ only in their file are told once.
void print_notes(const bake::Notes& notes);

// Each prints its result, or throws Error.
void run_new(const WorldOptions& options);
void run_import(const WorldOptions& options);
void run_preview(const WorldOptions& options);
void run_export(const WorldOptions& options);
void run_convert(const WorldOptions& options);
void run_flat(const WorldOptions& options);
void run_info(const WorldOptions& options);
void run_scan(const WorldOptions& options);

}  // namespace goanna::app
