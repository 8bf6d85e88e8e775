#pragma once

#include <set>

#include "far/summary_areas.h"
#include "far/tile_set.h"

namespace goanna::far {

/// A server queues no more than this.
constexpr size_t kMaxSummaryRequests = 8;
/// How far summaries are asked for where tiles show the rest.
constexpr int kSummaryReachWithTiles = 512;

// Seconds until an area is asked for again. The first three double while nothing is gained.
constexpr double kLostSummaryRetry = 5, kPartialSummaryRetry = 2, kUngeneratedSummaryRetry = 20;
constexpr double kLongestSummaryRetry = 256;
/// For a complete area within kSummaryRefreshReach, since a server does not tell of edits.
constexpr double kSummaryRefresh = 120;
constexpr int kSummaryRefreshReach = 512;
/// Of the areas that have been answered, only one is asked for again in this time.
constexpr double kSummaryTick = 0.25;

/// Fills the map from a server's summaries of its land, real or predicted.
class SummaryFeed : public Feed {
public:
    /// `forget_stored` is told of each stored block that a summary has disproved.
    SummaryFeed(FeedContext& context, VoxelMap& voxels, const TileSet& tiles,
                std::function<void(Vec3i)> forget_stored);

    bool receive(std::string_view channel, std::string_view message, double now) override;
    void update(const View& view, double now) override;
    size_t pending() const override;

    /// Takes an answer, asked for or not, however it came. One that is out of reach is ignored.
    void apply(const Summary& summary, double now);

protected:
    virtual void send_request(Vec3i area);

private:
    struct Request {
        double lost_at = 0;
        bool is_retry = false;
    };

    /// What the choice of areas depends on.
    struct Plan {
        /// The eye, coarsely.
        Vec3i place;
        int range = 0;
        uint64_t tiles_version = 0;

        friend bool operator==(const Plan&, const Plan&) = default;
    };

    /// How far to ask. Negative if not at all.
    int range() const;
    bool may_ask(TileKey square) const;
    bool may_keep(TileKey square, bool is_real) const;
    void open(TileKey square);
    void reopen(TileKey square);
    void reopen_all();
    void drop_distant();
    void keep_map_in_step();
    void ask_again(double now);
    void ask_for_new(double now);
    bool ask_over(TileKey square, double now);
    void ask(Vec3i position, Area& area, double now);

    FeedContext& context_;
    VoxelMap& voxels_;
    const TileSet& tiles_;
    VoxelBudget budget_;
    SummaryAreas areas_;

    View view_;
    std::optional<Plan> plan_;
    /// Squares that may have a layer to ask for, by their distance from `planned_for_`.
    std::set<std::pair<float, TileKey>> open_;
    View planned_for_;
    std::map<Vec3i, Request> requests_;
    double tick_at_ = 0;
    bool retries_due_ = false;
    /// More areas may need their level changed.
    bool adjusting_ = false;
};

}  // namespace goanna::far
