#pragma once

#include <optional>

#include "far/terrain.h"
#include "net/messages.h"

namespace goanna::client {

/// Decides when the loading screen gives way to the world. Packs come so soon that the first frame
/// may as well have the whole horizon. Times are in seconds.
class Curtain {
public:
    /// A world that sends nothing to draw is shown all the same after this long.
    static constexpr double kLongestWait = 3;
    /// The longest that the first frame is held back for a server's grant, and for its horizon.
    static constexpr double kGrantWait = 0.4, kHorizonWait = 1.5;

    /// Each frame from the hello on.
    void update(const far::TerrainStatus& status, bool has_land, bool has_horizon, double now) {
        greeted_at_ = greeted_at_.value_or(now);
        const double waited = now - *greeted_at_;
        const double patience = !status.answered                           ? kGrantWait
                                : status.transport == far::Transport::pack ? kHorizonWait
                                                                           : 0;
        awaits_horizon_ &= !has_horizon && waited < patience;
        is_up_ |= (has_land && !awaits_horizon_) || waited > kLongestWait;
    }

    /// Most servers have no mod channels, and say so.
    void receive(const net::ModChannelSignal& signal) {
        awaits_horizon_ &= signal.kind != net::ModChannelSignal::Kind::join_failed;
    }

    bool has_greeted() const { return greeted_at_.has_value(); }
    bool awaits_horizon() const { return awaits_horizon_; }
    bool is_up() const { return is_up_; }

private:
    std::optional<double> greeted_at_;
    bool awaits_horizon_ = true, is_up_ = false;
};

}  // namespace goanna::client
