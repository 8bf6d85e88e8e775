#include "world/block_store.h"

#include <algorithm>
#include <chrono>
#include <list>

#include "base/bytes.h"
#include "base/encoding.h"
#include "base/log.h"
#include "world/name_order.h"

namespace goanna::world {
namespace {

namespace fs = std::filesystem;

constexpr int kSchemaVersion = 1;
// The digest comes first, so that reading it need not touch the block's overflow pages.
constexpr const char* kSchema =
    "CREATE TABLE blocks (key INTEGER PRIMARY KEY, recipe INTEGER, prepared BLOB, block BLOB);"
    "CREATE TABLE regions (key INTEGER PRIMARY KEY, used INTEGER)";
constexpr std::string_view kExtension = ".blocks";
/// Eviction goes this far below the budget, so that it is rare.
constexpr double kShareAfterEviction = 0.9;

// A block's key is its region's key and then its place inside, so that a region is one range.
constexpr int kPlaceBits = 12;

int64_t region_key(Vec3i region) {
    const auto field = [](int value) { return int64_t{static_cast<uint16_t>(value)}; };
    return field(region.x) << 32 | field(region.z) << 16 | field(region.y);
}

Vec3i region_at(int64_t key) {
    return {static_cast<int16_t>(key >> 32), static_cast<int16_t>(key),
            static_cast<int16_t>(key >> 16)};
}

int64_t first_block_key(int64_t region) {
    return region << kPlaceBits;
}

int64_t block_key(Vec3i block) {
    const int place = (block.z & 15) << 8 | (block.x & 15) << 4 | (block.y & 15);
    return first_block_key(region_key(store_region_of(block))) | place;
}

Vec3i block_at(int64_t key) {
    const int place = key & ((1 << kPlaceBits) - 1);
    return region_at(key >> kPlaceBits) * kStoreRegionBlocks +
           Vec3i{place >> 4 & 15, place & 15, place >> 8};
}

int64_t time_of_day() {
    return std::chrono::system_clock::now().time_since_epoch() / std::chrono::microseconds(1);
}

bool is_set_aside(const fs::path& file) {
    return file.extension() == Database::kDamagedSuffix && file.stem().extension() == kExtension;
}

/// Stores, and stores that were set aside.
std::vector<fs::path> files_in(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code error;
    for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
        const fs::path& file = at->path();
        if (file.extension() == kExtension || is_set_aside(file)) files.push_back(file);
    }
    return files;
}

uint64_t bytes_in(const fs::path& folder) {
    uint64_t total = 0;
    for (const fs::path& file : files_in(folder)) {
        std::error_code error;
        const uint64_t size = fs::file_size(file, error);
        if (!error) total += size;
    }
    return total;
}

/// When the least recently used region was used, and its key.
using Use = std::pair<int64_t, int64_t>;

std::optional<Use> oldest_use(Database& database) {
    Statement oldest = database.prepare("SELECT used, key FROM regions ORDER BY used LIMIT 1");
    if (!oldest.next()) return std::nullopt;
    return Use{oldest.integer(0), oldest.integer(1)};
}

/// Evicts about `excess` bytes, oldest region first, but none used after `until`.
void evict(Database& database, int64_t until, int64_t excess) {
    database.transact([&] {
        Statement blocks = database.prepare(
            "DELETE FROM blocks WHERE key >= ? AND key < ? "
            "RETURNING length(block) + length(prepared)");
        Statement regions = database.prepare("DELETE FROM regions WHERE key = ?");
        for (auto use = oldest_use(database); use && use->first <= until && excess > 0;
             use = oldest_use(database)) {
            const int64_t key = use->second & ((int64_t{1} << 48) - 1);
            blocks.with(first_block_key(key), first_block_key(key + 1));
            while (blocks.next()) excess -= blocks.integer(0);
            regions.with(use->second).run();
        }
    });
}

struct Neighbour {
    fs::path file;
    Database database;
};

/// Evicts from the store that has the oldest region. Returns false if none has any.
bool evict_oldest(Database& own, std::list<Neighbour>& neighbours, int64_t excess) {
    std::multimap<int64_t, Neighbour*> by_age;
    if (const auto use = oldest_use(own)) by_age.emplace(use->first, nullptr);
    for (Neighbour& neighbour : neighbours) {
        by_age.emplace(oldest_use(neighbour.database).value_or(Use{}).first, &neighbour);
    }
    if (by_age.empty()) return false;
    const int64_t until = by_age.size() > 1 ? std::next(by_age.begin())->first : INT64_MAX;
    Neighbour* const victim = by_age.begin()->second;
    if (!victim) {
        evict(own, until, excess);
        return true;
    }
    try {
        evict(victim->database, until, excess);
        if (oldest_use(victim->database)) return true;
    } catch (const DamagedDatabase& damage) {
        log::debug("deleting a damaged block store: {}", damage.what());
    }
    Database::remove(victim->file);
    neighbours.remove_if([&](const Neighbour& neighbour) { return &neighbour == victim; });
    return true;
}

/// The other stores that may be evicted from. Deletes damaged ones.
std::list<Neighbour> open_neighbours(const fs::path& own) {
    std::list<Neighbour> neighbours;
    for (const fs::path& file : files_in(own.parent_path())) {
        if (file.filename() == own.filename()) continue;
        try {
            if (is_set_aside(file)) throw DamagedDatabase("{} was set aside", file.string());
            Database database(file, kSchemaVersion, kSchema);
            oldest_use(database);
            neighbours.push_back({file, std::move(database)});
        } catch (const DamagedDatabase&) {
            Database::remove(file);
        } catch (const Error&) {
            continue;  // in use, or a newer version's
        }
    }
    return neighbours;
}

}  // namespace

std::string block_store_name(std::string_view server, uint64_t map_seed, const NodeDefs& defs) {
    ByteWriter identity;
    identity.long_str(server).u64(map_seed);
    const NameOrder order(defs);
    for (const ContentId id : order.ids()) identity.long_str(defs[id].name);
    return hex_encode(sha1(identity.data())).append(kExtension);
}

BlockStore::BlockStore(fs::path file, uint64_t folder_budget)
    : file_(std::move(file)),
      folder_budget_(folder_budget),
      database_(file_, kSchemaVersion, kSchema) {}

void BlockStore::write(std::span<const Row> rows) {
    database_.transact([&] {
        Statement put = database_.prepare("REPLACE INTO blocks VALUES (?, ?, ?, ?)");
        Statement erase = database_.prepare("DELETE FROM blocks WHERE key = ?");
        for (const Row& row : rows) {
            if (row.block.empty()) {
                erase.with(block_key(row.position)).run();
                continue;
            }
            put.with(block_key(row.position), row.recipe, row.prepared, row.block).run();
            used_[region_key(store_region_of(row.position))] = time_of_day();
        }
        Statement use = database_.prepare("REPLACE INTO regions VALUES (?, ?)");
        for (const auto& [key, time] : used_) use.with(key, time).run();
    });
    used_.clear();
    keep_to_budget();
}

std::vector<Vec3i> BlockStore::regions() {
    Statement list = database_.prepare("SELECT key FROM regions ORDER BY used DESC LIMIT ?");
    std::vector<Vec3i> found;
    for (list.with(kMaxStoredRegions); list.next();) found.push_back(region_at(list.integer(0)));
    return found;
}

std::vector<BlockStore::Row> BlockStore::read_prepared(Vec3i region) {
    const int64_t key = region_key(region);
    Statement read =
        database_.prepare("SELECT key, prepared, recipe FROM blocks WHERE key >= ? AND key < ?");
    std::vector<Row> rows;
    for (read.with(first_block_key(key), first_block_key(key + 1)); read.next();) {
        rows.push_back(
            {block_at(read.integer(0)), {}, std::string(read.bytes(1)), read.integer(2)});
    }
    if (!rows.empty()) used_[key] = time_of_day();
    return rows;
}

std::string BlockStore::read_block(Vec3i position) {
    Statement read = database_.prepare("SELECT block FROM blocks WHERE key = ?");
    return read.with(block_key(position)).next() ? std::string(read.bytes(0)) : std::string();
}

void BlockStore::keep_to_budget() {
    const fs::path folder = file_.parent_path();
    if (bytes_in(folder) <= folder_budget_) return;
    std::list<Neighbour> neighbours = open_neighbours(file_);
    const auto target = static_cast<int64_t>(folder_budget_ * kShareAfterEviction);
    while (true) {
        const int64_t excess = static_cast<int64_t>(bytes_in(folder)) - target;
        if (excess <= 0 || !evict_oldest(database_, neighbours, excess)) return;
    }
}

}  // namespace goanna::world
