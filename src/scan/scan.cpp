#include "scan/scan.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <mutex>
#include <thread>

#include "base/encoding.h"
#include "base/files.h"
#include "scan/column_walk.h"
#include "scan/map_file.h"
#include "scan/sheet.h"

namespace goanna::scan {
namespace {

namespace fs = std::filesystem;

/// Raise it when the same blocks would give other tiles.
constexpr uint64_t kRulesVersion = 1;
constexpr float kListedShare = 0.02F, kReadShare = 0.95F;
constexpr size_t kMarkBytes = 16;

uint64_t combined(uint64_t fingerprint, uint64_t value) {
    return (std::rotl(fingerprint, 23) ^ value) * 0x9e3779b97f4a7c15U + 1;
}

uint64_t combined(uint64_t fingerprint, int x, int y, int z, std::string_view bytes) {
    for (const int axis : {x, y, z}) fingerprint = combined(fingerprint, axis);
    return combined(fingerprint, std::hash<std::string_view>()(bytes));
}

struct Area {
    SheetKey key;
    int low = kHighestBlock, high = kLowestBlock;
    size_t blocks = 0;
};

/// Calls `work(next)` on each thread; `next()` gives the indices up to `count`, each once.
/// The first failure stops them all, and is thrown.
void share_out(size_t count, int threads,
               const std::function<void(const std::function<size_t()>&)>& work) {
    std::atomic<size_t> next = 0;
    std::exception_ptr failure;
    std::once_flag failed;
    const auto take_part = [&] {
        try {
            work([&] { return next++; });
        } catch (...) {
            next = count;
            std::call_once(failed, [&] { failure = std::current_exception(); });
        }
    };
    {
        std::vector<std::jthread> others;
        for (int i = 1; i < threads; ++i) others.emplace_back(take_part);
        take_part();
    }
    if (failure) std::rethrow_exception(failure);
}

class Scan {
public:
    Scan(const fs::path& world, const Options& options)
        : map_path_(find_map(world)),
          folder_(world / "tdl_far/real"),
          kinds_(NodeKinds::load(folder_ / "nodes")),
          options_(options) {}

    Report run() {
        report_.knew_nodes = kinds_.has_list();
        options_.progress("Listing blocks", 0);
        const std::vector<Area> areas = admitted(list_areas());
        for (const Area& area : areas) blocks_to_do_ += area.blocks;
        share_out(areas.size(), options_.threads, [&](const auto& next) {
            std::optional<MapFile> map;
            for (size_t i = next(); i < areas.size(); i = next()) scan_area(map, areas[i]);
        });
        options_.progress("Making coarse levels", kReadShare);
        for (int level = 0; level < kTopStoredLevel; level += kLevelsApart) coarsen(level);
        if (fs::exists(unfinished())) {
            write_file(folder_ / "scanned", hex_encode(random_bytes(kMarkBytes)));
            fs::remove(unfinished());
        }
        options_.progress("Done", 1);
        return report_;
    }

private:
    /// Exists while the server has not been told of all that was written.
    fs::path unfinished() const { return folder_ / "unfinished"; }

    void begin_change() {
        std::call_once(begun_, [&] { write_file(unfinished(), ""); });
    }

    void save(SheetKey key, const Sheet& sheet) {
        begin_change();
        write_file(key.path(folder_), sheet.encode(), {.durable = false});
    }

    void remove(SheetKey key) {
        begin_change();
        fs::remove(key.path(folder_));
    }

    std::map<SheetKey, Area> list_areas() {
        std::map<SheetKey, Area> areas;
        MapFile(map_path_).each_position([&](int x, int y, int z) {
            ++report_.blocks;
            if (y < kLowestBlock || y > kHighestBlock) {
                ++report_.distant_blocks;
                return;
            }
            const SheetKey key{0, x >> 3, z >> 3};
            Area& area = areas[key];
            area = {key, std::min(area.low, y), std::max(area.high, y), area.blocks + 1};
        });
        return areas;
    }

    /// Removes the sheets of land that is gone. Under the cap, those that are stored keep their
    /// place, and the rest goes to those nearest the origin.
    std::vector<Area> admitted(const std::map<SheetKey, Area>& found) {
        const std::vector<SheetKey> stored = stored_sheets(folder_, 0);
        for (const SheetKey key : stored) {
            if (found.contains(key)) continue;
            remove(key);
            ++report_.removed_areas;
        }
        std::vector<Area> areas;
        areas.reserve(found.size());
        for (const auto& [key, area] : found) areas.push_back(area);
        std::ranges::stable_sort(areas, {}, [&](const Area& area) {
            const int x = 2 * area.key.x + 1, z = 2 * area.key.z + 1;
            return std::pair(!std::ranges::binary_search(stored, area.key), x * x + z * z);
        });
        const size_t room = std::max(kinds_.max_areas(), stored.size() - report_.removed_areas);
        report_.refused_areas = areas.size() - std::min(room, areas.size());
        areas.resize(areas.size() - report_.refused_areas);
        return areas;
    }

    Sheet reduce_area(const std::vector<MapFile::Entry>& entries, Report& part) const {
        Sheet sheet;
        Stack stack;
        for (size_t i = 0; i < entries.size(); ++i) {
            const auto& [x, y, z, blob] = entries[i];
            try {
                DiskBlock block = decode_disk_block(blob, kinds_);
                if (block.is_generated) stack.emplace(y, std::move(block));
                ++part.read_blocks;
            } catch (const DecodeError& error) {
                ++part.damaged_blocks;
                part.example_of_damage =
                    fmt::format("at {},{},{}: {}", x * kEdge, y * kEdge, z * kEdge, error.what());
            }
            const bool goes_on =
                i + 1 < entries.size() && entries[i + 1].x == x && entries[i + 1].z == z;
            if (goes_on || stack.empty()) continue;
            sheet.set_tile((z & 7) * kSheetEdge + (x & 7), reduce_stack(stack));
            stack.clear();
        }
        return sheet;
    }

    void update_area(MapFile& map, const Area& area, Report& part) {
        const std::vector<MapFile::Entry> entries =
            map.read_area(area.key.x * kSheetEdge, area.key.z * kSheetEdge, area.low, area.high);
        uint64_t fingerprint = combined(kRulesVersion, kinds_.fingerprint());
        for (const auto& [x, y, z, blob] : entries)
            fingerprint = combined(fingerprint, x, y, z, blob);
        const Sheet stored = Sheet::load(area.key.path(folder_));
        if (stored.is_made_from(fingerprint)) {
            ++part.unchanged_areas;
            return;
        }
        Sheet sheet = reduce_area(entries, part);
        // An area with damage is read again each time, so that the damage is told each time.
        if (part.damaged_blocks == 0) sheet.set_source(fingerprint);
        // The engine leaves blank blocks wherever it has looked for land.
        if (std::ranges::all_of(sheet.tiles, &std::string::empty)) {
            if (!fs::exists(area.key.path(folder_))) return;
            remove(area.key);
            ++part.removed_areas;
        } else if (sheet.encode() == stored.encode()) {
            ++part.unchanged_areas;
        } else {
            save(area.key, sheet);
            ++part.written_areas;
        }
    }

    void scan_area(std::optional<MapFile>& map, const Area& area) {
        Report part;
        if (!map) map.emplace(map_path_);
        try {
            update_area(*map, area, part);
        } catch (const world::DamagedDatabase& error) {
            map.reset();
            part = {.damaged_areas = 1, .example_of_damage = error.what()};
        }
        const std::scoped_lock lock(mutex_);
        for (const auto count :
             {&Report::read_blocks, &Report::damaged_blocks, &Report::written_areas,
              &Report::unchanged_areas, &Report::damaged_areas, &Report::removed_areas}) {
            report_.*count += part.*count;
        }
        if (report_.example_of_damage.empty()) report_.example_of_damage = part.example_of_damage;
        blocks_done_ += area.blocks;
        const float done = static_cast<float>(blocks_done_) / static_cast<float>(blocks_to_do_);
        options_.progress("Reading blocks", std::lerp(kListedShare, kReadShare, done));
    }

    /// Each tile of the children is one cell of this sheet.
    void make_parent(SheetKey key, const std::vector<SheetKey>& children) {
        uint64_t fingerprint = kRulesVersion;
        for (const SheetKey child : children) {
            fingerprint = combined(fingerprint, child.x, 0, child.z,
                                   Sheet::load(child.path(folder_)).encode());
        }
        if (Sheet::load(key.path(folder_)).is_made_from(fingerprint)) return;
        std::map<int, RealTile> tiles;
        for (const SheetKey child : children) {
            const Sheet finer = Sheet::load(child.path(folder_));
            for (int slot = 0; slot < kSheetTiles; ++slot) {
                const std::optional<RealTile> tile = finer.tile(slot);
                if (!tile || tile->palette.empty()) continue;
                const int x = child.x * kSheetEdge + slot % kSheetEdge;
                const int z = child.z * kSheetEdge + slot / kSheetEdge;
                tiles[(z >> 4 & 7) * kSheetEdge + (x >> 4 & 7)].set_cell(
                    (z & 15) * kTileEdge + (x & 15), *tile, child.level);
            }
        }
        Sheet sheet;
        for (const auto& [slot, tile] : tiles) sheet.set_tile(slot, tile);
        sheet.set_source(fingerprint);
        save(key, sheet);
    }

    void coarsen(int level) {
        std::map<SheetKey, std::vector<SheetKey>> children;
        for (const SheetKey key : stored_sheets(folder_, level))
            children[key.parent()].push_back(key);
        for (const SheetKey key : stored_sheets(folder_, level + kLevelsApart)) {
            if (!children.contains(key)) remove(key);
        }
        share_out(children.size(), options_.threads, [&](const auto& next) {
            for (size_t i = next(); i < children.size(); i = next()) {
                const auto& [key, own] = *std::next(children.begin(), static_cast<ptrdiff_t>(i));
                make_parent(key, own);
            }
        });
    }

    const fs::path map_path_, folder_;
    const NodeKinds kinds_;
    const Options& options_;
    std::once_flag begun_;

    std::mutex mutex_;
    Report report_;
    size_t blocks_to_do_ = 0, blocks_done_ = 0;
};

}  // namespace

Report scan_world(const fs::path& world, const Options& options) {
    try {
        return Scan(world, options).run();
    } catch (const world::DamagedDatabase& error) {
        throw Error("{}; restore a backup, or repair a copy with sqlite3's .recover", error.what());
    }
}

}  // namespace goanna::scan
