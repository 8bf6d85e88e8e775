#include "net/reliable.h"

#include <algorithm>

namespace goanna::net {
namespace {

constexpr Duration kShortestResend = std::chrono::milliseconds(100);
constexpr Duration kLongestResend = std::chrono::seconds(2);
constexpr int kMostDoublings = 5;
/// A sequence number this far ahead or more is really behind.
constexpr uint16_t kHalfSequenceRange = 0x8000;

}  // namespace

void ReliableSender::push(std::string packet) {
    queued_bytes_ += packet.size() + kEntryOverheadBytes;
    entries_.push_back({std::move(packet)});
}

void ReliableSender::acknowledge(uint16_t sequence, Time now) {
    const uint16_t index = sequence - front_sequence_;
    if (index >= window()) return;
    Entry& entry = entries_[index];
    if (entry.sends == 0 || entry.acknowledged) return;
    entry.acknowledged = true;
    // After a repeat there is no telling which copy was answered. So the longer wait is kept until
    // a packet is answered in time, or a slow line would never be measured (Karn's algorithm).
    if (entry.sends == 1) round_trip_ += (now - entry.sent_at - round_trip_) / 8;
    least_delay_ = entry.sends == 1 ? kShortestResend : entry.due_at - entry.sent_at;

    while (!entries_.empty() && entries_.front().acknowledged) {
        queued_bytes_ -= entries_.front().packet.size() + kEntryOverheadBytes;
        entries_.pop_front();
        ++front_sequence_;
    }
}

std::vector<ReliableSender::Due> ReliableSender::take_due(Time now) {
    std::vector<Due> due;
    for (size_t i = 0; i < window(); ++i) {
        Entry& entry = entries_[i];
        if (entry.acknowledged || entry.due_at > now) continue;
        entry.sent_at = now;
        entry.due_at = now + resend_delay(++entry.sends);
        due.push_back({static_cast<uint16_t>(front_sequence_ + i), entry.packet});
    }
    return due;
}

Time ReliableSender::next_resend() const {
    Time next = kNever;
    for (size_t i = 0; i < window(); ++i) {
        const Entry& entry = entries_[i];
        if (entry.sends > 0 && !entry.acknowledged) next = std::min(next, entry.due_at);
    }
    return next;
}

Duration ReliableSender::resend_delay(int sends) const {
    const Duration first = std::max(2 * round_trip_, least_delay_);
    return std::min(first * (1 << std::min(sends - 1, kMostDoublings)), kLongestResend);
}

ReliableReceiver::Arrival ReliableReceiver::accept(uint16_t sequence, std::string_view packet) {
    const uint16_t ahead = sequence - static_cast<uint16_t>(next_);
    if (ahead >= kHalfSequenceRange) return Arrival::already_delivered;
    if (held_.contains(next_ + ahead)) return Arrival::repeat_of_held;
    const size_t cost = packet.size() + kEntryOverheadBytes;
    // The packet that all the others wait for is always let in.
    if (ahead > 0 && held_bytes_ + cost > kMaxHeldBytes) return Arrival::no_room;
    held_.emplace(next_ + ahead, packet);
    held_bytes_ += cost;
    return Arrival::held;
}

std::optional<std::string> ReliableReceiver::pop() {
    if (held_.empty() || held_.begin()->first != next_) return std::nullopt;
    std::string packet = std::move(held_.begin()->second);
    held_.erase(held_.begin());
    held_bytes_ -= packet.size() + kEntryOverheadBytes;
    ++next_;
    return packet;
}

}  // namespace goanna::net
