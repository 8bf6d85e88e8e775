#include "client/curtain.h"

#include <gtest/gtest.h>

namespace goanna::client {
namespace {

/// When the world shows, if there is land from the start and a horizon from `horizon_at`.
double rises_at(far::TerrainStatus status, double horizon_at, bool has_land = true) {
    Curtain curtain;
    double now = 0;
    for (; curtain.update(status, has_land, now >= horizon_at, 100 + now), !curtain.is_up();
         now += 0.01) {
    }
    return now;
}

TEST(Curtain, WaitsOnlyForAHorizonThatIsNear) {
    const far::TerrainStatus packs{.answered = true, .transport = far::Transport::pack};
    EXPECT_NEAR(rises_at(packs, 0.5), 0.5, 0.02);
    EXPECT_NEAR(rises_at(packs, 9), Curtain::kHorizonWait, 0.02);
    EXPECT_EQ(rises_at({.answered = true, .transport = far::Transport::surface}, 9), 0);
    EXPECT_NEAR(rises_at({}, 9), Curtain::kGrantWait, 0.02);
    EXPECT_NEAR(rises_at({}, 9, false), Curtain::kLongestWait, 0.02);
}

TEST(Curtain, DoesNotWaitForAServerWithoutModChannels) {
    Curtain curtain;
    curtain.receive({net::ModChannelSignal::Kind::join_failed});
    curtain.update({}, true, false, 0);
    EXPECT_TRUE(curtain.is_up());
}

}  // namespace
}  // namespace goanna::client
