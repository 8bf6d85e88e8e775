#pragma once

#include <optional>
#include <unordered_map>

#include "far/feed.h"
#include "far/tile_set.h"

namespace goanna::far {

/// That are outstanding, and that are answered in part.
constexpr size_t kMaxSurfaceRequests = 8;
constexpr size_t kMaxSurfaceTiles = 512;
/// Seconds until a request counts as lost. It doubles with each try, up to the second figure.
constexpr double kFirstSurfaceRetry = 5;
constexpr double kLongestSurfaceRetry = 30;

/// Asks for single tiles, one a request, in fixed rings: the whole grant coarsely, then finer
/// rings from the outside in.
class SurfaceFeed final : public TileFeed {
public:
    SurfaceFeed(FeedContext& context, TileSet& tiles) : context_(context), tiles_(tiles) {}

    bool receive(std::string_view channel, std::string_view message, double now) override;
    void update(const View& view, double now) override;
    size_t pending() const override { return pending_; }
    bool refines(TileKey key, const Tile& source, const View& view, float slack) const override;

private:
    struct Request {
        double lost_at = 0;
        int tries = 0;
        /// The slices that have come, joined. The channel keeps their order.
        std::string body;
        int next_part = 0;

        void drop_parts() {
            std::string().swap(body);  // clearing it would keep its memory
            next_part = 0;
        }
    };

    void plan(const View& view);
    void fill_free_places(double now);
    void ask(TileKey key, double now);
    void evict(const View& view);

    FeedContext& context_;
    TileSet& tiles_;
    std::optional<View> planned_for_;
    /// In the order of asking.
    std::vector<TileKey> wanted_;
    std::unordered_map<TileKey, Request, TileKeyHash> requests_;
    size_t pending_ = 1;
};

}  // namespace goanna::far
