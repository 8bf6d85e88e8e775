#pragma once

#include "far/pack_feed.h"
#include "far/summary_feed.h"

namespace goanna::far {

/// Asks for summaries over a PackFeed's channel. That feed must outlive this one, and be updated
/// before it.
class PackSummaryFeed final : public SummaryFeed {
public:
    PackSummaryFeed(PackFeed& packs, FeedContext& context, VoxelMap& voxels, const TileSet& tiles,
                    std::function<void(Vec3i)> forget_stored)
        : SummaryFeed(context, voxels, tiles, std::move(forget_stored)), packs_(packs) {
        packs_.set_on_summary([this](const Summary& summary, double now) { apply(summary, now); });
    }
    ~PackSummaryFeed() override { packs_.set_on_summary({}); }
    PackSummaryFeed(const PackSummaryFeed&) = delete;
    PackSummaryFeed& operator=(const PackSummaryFeed&) = delete;

private:
    void send_request(Vec3i area) override { packs_.request_summary(area); }

    PackFeed& packs_;
};

}  // namespace goanna::far
