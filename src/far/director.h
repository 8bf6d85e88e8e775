#pragma once

#include <deque>
#include <mutex>

#include "far/composer.h"
#include "far/shade_keeper.h"
#include "far/sources.h"

namespace goanna::far {

/// Publications that may wait for the main thread, the one being uploaded included.
constexpr size_t kMaxWaitingPublications = 2;

/// What the main thread has passed on since the last tick.
struct Inbox {
    struct Moment {
        View view;
        glm::vec3 to_light{0, 1, 0};
        double now = 0;
    };

    std::optional<Moment> moment;
    std::optional<Detail> detail;
    std::optional<std::vector<std::string>> privileges;
    bool greet = false;
    /// Channel and text.
    std::vector<std::pair<std::string, std::string>> replies;
    /// The last word on each; null if it was dropped.
    std::unordered_map<Vec3i, world::BlockPtr, Vec3iHash> blocks;
    bool has_edit = false;
    std::vector<std::function<void(Sources&)>> inspections;
};

/// The workers' side of Terrain. It runs as one job at a time, a tick, which takes in the inbox,
/// lets the feeds act, and starts or concludes a round. The lock guards only the hand-overs.
class Director : public std::enable_shared_from_this<Director> {
public:
    Director(TerrainOptions options, Executor& workers, Executor& disk);

    // For any thread.
    template <typename Change>
    void post(const Change& change) {
        const std::lock_guard lock(mutex_);
        change(inbox_);
    }
    /// Makes sure that a tick follows.
    void wake();
    size_t queued_replies() const;
    /// The oldest that has not been shown, or null.
    std::shared_ptr<Publication> next_publication() const;
    void publication_shown();
    std::shared_ptr<const ShadeMap> take_shade() { return shade_.take(); }
    TerrainStatus status() const;

    /// Only when no tick can run.
    void flush() { sources_.flush(); }

private:
    void run();
    void tick(const Inbox& inbox);
    void take_in(const Inbox& inbox);
    void conclude_round();
    void start_round();
    bool has_room_to_publish() const;

    Executor& workers_;

    mutable std::mutex mutex_;
    Inbox inbox_;
    bool running_ = false, woken_ = false;
    std::deque<std::shared_ptr<Publication>> publications_;
    TerrainStatus status_;
    std::atomic<bool> round_done_ = false;

    // Only ticks touch these.
    Sources sources_;
    Composer composer_{sources_.near()};
    ShadeKeeper shade_{workers_};
    Inbox::Moment moment_;
    std::shared_ptr<Round> round_;
    std::optional<View> planned_view_;
    /// Whether anything has happened that no round has taken up, and its notes.
    bool outdated_ = false;
    Publication::Notes notes_;
    bool had_horizon_ = false, dropped_last_round_ = false;
};

}  // namespace goanna::far
