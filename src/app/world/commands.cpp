#include "app/world/commands.h"

#include <csignal>
#include <map>
#include <utility>

#include "app/world/progress_line.h"
#include "bake/preview.h"
#include "base/error.h"
#include "base/files.h"
#include "launcher/data_dirs.h"

namespace goanna::app {
namespace {

namespace fs = std::filesystem;

/// Puts off a request to stop, so that it leaves no half-written folder.
class Uninterrupted {
public:
    Uninterrupted() {
        sigset_t stops;
        sigemptyset(&stops);
        for (const int stop : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&stops, stop);
        pthread_sigmask(SIG_BLOCK, &stops, &before_);
    }
    Uninterrupted(const Uninterrupted&) = delete;
    Uninterrupted& operator=(const Uninterrupted&) = delete;
    ~Uninterrupted() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

private:
    sigset_t before_{};
};

/// Makes a bake with `make(work, notes)` and writes it to the world.
template <typename Make>
void bake_world(const WorldOptions& options, Make make) {
    const fs::path world = world_folder(options);
    bake::check_destination(world, options.force);
    bake::Notes notes;
    const bake::Bake baked = [&] {
        constexpr float kMakingShare = 0.96f;
        const ProgressLine line(options.progress);
        bake::Bake made = make(line.work().part(0, kMakingShare), notes);
        line.work().progress("Writing", kMakingShare);
        const Uninterrupted guard;
        bake::write_bake(made, world, options.force);
        line.work().progress("Done", 1);
        return made;
    }();
    print_notes(notes);
    const auto& heights = baked.planes[bake::kElevation].cells;
    const bake::Datum datum = baked.manifest.datum();
    fmt::print("Baked {}: {} nodes across, up to {:.0f} m, spawn at {:.0f} m\n", world.string(),
               baked.manifest.side() * bake::kNodesPerPixel,
               datum.real_m(*std::max_element(heights.begin(), heights.end())),
               datum.real_m(baked.elevation_m(0, 0)));
}

/// Writes the heightmap from `make(format, notes)` to the output file.
template <typename Make>
void write_output(const WorldOptions& options, Make make) {
    bake::Notes notes;
    bake::Heightmap map = make(bake::output_format(options.output), notes);
    if (const auto& level = options.import.read.sea_level_m) map.water_m = level;
    const Uninterrupted guard;
    const std::string written =
        bake::write_heightmap(std::move(map), options.output, options.writing, notes);
    print_notes(notes);
    fmt::print("Wrote {}: {}\n", options.output.string(), written);
}

/// The pixels whose centres lie in a box of nodes, its north and east edges aside.
bake::Window pixels_in(const std::array<double, 4>& box, const bake::Bake& baked) {
    const auto line = [&](int spawn, double node) {
        return static_cast<int>(std::clamp<double>(std::ceil(spawn + node / bake::kNodesPerPixel),
                                                   0, baked.manifest.side()));
    };
    const auto [x, z] = baked.spawn();
    const bake::Window window{{line(x, box[0]), line(z, box[1])},
                              {line(x, box[2]) - 1, line(z, box[3]) - 1}};
    if (window.empty()) throw Error("--crop leaves nothing of the world; give it in nodes");
    return window;
}

}  // namespace

fs::path world_folder(const WorldOptions& options) {
    std::error_code ignored;
    if (fs::is_regular_file(options.world, ignored)) {
        throw Error("{} is a file; name a world folder", options.world);
    }
    // A path needs no home folder to resolve it.
    if (options.world.find('/') != std::string::npos)
        return launcher::resolve_world({}, options.world);
    return launcher::resolve_world(launcher::DataDirs::locate(options.data_dir), options.world);
}

void print_notes(const bake::Notes& notes) {
    constexpr size_t kEndingBytes = 36;
    const auto ending = [&](const std::string& note) {
        return note.substr(note.size() - std::min(note.size(), kEndingBytes));
    };
    std::map<std::string, int> alike;
    for (const std::string& note : notes) ++alike[ending(note)];
    for (const std::string& note : notes) {
        const int count = std::exchange(alike[ending(note)], 0);
        if (count == 0) continue;
        fmt::print(stderr, "Note: {}{}\n", note,
                   count > 1 ? fmt::format("; likewise {} more", count - 1) : "");
    }
}

void run_new(const WorldOptions& options) {
    bake_world(options, [&](const bake::Work& work, bake::Notes&) {
        return bake::generate(options.recipe, work);
    });
}

void run_import(const WorldOptions& options) {
    bake_world(options, [&](const bake::Work& work, bake::Notes& notes) {
        constexpr float kReadingShare = 0.15f;
        return bake::bake_survey(
            bake::read_survey(options.inputs, options.import, notes, work.part(0, kReadingShare)),
            work.part(kReadingShare, 1));
    });
}

void run_preview(const WorldOptions& options) {
    write_file(options.output, bake::preview_png(bake::read_bake(world_folder(options))));
}

void run_export(const WorldOptions& options) {
    write_output(options, [&](bake::OutputFormat format, bake::Notes&) {
        const bake::Bake baked = bake::read_bake(world_folder(options));
        if (const auto& box = options.import.read.crop) {
            return bake::heightmap_of(baked, pixels_in(*box, baked));
        }
        // RAW could not hold the ocean around an import.
        const bool part = options.imported_only || format == bake::OutputFormat::kRaw;
        return bake::heightmap_of(baked,
                                  part ? baked.manifest.datum().area : baked.manifest.whole());
    });
}

void run_convert(const WorldOptions& options) {
    write_output(options, [&](bake::OutputFormat, bake::Notes& notes) {
        return bake::read_heightmap(options.inputs.front(), options.import.read, notes);
    });
}

void run_flat(const WorldOptions& options) {
    write_output(options, [&](bake::OutputFormat, bake::Notes&) {
        const auto [x, z] =
            options.writing.size.value_or(bake::Pixel{bake::kRegionSide, bake::kRegionSide});
        return bake::Heightmap{bake::Field(x, z, static_cast<float>(options.flat_height_m))};
    });
}

}  // namespace goanna::app
