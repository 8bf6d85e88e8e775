#include "far/director.h"

#include <algorithm>
#include <glm/geometric.hpp>

namespace goanna::far {
namespace {

/// An eye that moves farther than this between two frames has been teleported.
constexpr float kTeleportNodes = 512;

}  // namespace

Director::Director(TerrainOptions options, Executor& workers, Executor& disk)
    : workers_(workers), sources_(std::move(options), disk) {}

void Director::wake() {
    {
        const std::lock_guard lock(mutex_);
        woken_ = true;
        if (std::exchange(running_, true)) return;
    }
    workers_.submit([self = shared_from_this()] { self->run(); });
}

size_t Director::queued_replies() const {
    const std::lock_guard lock(mutex_);
    return inbox_.replies.size();
}

std::shared_ptr<Publication> Director::next_publication() const {
    const std::lock_guard lock(mutex_);
    return publications_.empty() ? nullptr : publications_.front();
}

void Director::publication_shown() {
    {
        const std::lock_guard lock(mutex_);
        publications_.pop_front();
    }
    wake();
}

TerrainStatus Director::status() const {
    const std::lock_guard lock(mutex_);
    TerrainStatus status = status_;
    for (const auto& publication : publications_) {
        status.uploading += publication->blocks.size() + publication->patches.size();
        status.settled &= !publication->notes.has_news;
    }
    return status;
}

void Director::run() {
    std::unique_lock lock(mutex_);
    const Inbox inbox = std::exchange(inbox_, {});
    woken_ = false;
    lock.unlock();

    tick(inbox);
    TerrainStatus status;
    sources_.describe(status);
    status.meshing = round_ ? round_->blocks.size() + round_->patches.size() : 0;
    status.settled = status.pending_requests == 0 && !notes_.has_news &&
                     !(round_ && round_->notes.has_news) && !shade_.behind();

    lock.lock();
    status_ = status;
    running_ = woken_;
    // A new job and not a loop, so that a round's jobs get their turn even on a single worker.
    if (running_) workers_.submit([self = shared_from_this()] { self->run(); });
}

void Director::tick(const Inbox& inbox) {
    take_in(inbox);
    for (const auto& look : inbox.inspections) look(sources_);
    if (round_done_.exchange(false)) conclude_round();

    const bool moved = !planned_view_ || !moment_.view.resembles(*planned_view_);
    const bool held_back = !round_ && composer_.unfinished();
    if (moved || held_back) outdated_ = notes_.has_news = true;
    if (outdated_ && !round_ && has_room_to_publish()) start_round();
    shade_.update(composer_, moment_.view.eye, moment_.to_light, moment_.now);
}

void Director::take_in(const Inbox& inbox) {
    const glm::vec3 last_eye = moment_.view.eye;
    const std::string last_revision = sources_.context().grant.revision;
    const int last_reach = sources_.context().reach;
    if (inbox.moment) moment_ = *inbox.moment;
    if (inbox.detail) {
        sources_.set_detail(*inbox.detail);
        planned_view_.reset();
    }
    if (inbox.privileges) sources_.set_privileges(*inbox.privileges);
    if (inbox.greet) sources_.greet(moment_.now);

    uint64_t version = sources_.version();
    for (const auto& [position, block] : inbox.blocks)
        notes_.has_news |= sources_.set_block(position, block);
    outdated_ |= std::exchange(version, sources_.version()) != sources_.version();
    notes_.urgent |= inbox.has_edit && outdated_;

    for (const auto& [channel, message] : inbox.replies)
        sources_.receive(channel, message, moment_.now);
    sources_.update(moment_.view, moment_.now);
    const bool gained_horizon = !had_horizon_ && !outdated_ && sources_.has_horizon(moment_.view);
    if (version != sources_.version() || last_reach != sources_.context().reach || gained_horizon) {
        outdated_ = notes_.has_news = true;
    }

    // Never twice running for a teleport, or a viewer who keeps jumping would see nothing new.
    const bool teleported =
        glm::distance(last_eye, moment_.view.eye) > kTeleportNodes && !dropped_last_round_;
    if (round_ && (teleported || last_revision != sources_.context().grant.revision))
        round_->obsolete = true;
}

void Director::start_round() {
    planned_view_ = moment_.view;
    round_ = composer_.plan(sources_.knowledge(), moment_.view,
                            sources_.context().materials.appearances);
    round_->notes = std::exchange(notes_, {});
    // Land that fades in over nothing would be a hole for as long as that takes.
    round_->notes.urgent |=
        !had_horizon_ && sources_.context().grant.transport() != Transport::none;
    round_->notes.has_horizon = had_horizon_ = sources_.has_horizon(moment_.view);
    round_->notes.has_far_land = sources_.has_far_land();
    outdated_ = false;
    run_round(round_, workers_, [self = shared_from_this()] {
        self->round_done_ = true;
        self->wake();
    });
}

void Director::conclude_round() {
    const std::shared_ptr<Round> round = std::move(round_);
    std::optional<Publication> publication = composer_.conclude(*round);
    dropped_last_round_ = !publication;
    if (!publication) return;
    if (publication->notes.has_news && !publication->patches.empty()) shade_.land_changed();
    publication->notes.has_news &= !publication->blocks.empty() || !publication->patches.empty();
    const std::lock_guard lock(mutex_);
    publications_.push_back(std::make_shared<Publication>(std::move(*publication)));
}

bool Director::has_room_to_publish() const {
    const std::lock_guard lock(mutex_);
    return publications_.size() < kMaxWaitingPublications;
}

}  // namespace goanna::far
