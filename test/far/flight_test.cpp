// A flight over a bad network, on a slow machine, that must show no hole in any frame.
//
// A sampled column is *owed* cover from the first frame in which it lies within reach and has
// either a predicted top, or any top while the horizon is complete. (Until then a lone block may
// be all that is known of it, and that can be pruned.) While it is owed, check_column() must pass
// in every frame. A column that leaves the reach is owed nothing. Once back, it starts afresh
// after kSwapsInFlight publications, since those may have been planned while it was outside.

#include <gtest/gtest.h>

#include <set>

#include "far/director.h"
#include "far/rigs.h"

namespace goanna::far::fixtures {
namespace {

constexpr int kGrant = 1500;
/// The choice of patches may lag the eye by a few nodes.
constexpr int kCheckedReach = kGrant - 8;
constexpr int kSwapsInFlight = kMaxWaitingPublications + 1;
constexpr double kFrameSeconds = 0.05;
constexpr int kFlightFrames = 500;
constexpr glm::vec3 kStops[] = {{-150, 30, -8}, {2400, 30, -900}, {-150, 30, 600}};

int hills(int x, int z) {
    return static_cast<int>(6 * std::sin(x * 0.06) + 4 * std::cos(z * 0.09));
}

/// Empty if the sky sees exactly one top, from one layer, and no second surface hides under it.
/// Layers abut on block planes, so a face there may lie inside the ground.
std::string check_column(const Rects& faces) {
    if (faces.empty()) return "nothing covers it";
    if (faces[0].face != kUp) return "the sky sees an underside";
    for (size_t i = 1; i < faces.size(); ++i) {
        const Rect &above = faces[i - 1], &below = faces[i];
        if (above.face != kUp || below.face != kUp) continue;
        const auto on_block_plane = [](const Rect& rect) {
            return static_cast<int>(rect.plane()) % kBlockSize == 0;
        };
        if (above.plane() == below.plane() || !on_block_plane(below)) return "two tops cover it";
    }
    return "";
}

struct CountingStage : ModelStage {
    int swaps = 0;
    bool has_horizon = false;
    /// A fault, to show that the flight would find it.
    bool patches_lag = false, patches_due = false;

    void swap(const Publication& publication) override {
        ++swaps;
        has_horizon = publication.notes.has_horizon;
        show_blocks();
        patches_due = true;
        if (!patches_lag) catch_up();
    }
    void catch_up() {
        if (std::exchange(patches_due, false)) show_patches();
    }
};

class Flight : Connection {
public:
    struct Tally {
        size_t near = 0, voxel = 0, predicted = 0, handoffs = 0, edits = 0, prunes = 0, lost = 0;
    };

    Flight(uint32_t seed, bool patches_lag) : Connection({.near_distance = 30}), random_(seed) {
        stage_.patches_lag = patches_lag;
        view.eye = kStops[0];
        for (int i = 0; i < 360; ++i) {
            const glm::vec3 stop = kStops[i % 3];
            const int spread = i < 300 ? 30 : 1400;
            probes_.push_back({static_cast<int>(stop.x) + below(300) + below(2 * spread) - spread,
                               static_cast<int>(stop.z) + below(2 * spread) - spread});
        }
        hear(options_for(kGrant));
    }

    /// Returns the first fault, or nothing.
    std::string fly() {
        for (frame_ = 0; frame_ < kFlightFrames; ++frame_) {
            move();
            stream_blocks();
            if (std::string fault = step(); !fault.empty()) return fault;
        }
        calm_ = true;
        // Time enough for the slowest retry.
        for (int i = 0; i < 80; ++i, ++frame_, now += 0.5) {
            if (std::string fault = step(); !fault.empty()) return fault;
        }
        for (const Probe& probe : probes_) {
            if (distance_to(probe) < kCheckedReach - kGrantMargin && !probe.owed)
                return describe(probe, "it was never covered");
        }
        return terrain.status().settled ? "" : "the land never settled";
    }

    Tally tally;

private:
    struct Probe {
        int x, z;
        bool owed = false, was_near = false;
        int counts_from_swap = 0;
    };

    int below(int limit) { return random_() % limit; }
    bool unlucky(int one_in) { return !calm_ && below(one_in) == 0; }
    void later(int most_frames, std::function<void()> event) {
        network_.emplace(frame_ + (calm_ ? 0 : below(most_frames)), std::move(event));
    }

    void move() {
        view.eye.x += 60 * kFrameSeconds;
        view.eye.y = 26 + 18 * std::sin(frame_ * 0.08);
        // Each stop is visited twice, and sometimes left again at once.
        if (frame_ % 90 == 89 || (frame_ % 90 == 2 && unlucky(3))) view.eye = kStops[++stop_ % 3];
    }

    void stream_blocks() {
        const Vec3i eye = block_of({static_cast<int>(view.eye.x), 0, static_cast<int>(view.eye.z)});
        for (int i = 0; i < 3; ++i) {
            const Vec3i position = eye + Vec3i{below(6) - 1, below(2) - 1, below(5) - 2};
            if (!live_.insert(position).second) continue;
            if (!unlucky(10))
                later(12, [=, this] { terrain.put_block(position, block(position, 0)); });
        }
        const Vec3i chosen = *std::next(live_.begin(), below(live_.size()));
        if (unlucky(3)) {
            ++tally.edits;
            terrain.put_block(chosen, block(chosen, below(5) - 2), true);
        } else if (unlucky(2)) {
            ++tally.prunes;
            live_.erase(chosen);
            terrain.drop_block(chosen);
        }
    }

    /// An edit raises or lowers the ground without moving it into another block.
    static world::BlockPtr block(Vec3i position, int raise) {
        return make_ground_block(position, [raise](int x, int z) {
            const int ground = hills(x, z);
            return ground < -4 || ground > 3 ? ground + raise : ground;
        });
    }

    void serve() {
        for (const TileKey key : take_requests()) {
            if (unlucky(12)) {
                ++tally.lost;
                continue;
            }
            const auto predicted = [](int x, int z) { return hills(x, z) + (x >> 5 & 3) * 2 - 3; };
            later(unlucky(20) ? 130 : 8,
                  [=, this] { hear(surface_reply(*make_tile(key, predicted))); });
        }
        while (!network_.empty() && network_.begin()->first <= frame_ && terrain.has_room())
            network_.extract(network_.begin()).mapped()();
    }

    std::string step() {
        now += kFrameSeconds;
        serve();
        update();
        const bool workers_stall = !calm_ && frame_ % 70 > 62;
        for (int jobs = calm_           ? 1000
                        : workers_stall ? 0
                                        : below(24);
             jobs > 0 && !workers.jobs.empty(); --jobs)
            workers.run(below(workers.jobs.size()));
        stage_.catch_up();
        int uploads = calm_ ? 1000 : frame_ % 50 > 40 ? 0 : below(60);
        terrain.publish(stage_, [&] { return --uploads > 0; });
        terrain.take_shade();

        for (Probe& probe : probes_) {
            if (std::string fault = check(probe); !fault.empty()) return describe(probe, fault);
        }
        return "";
    }

    float distance_to(const Probe& probe) const {
        return std::hypot(probe.x - view.eye.x, probe.z - view.eye.z);
    }

    std::string check(Probe& probe) {
        if (distance_to(probe) > kCheckedReach) {
            probe.owed = false;
            probe.counts_from_swap = stage_.swaps + kSwapsInFlight;
        }
        if (stage_.swaps < probe.counts_from_swap) return "";
        const Rects faces = stage_.column(probe.x, probe.z);
        if (faces.empty()) return probe.owed ? check_column(faces) : "";

        const Rect& top = faces.front();
        probe.owed |= !top.from_voxels || stage_.has_horizon;
        ++(top.near ? tally.near : top.from_voxels ? tally.voxel : tally.predicted);
        tally.handoffs += std::exchange(probe.was_near, top.near) != top.near;
        return check_column(faces);
    }

    std::string describe(const Probe& probe, const std::string& fault) const {
        std::ostringstream text;
        text << "frame " << frame_ << ", column " << probe.x << ", " << probe.z << ": " << fault;
        for (const Rect& rect : stage_.column(probe.x, probe.z)) {
            text << "\n  " << (rect.near ? "near" : "far")
                 << (rect.face == kUp ? " top at " : " underside at ") << rect.plane();
        }
        return text.str();
    }

    std::mt19937 random_;
    CountingStage stage_;
    std::multimap<int, std::function<void()>> network_;
    std::set<Vec3i> live_;
    std::vector<Probe> probes_;
    int frame_ = 0, stop_ = 0;
    bool calm_ = false;
};

class Flights : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Seed, Flights, testing::Range(0, 3));

TEST_P(Flights, CoverEachColumnExactlyOnceInEveryFrame) {
    Flight flight(GetParam(), false);
    ASSERT_EQ(flight.fly(), "");
    const Flight::Tally& tally = flight.tally;
    EXPECT_GT(std::min({tally.near, tally.voxel, tally.predicted}), 500U);
    EXPECT_GT(std::min({tally.handoffs, tally.edits, tally.prunes, tally.lost}), 10U);
}

TEST(FlightCheck, CatchesBlocksThatAppearAFrameBeforeTheirPatches) {
    EXPECT_NE(Flight(0, true).fly().find("cover"), std::string::npos);
}

}  // namespace
}  // namespace goanna::far::fixtures
