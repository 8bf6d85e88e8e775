#include "far/summary_feed.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "far/summary_search.h"

namespace goanna::far {
namespace {

// A server serves an area whose centre is within its distance and one area more, on both axes. So
// it serves every area whose nearest point is within its distance.
static_assert(kAreaNodes / 2 + kGrantMargin <= kAreaNodes);

/// What has come stays until it is this far beyond reach.
constexpr int kKeepMargin = 2 * kAreaNodes;
/// The choice of areas is made again when the eye enters another cube of this size.
constexpr int kPlanNodes = 32;
constexpr size_t kMaxAdjustedAtOnce = 4;
/// Retries leave the other places to first requests.
constexpr size_t kMaxRetries = kMaxSummaryRequests / 2;
/// Among areas that are due, one this much nearer goes as if it were a second more overdue.
constexpr double kNodesPerSecondOverdue = 32;

double back_off(double first, int tries) {
    return std::min(first * std::exp2(std::clamp(tries - 1, 0, 16)), kLongestSummaryRetry);
}

bool is_complete(const Area& area) {
    return area.outline && area.outline->complete == kAreaBlocks;
}

double time_to_next_request(const Area& area, const Outline& outline) {
    if (is_complete(area)) return kSummaryRefresh;
    return back_off(outline.generated > 0 ? kPartialSummaryRetry : kUngeneratedSummaryRetry,
                    area.tries);
}

}  // namespace

SummaryFeed::SummaryFeed(FeedContext& context, VoxelMap& voxels, const TileSet& tiles,
                         std::function<void(Vec3i)> forget_stored)
    : context_(context),
      voxels_(voxels),
      tiles_(tiles),
      budget_(context.detail, voxels),
      areas_(context, voxels, budget_, std::move(forget_stored)) {}

bool SummaryFeed::receive(std::string_view channel, std::string_view message, double now) {
    if (channel != kChannel || !SummaryReply::is_one(message)) return false;
    const SummaryReply reply = SummaryReply::parse(message);
    if (reply.player != context_.player) return true;
    if (!context_.grant.summaries) throw DecodeError("a summary came without a grant");
    apply(reply.decode(), now);
    return true;
}

void SummaryFeed::apply(const Summary& summary, double now) {
    const Vec3i position = summary.area();
    requests_.erase(position);
    Area* const area = may_keep(area_square(position), true) ? areas_.reserve(position) : nullptr;
    if (!area) return;

    const Outline before = area->outline.value_or(Outline{});
    const bool was_unanswered = !area->outline;
    areas_.take(*area, summary, view_);
    const Outline after = area->outline.value_or(Outline{});
    const bool gained = after.generated + after.complete > before.generated + before.complete;
    if (was_unanswered || gained || is_complete(*area)) area->tries = 1;
    area->ask_again_at = now + time_to_next_request(*area, after);
    reopen(area_square(position));
    for (const Face side : {kEast, kWest, kNorth, kSouth}) {
        if (after.continues[side]) reopen(area_square(position + kFaceNormals[side]));
    }
}

void SummaryFeed::update(const View& view, double now) {
    view_ = view;
    std::erase_if(requests_, [&](const auto& entry) { return now >= entry.second.lost_at; });
    const Plan plan{{static_cast<int>(std::floor(view.eye.x / kPlanNodes)),
                     static_cast<int>(std::floor(view.eye.y / kPlanNodes)),
                     static_cast<int>(std::floor(view.eye.z / kPlanNodes))},
                    range(),
                    tiles_.version()};
    if (budget_.update(view) || plan != plan_) {
        plan_ = plan;
        drop_distant();
        reopen_all();
    }
    const bool ticks = now >= tick_at_;
    if (ticks || adjusting_) keep_map_in_step();
    if (ticks) tick_at_ = now + kSummaryTick;
    // Retries wait for a free place, which first requests would otherwise always take.
    retries_due_ |= ticks;
    if (requests_.size() < kMaxSummaryRequests && std::exchange(retries_due_, false))
        ask_again(now);
    ask_for_new(now);
}

size_t SummaryFeed::pending() const {
    const auto is_first = [](const auto& entry) { return !entry.second.is_retry; };
    return open_.size() + adjusting_ + std::ranges::count_if(requests_, is_first);
}

void SummaryFeed::send_request(Vec3i area) {
    context_.send(kChannel, summary_request(area));
}

int SummaryFeed::range() const {
    const Grant& grant = context_.grant;
    if (!grant.summaries || context_.reach == 0) return -1;
    return std::min({context_.reach, grant.provider_distance,
                     grant.revision.empty() ? kMaxSummaryReach : kSummaryReachWithTiles});
}

bool SummaryFeed::may_ask(TileKey square) const {
    return view_.horizontal_distance(square.box()) <= range() && square.in_world() &&
           budget_.allows(square, view_);
}

/// Real land is worth keeping where tiles have taken over from the rest, unless they show it too:
/// their heights are exact, and they are kept up to date.
bool SummaryFeed::may_keep(TileKey square, bool is_real) const {
    const bool is_in_tiles = context_.grant.packs && context_.grant.options.contains("real_map");
    const int reach =
        is_real && !is_in_tiles ? std::min(context_.reach, kMaxSummaryReach) : range();
    return range() >= 0 && view_.horizontal_distance(square.box()) <= reach + kKeepMargin &&
           budget_.allows(square, view_);
}

void SummaryFeed::reopen(TileKey square) {
    const auto column = areas_.columns().find(square);
    if (column != areas_.columns().end()) column->second.searched = false;
    open(square);
}

void SummaryFeed::open(TileKey square) {
    if (may_ask(square)) open_.emplace(planned_for_.horizontal_distance(square.box()), square);
}

void SummaryFeed::reopen_all() {
    open_.clear();
    planned_for_ = view_;
    if (range() < 0) return;
    for (const TileKey square : keys_within(kAreaLevel, view_, range())) {
        // Further out, neither the eye's height nor the tiles have a say.
        const bool is_near = view_.horizontal_distance(square.box()) <=
                             std::max(kEyeLayerReach, kSummaryReachWithTiles);
        const auto column = areas_.columns().find(square);
        if (is_near || column == areas_.columns().end() || !column->second.searched) open(square);
    }
}

void SummaryFeed::drop_distant() {
    std::vector<TileKey> doomed;
    for (const auto& [square, column] : areas_.columns()) {
        const bool is_real = std::ranges::any_of(column.layers, [](const auto& entry) {
            return entry.second.outline && entry.second.outline->has_real;
        });
        if (!may_keep(square, is_real)) doomed.push_back(square);
    }
    for (const TileKey square : doomed) areas_.drop(square);
}

void SummaryFeed::keep_map_in_step() {
    size_t adjusted = 0;
    adjusting_ = false;
    for (auto& [square, column] : areas_.columns()) {
        if (areas_.reconcile(square, column)) reopen(square);
        for (auto& [layer, area] : column.layers) {
            adjusted += areas_.adjust_level({square.x, layer, square.z}, area, view_);
            if (adjusted < kMaxAdjustedAtOnce) continue;
            adjusting_ = true;
            return;
        }
    }
}

void SummaryFeed::ask_again(double now) {
    struct Due {
        double order;
        Vec3i position;
        Area* area;
    };
    std::vector<Due> due;
    for (auto& [square, column] : areas_.columns()) {
        if (!may_ask(square)) continue;
        for (auto& [layer, area] : column.layers) {
            const Vec3i position{square.x, layer, square.z};
            if (now < area.ask_again_at || requests_.contains(position)) continue;
            const float distance = view_.distance(area_box(position));
            const bool is_missed = !area.outline || area.needs_answer;
            if (!is_missed && is_complete(area) && distance > kSummaryRefreshReach) continue;
            const double since = is_missed ? -kLongestSummaryRetry : area.ask_again_at;
            due.push_back({since + distance / kNodesPerSecondOverdue, position, &area});
        }
    }
    std::ranges::sort(due, {}, &Due::order);

    size_t retries =
        std::ranges::count_if(requests_, [](auto& entry) { return entry.second.is_retry; });
    for (const auto& [order, position, area] : due) {
        if (requests_.size() == kMaxSummaryRequests || ++retries > kMaxRetries) return;
        ask(position, *area, now);
        if (area->outline && !area->needs_answer) return;
    }
}

void SummaryFeed::ask_for_new(double now) {
    while (!open_.empty() && requests_.size() < kMaxSummaryRequests) {
        const TileKey square = open_.begin()->second;
        if (!may_ask(square) || !ask_over(square, now)) open_.erase(open_.begin());
    }
}

/// Returns whether there was a layer to ask for.
bool SummaryFeed::ask_over(TileKey square, double now) {
    const std::optional<int> layer = next_layer(square, areas_.columns(), tiles_, voxels_, view_);
    if (!layer) {
        areas_.columns()[square].searched = true;
        return false;
    }
    const Vec3i position{square.x, *layer, square.z};
    Area* const area = areas_.reserve(position);
    if (area) ask(position, *area, now);
    return area != nullptr;
}

void SummaryFeed::ask(Vec3i position, Area& area, double now) {
    requests_[position] = {now + kLostSummaryRetry, area.tries > 0};
    area.ask_again_at = now + back_off(kLostSummaryRetry, ++area.tries);
    send_request(position);
}

}  // namespace goanna::far
