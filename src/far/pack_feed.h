#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "base/executor.h"
#include "far/feed.h"
#include "far/tile_set.h"

namespace goanna::far {

class Summary;

struct PackOptions {
    /// Empty for no cache on disk.
    std::filesystem::path cache_folder;
    /// Any text that names the address or the local world.
    std::string server;
    size_t disk_budget_bytes = size_t{256} << 20;
};

/// Gets tiles in packs over a private channel, as fine as the screen can show, and keeps them on
/// disk. Construct it once the grant has packs, and anew if the revision changes. With no revision
/// it only keeps the line open for summaries.
///
/// To get summaries the same way, construct a PackSummaryFeed (far/pack_summaries.h) in place of
/// the SummaryFeed, and drive both feeds as usual.
class PackFeed final : public TileFeed {
public:
    /// `disk` must run its jobs one at a time, in order.
    PackFeed(FeedContext& context, TileSet& tiles, Executor& disk, const PackOptions& options);
    ~PackFeed() override;

    bool receive(std::string_view channel, std::string_view message, double now) override;
    void update(const View& view, double now) override;
    size_t pending() const override;
    bool refines(TileKey key, const Tile& source, const View& view, float slack) const override;

    /// Hands buffered cache writes to `disk`. update() does so too, now and then.
    void flush() override;
    /// Called from receive() when a held tile is replaced by one with other content.
    void set_on_changed(std::function<void(const Tile& before, const Tile& after)> listener);

    void request_summary(Vec3i area);
    /// Called from receive().
    void set_on_summary(std::function<void(const Summary& summary, double now)> listener);

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace goanna::far
