#include "scan/scan.h"

#include <fmt/core.h>

#include "app/world/commands.h"
#include "app/world/progress_line.h"

namespace goanna::app {
namespace {

std::string counted(size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

bake::Notes notes_on(const scan::Report& report) {
    bake::Notes notes;
    if (!report.knew_nodes) {
        notes.emplace_back(
            "nodes were judged by their names; for the game's own word, start the server once "
            "with far terrain enabled, and scan again");
    }
    if (report.damaged_areas > 0) {
        notes.push_back(fmt::format("the database is damaged, so {} could not be read",
                                    counted(report.damaged_areas, "area")));
    }
    if (!report.example_of_damage.empty())
        notes.push_back("an example of the damage, " + report.example_of_damage);
    if (report.refused_areas > 0) {
        notes.push_back(fmt::format(
            "the cap left out {}; raise tdl_far_real_map_areas, start the server and scan again",
            counted(report.refused_areas, "area")));
    }
    return notes;
}

}  // namespace

void run_scan(const WorldOptions& options) {
    const std::filesystem::path world = world_folder(options);
    const scan::Report report = [&] {
        const ProgressLine line(options.progress);
        return scan::scan_world(world, {line.work().threads, line.work().progress});
    }();
    print_notes(notes_on(report));
    fmt::print("Scanned {}: {}, of which {} read, {} damaged and {} too deep or high to show\n",
               world.string(), counted(report.blocks, "block"), report.read_blocks,
               report.damaged_blocks, report.distant_blocks);
    fmt::print("Areas: {} updated, {} unchanged, {} removed\n", report.written_areas,
               report.unchanged_areas, report.removed_areas);
}

}  // namespace goanna::app
