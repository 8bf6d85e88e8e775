#include "far/sources.h"

#include "base/error.h"
#include "base/log.h"
#include "far/pack_summaries.h"
#include "far/privilege.h"
#include "far/stored_blocks.h"
#include "far/surface_feed.h"
#include "far/tile_change.h"

namespace goanna::far {
namespace {

/// Most servers never answer, but a busy one may have missed the first.
constexpr int kHellos = 3;
constexpr double kSecondsBetweenHellos = 5;
constexpr int kDiskShareOfTiles = 4;
constexpr size_t kMaxRejectionsLogged = 10;

}  // namespace

Sources::Sources(TerrainOptions options, Executor& disk)
    : options_(std::move(options)),
      disk_(disk),
      context_{
          .player = options_.player, .materials = options_.materials, .detail = options_.detail} {
    if (options_.cache_folder.empty()) return;
    stored_ = std::make_unique<StoredBlocks>(
        context_, voxels_, disk_,
        StoreOptions{options_.cache_folder / "blocks", options_.server, options_.map_seed,
                     options_.disk_bytes});
}

Sources::~Sources() = default;

void Sources::greet(double now) {
    context_.outbox.push_back({Outgoing::Kind::join, std::string(kChannel)});
    hellos_left_ = kHellos;
    next_hello_ = now;
}

void Sources::receive(std::string_view channel, std::string_view message, double now) {
    try {
        if (channel == kChannel && Grant::is_options(message)) {
            offered_ = message;
            adopt(grant_for(offered_, privileges_));
            // All that is said there would come to this player too, ahead of the packs.
            if (context_.grant.packs)
                context_.outbox.push_back({Outgoing::Kind::leave, std::string(kChannel)});
            return;
        }
        for (Feed* feed : feeds()) {
            if (feed->receive(channel, message, now)) return;
        }
    } catch (const DecodeError& error) {
        if (++context_.rejected <= kMaxRejectionsLogged)
            log::warning("far terrain: {}", error.what());
    }
}

/// The options come again after anyone's hello, and mostly unchanged.
void Sources::adopt(Grant grant) {
    answered_ = true;
    if (grant == context_.grant) return;
    if (grant.revision != context_.grant.revision) {
        if (!former_tiles_ && !tiles_.all().empty()) former_tiles_ = tiles_;
        tiles_.clear();
        for (const TileKey region : voxels_.regions()) {
            voxels_.erase_if(region, [](Vec3i, const VoxelEntry& entry) {
                return entry.origin == Origin::shell;
            });
        }
    }
    summary_feed_.reset();
    tile_feed_.reset();
    context_.grant = std::move(grant);
    context_.reach = std::min(context_.grant.reach(), context_.detail.far_distance);
    if (context_.reach == 0) return tiles_.clear();
    start_feeds();
}

void Sources::start_feeds() {
    const auto forget = [this](Vec3i block) { forget_stored(block); };
    if (!context_.grant.packs) {
        if (!context_.grant.revision.empty())
            tile_feed_ = std::make_unique<SurfaceFeed>(context_, tiles_);
        if (context_.grant.summaries)
            summary_feed_ = std::make_unique<SummaryFeed>(context_, voxels_, tiles_, forget);
        return;
    }
    const std::filesystem::path cache =
        context_.grant.revision.empty() ? "" : options_.cache_folder;
    auto packs = std::make_unique<PackFeed>(
        context_, tiles_, disk_,
        PackOptions{cache.empty() ? cache : cache / "tiles", options_.server,
                    options_.disk_bytes / kDiskShareOfTiles});
    packs->set_on_changed([this](const Tile& before, const Tile& after) {
        for (const Vec3i block : contradicted_blocks(before, after, voxels_)) {
            voxels_.erase(block);
            forget_stored(block);
        }
    });
    if (context_.grant.summaries)
        summary_feed_ =
            std::make_unique<PackSummaryFeed>(*packs, context_, voxels_, tiles_, forget);
    tile_feed_ = std::move(packs);
}

void Sources::forget_stored(Vec3i block) {
    if (stored_) stored_->forget(block);
}

bool Sources::set_block(Vec3i position, const world::BlockPtr& block) {
    const world::BlockPtr known = near_.live_block(position);
    if (!block) {
        if (!known) return false;
        near_.erase(position);
        if (stored_ && context_.reach > 0) {
            voxels_.demote(position, Origin::stored);
        } else {
            voxels_.erase(position);
        }
        return true;
    }
    if (known && *known == *block) return false;
    const auto lod =
        std::make_shared<const BlockLod>(reduce_block(*block, *context_.materials.appearances));
    voxels_.put(position, Origin::live, lod);
    near_.put(position, block);
    if (stored_) stored_->save(position, block, lod);
    return !known;
}

void Sources::update(const View& view, double now) {
    if (!answered_ && hellos_left_ > 0 && now >= next_hello_) {
        context_.send(kChannel, std::string(kHello));
        --hellos_left_;
        next_hello_ = now + kSecondsBetweenHellos;
    }
    for (Feed* feed : feeds()) feed->update(view, now);
    // A provider that does not know all of the land never makes a whole horizon.
    if (former_tiles_ && (!tile_feed_ || tile_feed_->pending() == 0 || has_horizon(view))) {
        former_tiles_.reset();
        ++retirements_;
    }
    for (const Outgoing& message : context_.outbox) options_.send(message);
    context_.outbox.clear();
}

void Sources::set_detail(Detail detail) {
    detail.far_distance = context_.detail.far_distance;
    context_.detail = detail;
    options_.viewing_range = static_cast<int>(detail.near_distance);
}

void Sources::set_privileges(std::vector<std::string> names) {
    privileges_ = std::move(names);
    if (answered_) adopt(grant_for(offered_, privileges_));
}

void Sources::flush() {
    for (Feed* feed : feeds()) feed->flush();
}

Knowledge Sources::knowledge() const {
    return {drawn_tiles(), tile_feed_.get(), voxels_, context_.detail,
            static_cast<float>(std::max(context_.reach, options_.viewing_range + kBlockSize))};
}

bool Sources::has_far_land() const {
    return !drawn_tiles().all().empty() ||
           voxels_.bytes(Origin::shell) + voxels_.bytes(Origin::summary) > 0;
}

bool Sources::has_horizon(const View& view) const {
    if (context_.grant.revision.empty() || !tile_feed_)
        return summary_feed_ && summary_feed_->pending() == 0;
    return tiles_.covers_horizon(
        view, std::min(context_.reach, context_.grant.provider_distance) - kGrantMargin);
}

void Sources::describe(TerrainStatus& status) const {
    status.answered = answered_;
    status.transport = context_.grant.transport();
    status.granted = context_.grant.distance;
    status.reach = context_.reach;
    status.tiles = tiles_.all().size();
    status.voxel_blocks = voxels_.blocks();
    status.voxel_bytes = voxels_.bytes();
    status.rejected = context_.rejected;
    status.pending_requests = 0;
    for (const Feed* feed : feeds()) status.pending_requests += feed->pending();
}

std::vector<Feed*> Sources::feeds() const {
    std::vector<Feed*> feeds{tile_feed_.get(), summary_feed_.get(), stored_.get()};
    std::erase(feeds, nullptr);
    return feeds;
}

}  // namespace goanna::far
