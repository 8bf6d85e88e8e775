#include "far/pack_cache.h"

#include <algorithm>
#include <atomic>

#include "base/encoding.h"
#include "base/log.h"
#include "base/mailbox.h"
#include "far/pack_wire.h"
#include "world/database.h"

namespace goanna::far {
namespace {

namespace fs = std::filesystem;

constexpr int kVersion = 1;
constexpr const char* kSchema =
    "CREATE TABLE tiles (level INTEGER, x INTEGER, z INTEGER, stamp INTEGER, deflated BLOB,"
    " UNIQUE (level, x, z))";
/// The oldest eighth, but the horizon last.
constexpr const char* kTrim =
    "DELETE FROM tiles WHERE rowid IN (SELECT rowid FROM tiles ORDER BY level >= 7, rowid"
    " LIMIT (SELECT count(*) / 8 + 1 FROM tiles)) RETURNING 1";

/// A file is <server's hash>-<revision>.tiles.
constexpr std::string_view kExtension = ".tiles";
constexpr size_t kHashBytes = 8;

/// Deletes the server's other revisions, then other servers' files from the oldest on, until what
/// is left fits `room`.
void make_room(const fs::path& own, uint64_t room) {
    struct Other {
        fs::file_time_type written;
        uint64_t bytes;
        fs::path path;
    };
    const std::string server = own.filename().string().substr(0, 2 * kHashBytes);
    std::vector<Other> others;
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(own.parent_path(), error)) {
        if (entry.path().extension() != kExtension || entry.path() == own) continue;
        const bool outdated = entry.path().filename().string().starts_with(server);
        others.push_back(
            {entry.last_write_time(error), outdated ? UINT64_MAX : entry.file_size(error), entry});
    }
    std::ranges::sort(others, std::greater(), &Other::written);
    for (const Other& other : others) {
        if (other.bytes > room) {
            world::Database::remove(other.path);
        } else {
            room -= other.bytes;
        }
    }
}

}  // namespace

/// Its functions run on the disk's thread.
class PackCache::File {
public:
    File(fs::path path, uint64_t budget, Materials materials)
        : usable(!path.empty() && budget > 0),
          path_(std::move(path)),
          budget_(budget),
          materials_(std::move(materials)) {}

    void read(const std::vector<TileKey>& keys) {
        std::vector<Found> batch;
        batch.reserve(keys.size());
        for (const TileKey key : keys) batch.push_back({key});
        attempt([&] {
            // Making the file takes long enough to hold up the first horizon.
            if (!database_ && !fs::exists(path_)) return;
            auto select = database().prepare(
                "SELECT stamp, deflated FROM tiles WHERE level = ? AND x = ? AND z = ?");
            for (auto& [key, tile] : batch) {
                if (select.with(key.level, key.x, key.z).next()) tile = decode(key, select);
            }
        });
        found.post(std::move(batch));
    }

    void write(const std::vector<Row>& rows) {
        attempt([&] {
            database().transact([&] {
                auto insert = database().prepare("REPLACE INTO tiles VALUES (?, ?, ?, ?, ?)");
                for (const auto& [key, stamp, deflated] : rows) {
                    insert.with(key.level, key.x, key.z, stamp, deflated).run();
                }
            });
            while (database().bytes() > budget_ && trim()) continue;
            make_room(path_, budget_ - std::min(budget_, database().bytes()));
        });
        --write_jobs;
    }

    Mailbox<std::vector<Found>> found;
    std::atomic<bool> usable;
    std::atomic<int> write_jobs = 0;

private:
    world::Database& database() {
        if (!database_) database_.emplace(path_, kVersion, kSchema);
        return *database_;
    }

    TilePtr decode(TileKey key, const world::Statement& row) const {
        try {
            return std::make_shared<Tile>(
                decode_pack_tile(key, row.integer(0), row.bytes(1), materials_));
        } catch (const DecodeError&) {
            return nullptr;
        }
    }

    /// Returns whether there was anything to delete.
    bool trim() {
        auto statement = database().prepare(kTrim);
        const bool any = statement.next();
        if (any) statement.run();
        return any;
    }

    void attempt(const std::function<void()>& work) {
        if (!usable) return;
        try {
            work();
        } catch (const world::DamagedDatabase& error) {
            log::warning("starting the tile cache afresh: {}", error.what());
            database_.reset();
            world::Database::remove(path_);
            usable = !std::exchange(was_damaged_, true);
        } catch (const std::exception& error) {
            log::warning("far tiles are not kept on disk: {}", error.what());
            database_.reset();
            usable = false;
        }
    }

    fs::path path_;
    uint64_t budget_;
    Materials materials_;
    std::optional<world::Database> database_;
    bool was_damaged_ = false;
};

PackCache::PackCache(Executor& disk, const PackOptions& options, std::string_view revision,
                     Materials materials)
    : disk_(disk) {
    const std::string name = fmt::format(
        "{}-{}{}", hex_encode(sha1(options.server).substr(0, kHashBytes)), revision, kExtension);
    file_ = std::make_shared<File>(
        options.cache_folder.empty() ? fs::path() : options.cache_folder / name,
        options.disk_budget_bytes, std::move(materials));
}

bool PackCache::usable() const {
    return file_->usable;
}

void PackCache::read(std::vector<TileKey> keys) {
    if (!keys.empty()) disk_.submit([file = file_, keys = std::move(keys)] { file->read(keys); });
}

std::vector<PackCache::Found> PackCache::take_found() {
    std::vector<Found> all;
    for (std::vector<Found>& batch : file_->found.take()) {
        std::ranges::move(batch, std::back_inserter(all));
    }
    return all;
}

void PackCache::write(TileKey key, uint32_t stamp, std::string deflated) {
    if (!usable()) return;
    unwritten_.push_back({key, stamp, std::move(deflated)});
    if (unwritten_.size() >= kPackWriteBatch) flush();
}

void PackCache::flush() {
    std::vector<Row> rows = std::exchange(unwritten_, {});
    if (rows.empty() || file_->write_jobs >= kMaxPackWriteJobs) return;
    ++file_->write_jobs;
    disk_.submit([file = file_, rows = std::move(rows)] { file->write(rows); });
}

}  // namespace goanna::far
