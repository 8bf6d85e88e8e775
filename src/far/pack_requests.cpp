#include "far/pack_requests.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace goanna::far {
namespace {

/// Small, so that the most urgent tiles come back first.
constexpr size_t kReadBatch = 256;

}  // namespace

void PackRequests::follow(const std::vector<TileKey>& missing) {
    ++plan_;
    for (const TileKey key : missing) requests_[key].plan = plan_;
    for (auto entry = requests_.begin(); entry != requests_.end();) {
        auto& [key, request] = *entry;
        if (request.is_check ? tiles_.find(key) != nullptr : request.plan == plan_) {
            ++entry;
            continue;
        }
        if (request.stage == Stage::asked) dropped_.push_back({key});
        set_asked(request, false);
        entry = requests_.erase(entry);
    }
    // A tile that went while it was being checked starts afresh.
    for (const TileKey key : missing) requests_.try_emplace(key, Request{.plan = plan_});
}

void PackRequests::advance(const std::vector<TileKey>& missing, double now) {
    const size_t limit = order_limit(now);
    const bool is_quiet = limit < kSlowPackOrders && now < quiet_until_;
    is_full_ = false;
    if (requests_.empty() && dropped_.empty()) return;
    read_ahead(missing, now);
    if (!line_.is_open()) return;

    std::vector<TileOrder> orders;
    for (const TileKey key : missing) {
        // The horizon leads the list, and must not wait for room.
        is_full_ =
            key.level >= kHorizonLevel ? orders_ >= kMaxPackOrders : is_quiet || orders_ >= limit;
        if (is_full_) break;
        Request& request = requests_.at(key);
        if (request.stage == Stage::asked || request.stage == Stage::unread || now < request.due) {
            continue;
        }
        set_asked(request, true);
        orders.push_back({key});
    }
    for (auto& [key, request] : requests_) {
        if (checks_ >= kMaxPackChecks) break;
        if (!request.is_check || request.stage == Stage::asked || now < request.due) continue;
        set_asked(request, true);
        orders.push_back({key, tiles_.find(key)->stamp});
    }
    if (orders.empty() && (is_quiet || dropped_.empty())) return;
    send("drop", std::exchange(dropped_, {}));
    send("want", orders);
    quiet_until_ = now + kLongestPackWait;
}

void PackRequests::read_ahead(const std::vector<TileKey>& missing, double now) {
    std::vector<TileKey> batch;
    for (const TileKey key : missing) {
        Request& request = requests_.at(key);
        if (request.stage != Stage::unread) continue;
        if (request.due == 0) request.due = now + kDiskPatience;
        if (!cache_.usable() || now >= request.due) {
            request = {.stage = Stage::unasked, .plan = plan_};
        } else if (reads_ < kMaxPackReads) {
            request.stage = Stage::reading;
            request.due = now + kDiskPatience;
            ++reads_;
            batch.push_back(key);
            if (batch.size() == kReadBatch) cache_.read(std::exchange(batch, {}));
        }
    }
    cache_.read(std::move(batch));
}

size_t PackRequests::order_limit(double now) {
    const double seconds = std::max(now - std::exchange(recent_at_, now), 0.);
    recent_ *= std::exp(-seconds / kPackLead);
    if (is_full_) bearable_ *= std::exp(-seconds / kLongestPackWait);
    return std::clamp(static_cast<size_t>(std::max(recent_, bearable_)), kFewestPackOrders,
                      kMaxPackOrders);
}

void PackRequests::ask_again() {
    dropped_.clear();
    for (auto& [key, request] : requests_) set_asked(request, false);
}

void PackRequests::doubt(TileKey key) {
    // An answer that is still to come was made after whatever raised the doubt.
    requests_.try_emplace(key, Request{.stage = Stage::unasked, .is_check = true});
}

bool PackRequests::take_from_disk(TileKey key, bool found) {
    --reads_;
    const auto entry = requests_.find(key);
    if (entry == requests_.end() || entry->second.stage != Stage::reading) return false;
    entry->second = {.stage = Stage::unasked, .is_check = found, .plan = plan_};
    return found;
}

bool PackRequests::is_asked(TileKey key) const {
    const auto entry = requests_.find(key);
    return entry != requests_.end() && entry->second.stage == Stage::asked;
}

void PackRequests::answered(TileKey key) {
    Request& request = requests_.at(key);
    if (!request.is_check) ++recent_;
    quiet_until_ = 0;
    bearable_ = std::min<double>(bearable_ + 1, kUsualPackOrders);
    set_asked(request, false);
    requests_.erase(key);
}

void PackRequests::refused(TileKey key, double now) {
    Request& request = requests_.at(key);
    set_asked(request, false);
    request.due = now + std::min(kFirstPackRetry * std::exp2(request.refusals), kLongestPackRetry);
    request.refusals = std::min(request.refusals + 1, 16);
}

size_t PackRequests::pending() const {
    return std::ranges::count_if(
        requests_, [](const auto& entry) { return entry.second.refusals < kPendingPackTries; });
}

void PackRequests::set_asked(Request& request, bool asked) {
    if ((request.stage == Stage::asked) == asked) return;
    size_t& count = request.is_check ? checks_ : orders_;
    count = asked ? count + 1 : count - 1;
    request.stage = asked ? Stage::asked : Stage::unasked;
}

void PackRequests::send(std::string_view verb, const std::vector<TileOrder>& orders) {
    for (std::string& message : pack_requests(verb, orders)) line_.send(std::move(message));
}

}  // namespace goanna::far
