#include "far/pack_line.h"

#include <algorithm>
#include <cmath>

#include "base/encoding.h"
#include "base/log.h"

namespace goanna::far {
namespace {

constexpr size_t kNameBytes = 16;
constexpr double kFrameSmoothing = 0.25, kLongestFrame = 0.5;
/// A message waits for the next update, and its acknowledgement for the frame after that.
constexpr double kFramesToAcknowledge = 2;

}  // namespace

PackLine::PackLine(FeedContext& context)
    : context_(context), channel_("goanna:p:" + hex_encode(random_bytes(kNameBytes))) {
    context_.outbox.push_back({Outgoing::Kind::join, channel_});
}

void PackLine::note(const PackReply& reply, double now) {
    receipt_ = reply.receipt;
    heard_at_ = now;
    if (reply.verb != "closed") {
        failures_ = 0;
        return;
    }
    log::debug("the server closed the far terrain channel: {}", log::printable(reply.fields));
    open_ = false;
    open_at_ = now + std::min(kFirstPackReopen * std::exp2(failures_), kPackSilence);
    failures_ = std::min(failures_ + 1, 8);
    if (reply.fields != "revision") return;
    context_.outbox.push_back({Outgoing::Kind::join, std::string(kChannel)});
    context_.send(kChannel, std::string(kHello));
}

bool PackLine::update(bool owed_answers, double now) {
    if (updated_at_) {
        frame_ += (std::clamp(now - *updated_at_, 0., kLongestFrame) - frame_) * kFrameSmoothing;
    }
    updated_at_ = now;
    if (receipt_) {
        const long pause_ms = std::lround(frame_ * kFramesToAcknowledge * 1000);
        context_.send(channel_, fmt::format("ack {} {}", *receipt_, pause_ms));
        receipt_.reset();
    }
    if (!owed_answers) heard_at_ = now;
    if (open_ ? now - heard_at_ < kPackSilence : now < open_at_) return false;
    if (open_) failures_ = std::max(failures_, 1);
    open_ = true;
    heard_at_ = now;
    const std::string& revision = context_.grant.revision;
    send("open 1 " + (revision.empty() ? "0" : revision));
    return true;
}

void PackLine::send(std::string text) {
    if (open_) context_.send(channel_, std::move(text));
}

}  // namespace goanna::far
