#include "far/surface_feed.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "far/surface_wire.h"

namespace goanna::far {
namespace {

struct Ring {
    int level;
    float radius;
};

constexpr Ring kRings[] = {{7, kMaxSurfaceReach}, {6, 3072}, {4, 1024}, {2, 384}};
/// Of the outstanding requests, those that retries may take while first tries wait.
constexpr size_t kUrgentRetries = 2;

/// The radius of the coarsest ring at this level or finer.
float ring_radius(int level) {
    for (const Ring& ring : kRings) {
        if (ring.level <= level) return ring.radius;
    }
    return 0;
}

}  // namespace

bool SurfaceFeed::receive(std::string_view channel, std::string_view message, double) {
    if (channel != kChannel || !SurfaceReply::is_one(message)) return false;
    const SurfaceReply reply = SurfaceReply::parse(message);
    if (reply.player != context_.player) return true;
    if (reply.version != context_.grant.tile_version)
        throw DecodeError("a surface tile has version {}", reply.version);
    if (reply.revision != context_.grant.revision) {
        throw DecodeError("a surface tile is of another revision");
    }
    if (!requests_.contains(reply.key)) {
        if (tiles_.find(reply.key)) return true;  // both a slow answer and its retry's came
        throw DecodeError("a surface tile was not asked for");
    }
    Request& request = requests_.at(reply.key);
    if (reply.part == 0) request.drop_parts();
    if (reply.part != request.next_part)
        throw DecodeError("a surface tile's parts are out of order");
    const auto is_begun = [](const auto& entry) { return entry.second.next_part > 0; };
    if (reply.part == 0 && reply.parts > 1 &&
        std::cmp_greater_equal(std::ranges::count_if(requests_, is_begun), kMaxSurfaceRequests)) {
        throw DecodeError("more than {} surface tiles are unfinished", kMaxSurfaceRequests);
    }
    request.body += reply.body;
    if (++request.next_part < reply.parts) return true;

    // One that is wholly unknown is kept too, as asking again would change nothing.
    request.next_part = 0;
    tiles_.put(std::make_shared<Tile>(decode_surface_tile(
        reply.key, std::exchange(request.body, {}), context_.materials, reply.version)));
    requests_.erase(reply.key);
    return true;
}

void SurfaceFeed::update(const View& view, double now) {
    if (!planned_for_ || !view.resembles(*planned_for_)) plan(view);
    evict(view);
    std::erase_if(wanted_, [&](TileKey key) { return tiles_.find(key) != nullptr; });
    // A request that nobody wants any more keeps its place until its answer is overdue.
    std::erase_if(requests_, [&](const auto& entry) {
        return now >= entry.second.lost_at && std::ranges::count(wanted_, entry.first) == 0;
    });

    fill_free_places(now);
    pending_ = std::ranges::count_if(wanted_, [&](TileKey key) {
        const auto request = requests_.find(key);
        return request == requests_.end() || request->second.tries == 1;
    });
}

bool SurfaceFeed::refines(TileKey key, const Tile&, const View& view, float slack) const {
    return view.horizontal_distance(key.box()) <= ring_radius(key.level - 1) * slack;
}

void SurfaceFeed::plan(const View& view) {
    planned_for_ = view;
    wanted_.clear();
    const float reach = std::min(context_.reach, context_.grant.provider_distance) - kGrantMargin;
    for (const Ring& ring : kRings) {
        std::vector<TileKey> keys = keys_within(ring.level, view, std::min(ring.radius, reach));
        std::ranges::stable_sort(keys, {},
                                 [&](TileKey key) { return view.horizontal_distance(key.box()); });
        wanted_.insert(wanted_.end(), keys.begin(), keys.end());
    }
}

/// A few retries go first, so that a gap in the horizon does not wait for finer rings. The rest go
/// last, the least tried first, so that tiles that are never answered starve no others.
void SurfaceFeed::fill_free_places(double now) {
    size_t outstanding = 0, retrying = 0;
    for (const auto& [key, request] : requests_) {
        if (now >= request.lost_at) continue;
        ++outstanding;
        retrying += request.tries > 1;
    }
    if (outstanding >= kMaxSurfaceRequests) return;

    std::vector<TileKey> queue, lost;
    for (const TileKey key : wanted_) {
        const auto request = requests_.find(key);
        if (request == requests_.end()) {
            queue.push_back(key);
        } else if (now >= request->second.lost_at) {
            lost.push_back(key);
        }
    }
    std::ranges::stable_sort(lost, {}, [&](TileKey key) { return requests_.at(key).tries; });
    const auto patient =
        lost.begin() + std::min(lost.size(), kUrgentRetries - std::min(retrying, kUrgentRetries));
    queue.insert(queue.begin(), lost.begin(), patient);
    queue.insert(queue.end(), patient, lost.end());
    queue.resize(std::min(queue.size(), kMaxSurfaceRequests - outstanding));
    for (const TileKey key : queue) ask(key, now);
}

void SurfaceFeed::ask(TileKey key, double now) {
    Request& request = requests_[key];
    const double patience = kFirstSurfaceRetry * std::exp2(std::min(request.tries++, 8));
    request.drop_parts();
    request.lost_at = now + std::min(patience, kLongestSurfaceRetry);
    context_.send(kChannel,
                  surface_request(context_.grant.revision, key, context_.grant.tile_version));
}

void SurfaceFeed::evict(const View& view) {
    const auto staleness = [&](const auto& entry) {
        return view.horizontal_distance(entry.first.box()) / ring_radius(entry.first.level);
    };
    while (tiles_.all().size() > kMaxSurfaceTiles) {
        tiles_.erase(std::ranges::max_element(tiles_.all(), {}, staleness)->first);
    }
}

}  // namespace goanna::far
