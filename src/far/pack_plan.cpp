#include "far/pack_plan.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <tuple>
#include <unordered_set>

namespace goanna::far {
namespace {

constexpr float kInvisiblePixels = 0.5F;
/// A tile's error speaks only of its children, and an island may hide between them. So even the
/// plainest cells are refined at this many times the threshold.
constexpr float kPlainCellFactor = 4;

constexpr float kLookAheadSeconds = 2;
constexpr float kLeastFlightSpeed = 10;
constexpr float kFlightHalfAngle = 0.6F;
/// Changes of direction (in radians, nearly) and of velocity that are worth a new order of asking.
constexpr float kTurn = 0.15F, kSwerve = 8;

// Shares of the budget. What a view needs is kept between the first two. The rest is for tiles
// ahead of flight, and for those just out of need, which may still be drawn.
constexpr float kRoomyShare = 0.75F, kFullShare = 0.92F, kAimedShare = 0.86F;
constexpr float kShareAfterEviction = 0.97F;
/// For the finest level of a map.
constexpr float kMapShare = 0.15F;
constexpr float kMaxCoarsening = 1024;

enum class Urgency { horizon, cover, seen, ahead, around };

struct Missing {
    Urgency urgency;
    /// Larger is sooner.
    float size;
    TileKey key;
};

Box box_of(TileKey key, const Tile& source) {
    return key.box(static_cast<float>(source.lowest), static_cast<float>(source.highest));
}

/// A zoomed view is not expected to last, so flight is planned for at the plain field of view.
std::optional<View> view_ahead(const View& view) {
    const float speed = glm::length(view.velocity);
    if (!(speed >= kLeastFlightSpeed)) return std::nullopt;
    View ahead = view;
    ahead.direction = view.velocity / speed;
    ahead.focal = std::min(view.focal, view.side_focal);
    ahead.half_angle = kFlightHalfAngle;
    return ahead;
}

Interest affordable(Interest interest, size_t budget) {
    const glm::vec3 size = interest.box.max - interest.box.min;
    const auto tiles = [&] {
        const auto width = static_cast<float>(TileKey{interest.level}.width());
        return (size.x / width + 1) * (size.z / width + 1);
    };
    while (interest.level < kRootLevel && tiles() > kMapShare * static_cast<float>(budget))
        ++interest.level;
    return interest;
}

float request_radius(int reach) {
    return static_cast<float>(reach - kGrantMargin);
}

}  // namespace

/// One descent of the quadtree.
struct PackPlan::Walk {
    const PackPlan& plan;
    const View& view;
    float radius = 0;
    Interest interest;
    std::optional<View> heading = view_ahead(view);
    float lead = glm::length(view.velocity) * kLookAheadSeconds;

    std::vector<TileKey> needed, ahead;
    std::vector<Missing> missing;

    void run() {
        needed.clear();
        ahead.clear();
        missing.clear();
        for (const TileKey root : keys_within(kRootLevel, view, radius)) visit(root, nullptr, true);
    }

    bool is_cover(TileKey key, float distance) const {
        return key.level == kRootLevel || (key.level >= kHorizonLevel && distance < kHorizonRadius);
    }

    bool is_mapped_finer(TileKey key) const {
        const Box box = key.box();
        return key.level > interest.level && box.max.x > interest.box.min.x &&
               box.min.x < interest.box.max.x && box.max.z > interest.box.min.z &&
               box.min.z < interest.box.max.z;
    }

    /// Most squares are too far away whatever their height, and reading a tile misses the cache.
    bool may_refine(TileKey key, float distance) const {
        return key.level > 0 &&
               static_cast<float>(key.step()) * std::max(view.focal, view.side_focal) >
                   plan.threshold() * distance;
    }

    bool on_the_way(TileKey key, const Tile& tile, float distance) const {
        if (!heading || !may_refine(key, distance - lead)) return false;
        View later = *heading;
        later.eye += view.velocity * kLookAheadSeconds;
        return plan.refines(key, tile, later, 1) && heading->sees(box_of(key, tile));
    }

    void add_missing(TileKey key, const Tile* parent, float distance) {
        if (is_cover(key, distance)) {
            const bool drawn_first = key.level != kHorizonLevel + 1;
            missing.push_back({drawn_first ? Urgency::horizon : Urgency::cover, -distance, key});
            return;
        }
        const Box box = box_of(key, *parent);
        const Urgency urgency = view.sees(box)                  ? Urgency::seen
                                : heading && heading->sees(box) ? Urgency::ahead
                                                                : Urgency::around;
        missing.push_back(
            {urgency, static_cast<float>(key.step()) * view.pixels_per_node(box), key});
    }

    /// `parent` is null for a square that is visited only in case it is part of the cover.
    // NOLINTNEXTLINE(misc-no-recursion): ten levels
    void visit(TileKey key, const Tile* parent, bool is_needed) {
        const float distance = view.horizontal_distance(key.box());
        const bool cover = is_cover(key, distance);
        if (distance > radius || !(cover || parent)) return;
        is_needed = is_needed || cover;
        (is_needed ? needed : ahead).push_back(key);

        const Tile* tile = plan.tiles_.find(key).get();
        if (!tile) add_missing(key, parent, distance);
        const bool split = tile && is_needed &&
                           (is_mapped_finer(key) ||
                            (may_refine(key, distance) && plan.refines(key, *tile, view, 1)));
        const bool descend = split || (tile && on_the_way(key, *tile, distance));
        if (!descend && !(cover && key.level > kHorizonLevel)) return;
        for (int i = 0; i < 4; ++i) visit(key.child(i), descend ? tile : nullptr, split);
    }
};

bool PackPlan::refines(TileKey key, const Tile& source, const View& view, float slack) const {
    if (key.level == 0) return false;
    const float pixels = view.pixels_per_node(box_of(key, source)) * slack;
    const float cell = static_cast<float>(key.step()) * pixels;
    const bool plain = source.key == key && !source.varies &&
                       static_cast<float>(source.error) * pixels < kInvisiblePixels;
    return cell > threshold() * (plain ? kPlainCellFactor : 1);
}

PackPlan::Inputs PackPlan::inputs() const {
    return {tiles_.version(), std::min(context_.reach, context_.grant.provider_distance),
            context_.detail.tile_cell_pixels,
            std::max(context_.detail.tile_bytes / kBytesPerTile, kMinTileBudget),
            context_.interest};
}

bool PackPlan::update(const View& view) {
    const Inputs now = inputs();
    const bool moved = !planned_for_ || !view.resembles(*planned_for_);
    const bool rewished = now.cell_pixels != planned_with_.cell_pixels ||
                          now.budget != planned_with_.budget || now.reach != planned_with_.reach;
    const bool reordered =
        !moved &&
        (glm::length(view.velocity - planned_for_->velocity) > kSwerve ||
         (!missing_.empty() && glm::length(view.direction - planned_for_->direction) > kTurn));
    if (!moved && !reordered && now == planned_with_) return false;
    may_sharpen_ = may_sharpen_ || moved || rewished;

    Walk walk{*this, view, request_radius(now.reach), affordable(now.interest, now.budget)};
    walk_within_budget(walk, now.budget);
    std::ranges::sort(walk.missing, [](const Missing& a, const Missing& b) {
        return std::tie(a.urgency, b.size) < std::tie(b.urgency, a.size);
    });
    missing_.clear();
    for (const Missing& entry : walk.missing) missing_.push_back(entry.key);

    if (rewished || glm::length(view.eye - swept_at_) > kGrantMargin / 2.F) {
        evict_distant(view, walk.radius + kGrantMargin / 2.F);
    }
    if (tiles_.all().size() > now.budget) evict_spare(walk, now.budget);
    planned_for_ = view;
    planned_with_ = inputs();
    return true;
}

/// Tile counts go with the inverse square of the threshold.
void PackPlan::walk_within_budget(Walk& walk, size_t budget) {
    const auto share = [&] {
        return static_cast<float>(walk.needed.size()) / static_cast<float>(budget);
    };
    const auto rescale = [&] {
        coarsening_ =
            std::clamp(coarsening_ * std::sqrt(share() / kAimedShare), 1.F, kMaxCoarsening);
        walk.run();
    };
    walk.run();
    // Until a level has come, the count says nothing of those below it.
    while (may_sharpen_ && coarsening_ > 1 && share() < kRoomyShare &&
           walk.missing.size() * 16 <= walk.needed.size() && !walk.needed.empty()) {
        rescale();
    }
    while (share() > kFullShare && coarsening_ < kMaxCoarsening) {
        may_sharpen_ = false;
        rescale();
    }
    if (walk.needed.size() + walk.ahead.size() > budget) {
        // What is held of the way ahead stays, as far as it fits, but no more is fetched.
        std::ranges::sort(walk.ahead, std::greater());
        const size_t room = budget - std::min(budget, walk.needed.size());
        const std::unordered_set<TileKey, TileKeyHash> cut(
            walk.ahead.begin() + static_cast<ptrdiff_t>(room), walk.ahead.end());
        std::erase_if(walk.missing, [&](const Missing& entry) { return cut.contains(entry.key); });
        walk.ahead.resize(room);
    }
}

/// The server tells of no changes beyond the grant.
void PackPlan::evict_distant(const View& view, float reach) {
    swept_at_ = view.eye;
    std::vector<TileKey> distant;
    for (const auto& [key, tile] : tiles_.all()) {
        if (view.horizontal_distance(key.box()) > reach) distant.push_back(key);
    }
    for (const TileKey key : distant) tiles_.erase(key);
}

/// Tiles go in order of distance over step, which puts every tile before its parent.
void PackPlan::evict_spare(const Walk& walk, size_t budget) {
    std::unordered_set<TileKey, TileKeyHash> wanted(walk.needed.begin(), walk.needed.end());
    wanted.insert(walk.ahead.begin(), walk.ahead.end());
    std::vector<std::pair<float, TileKey>> spare;
    for (const auto& [key, tile] : tiles_.all()) {
        if (wanted.contains(key)) continue;
        spare.emplace_back(
            -walk.view.horizontal_distance(key.box()) / static_cast<float>(key.step()), key);
    }
    std::ranges::sort(spare);
    const auto keep = static_cast<size_t>(static_cast<float>(budget) * kShareAfterEviction);
    for (const auto& [remoteness, key] : spare) {
        if (tiles_.all().size() <= keep) break;
        tiles_.erase(key);
    }
}

}  // namespace goanna::far
