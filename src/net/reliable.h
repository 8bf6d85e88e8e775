#pragma once

// The two halves of one channel's numbered, acknowledged stream of packets.

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "net/clock.h"

namespace goanna::net {

/// Where the protocol starts every counter, so that wrapping is tried at once.
constexpr uint16_t kFirstSequence = 65500;
/// What a container spends on each string that it holds, roughly; counted against byte limits.
constexpr size_t kEntryOverheadBytes = 64;

class ReliableSender {
public:
    /// Packets in flight. A burst this large fits a server's default socket buffer.
    static constexpr size_t kWindow = 64;

    struct Due {
        uint16_t sequence;
        /// Valid until the next call of acknowledge().
        std::string_view packet;
    };

    void push(std::string packet);
    void acknowledge(uint16_t sequence, Time now);
    /// What to send now, for the first time or again.
    std::vector<Due> take_due(Time now);
    /// When the next packet in flight needs sending again.
    Time next_resend() const;

    bool idle() const { return entries_.empty(); }
    size_t queued_bytes() const { return queued_bytes_; }

private:
    struct Entry {
        std::string packet;
        Time sent_at{};
        Time due_at = Time::min();
        int sends = 0;
        bool acknowledged = false;
    };

    size_t window() const { return std::min(entries_.size(), kWindow); }
    Duration resend_delay(int sends) const;

    std::deque<Entry> entries_;
    uint16_t front_sequence_ = kFirstSequence;
    size_t queued_bytes_ = 0;
    Duration round_trip_ = std::chrono::milliseconds(150);
    Duration least_delay_{};
};

class ReliableReceiver {
public:
    /// Past this, packets that arrive early go unacknowledged, and so are sent again.
    static constexpr size_t kMaxHeldBytes = 16 << 20;

    enum class Arrival : uint8_t { held, repeat_of_held, already_delivered, no_room };

    Arrival accept(uint16_t sequence, std::string_view packet);
    /// The next packet in order, if it has arrived.
    std::optional<std::string> pop();

private:
    /// By a sequence number that does not wrap.
    std::map<uint64_t, std::string> held_;
    uint64_t next_ = kFirstSequence;
    size_t held_bytes_ = 0;
};

}  // namespace goanna::net
