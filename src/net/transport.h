#pragma once

// Luanti's reliable UDP. A datagram is a u32 magic number, the sender's u16 peer id, a u8 channel
// and one packet, which starts with its type:
//   0 control   u8 kind: 0 ack + u16 sequence, 1 peer id + u16 id, 2 ping, 3 disconnect
//   1 whole     a message
//   2 split     u16 split sequence, u16 chunk count, u16 chunk index, part of a message
//   3 reliable  u16 sequence, a packet of another type

#include <array>
#include <deque>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "net/reliable.h"
#include "net/split_joiner.h"

namespace goanna::net {

constexpr int kChannelCount = 3;
constexpr uint16_t kUnassignedPeer = 0;
constexpr uint16_t kServerPeer = 1;

/// A message and how it travels. Reliable ones keep their order within a channel.
struct Outgoing {
    std::string message;
    uint8_t channel = 0;
    bool reliable = true;
};

/// One end of a connection, without socket or clock: datagrams and the time go in, datagrams and
/// messages come out.
class Transport {
public:
    static constexpr size_t kMaxDatagramBytes = 512;
    /// Not yet acknowledged by the other end.
    static constexpr size_t kMaxUnsentBytes = 16 << 20;
    /// While this much waits for next_message(), acknowledgements are withheld, which stops the
    /// other end once its window is full, and unreliable messages are dropped.
    static constexpr size_t kMaxBacklogBytes = 256 << 10;
    /// Of incomplete messages, on each channel. The largest that a server can send fits.
    static constexpr size_t kMaxReliableSplitBytes = 40 << 20;
    static constexpr size_t kMaxUnreliableSplitBytes = 1 << 20;

    /// A client starts unassigned, and is given its id by the server.
    explicit Transport(uint16_t peer_id = kUnassignedPeer) : peer_id_(peer_id) {}

    /// Whether the datagram starts as this protocol's do.
    static bool recognises(std::string_view datagram);

    /// Returns false for a datagram that is malformed or of another protocol, and ignores it.
    /// Throws DecodeError if a reliable packet is malformed, since the stream then has a hole.
    bool receive(std::string_view datagram, Time now);
    /// Throws as receive() does.
    std::optional<std::string> next_message(Time now);
    /// Whether the other end has said that it is leaving.
    bool closed_by_peer() const { return closed_by_peer_; }

    /// Asks a server for a peer id. Must be the first thing sent.
    void open();
    /// Throws Error past kMaxUnsentBytes.
    void send(const Outgoing& outgoing);
    /// Draws an acknowledgement, unless one is awaited already.
    void ping();
    void disconnect();

    /// The datagrams to send now. Call after any other change, and at next_resend().
    std::vector<std::string> flush(Time now);
    Time next_resend() const;

private:
    struct Channel {
        ReliableSender sender;
        ReliableReceiver receiver;
        SplitJoiner reliable_splits{kMaxReliableSplitBytes};
        SplitJoiner unreliable_splits{kMaxUnreliableSplitBytes};
        std::set<uint16_t> withheld_acks;
        uint16_t next_split = kFirstSequence;
    };
    struct Unreliable {
        uint8_t channel;
        std::string packet;
    };

    bool congested() const { return backlog_bytes_ >= kMaxBacklogBytes; }
    void receive_reliable(uint8_t channel, ByteReader& packet);
    void release(uint8_t channel, Time now);
    void unpack(uint8_t channel, ByteReader& packet, bool reliable, Time now);
    void obey(uint8_t channel, ByteReader& control, Time now);
    void deliver(std::string message);
    void acknowledge(uint8_t channel, uint16_t sequence);
    ByteWriter start_datagram(uint8_t channel) const;

    uint16_t peer_id_;
    bool closed_by_peer_ = false;
    std::array<Channel, kChannelCount> channels_;
    std::vector<Unreliable> unreliable_;
    std::deque<std::string> backlog_;
    size_t backlog_bytes_ = 0;
};

}  // namespace goanna::net
