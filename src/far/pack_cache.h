#pragma once

#include <memory>
#include <string>
#include <vector>

#include "far/pack_feed.h"

namespace goanna::far {

/// Tiles are written this many at a time, or after a while.
constexpr size_t kPackWriteBatch = 1024;
/// While the disk is this many batches behind, further tiles are not kept.
constexpr int kMaxPackWriteJobs = 4;

/// The tiles of one server's revision on disk, as they came. Any failure costs only the cache, and
/// one warning. No call waits.
class PackCache {
public:
    struct Found {
        TileKey key;
        /// Null if it is absent or damaged.
        TilePtr tile;
    };

    PackCache(Executor& disk, const PackOptions& options, std::string_view revision,
              Materials materials);

    /// Whether read() could find anything.
    bool usable() const;
    /// Each key comes back from take_found().
    void read(std::vector<TileKey> keys);
    std::vector<Found> take_found();

    void write(TileKey key, uint32_t stamp, std::string deflated);
    void flush();

private:
    struct Row {
        TileKey key;
        uint32_t stamp;
        std::string deflated;
    };
    class File;

    Executor& disk_;
    std::shared_ptr<File> file_;
    std::vector<Row> unwritten_;
};

}  // namespace goanna::far
