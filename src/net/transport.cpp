#include "net/transport.h"

#include <algorithm>
#include <utility>

#include "base/error.h"

namespace goanna::net {
namespace {

enum PacketType : uint8_t { kControl, kWhole, kSplit, kReliable };
enum ControlKind : uint8_t { kAck, kSetPeerId, kPing, kDisconnect };

constexpr std::string_view kMagic = "\x4f\x45\x74\x03";
constexpr size_t kDatagramHeaderBytes = 7;
constexpr size_t kReliableHeaderBytes = 3;
constexpr size_t kSplitHeaderBytes = 7;
constexpr size_t kMaxPacketBytes =
    Transport::kMaxDatagramBytes - kDatagramHeaderBytes - kReliableHeaderBytes;
constexpr size_t kChunkBytes = kMaxPacketBytes - kSplitHeaderBytes;
constexpr Duration kUnreliableSplitLifetime = std::chrono::seconds(30);

static_assert(Transport::kMaxUnsentBytes / (kChunkBytes + kEntryOverheadBytes) < 0x8000,
              "a server refuses a message of 32,768 chunks");

std::vector<std::string> to_packets(std::string_view message, uint16_t& next_split) {
    if (message.size() < kMaxPacketBytes) return {ByteWriter().u8(kWhole).bytes(message).take()};
    const size_t count = (message.size() + kChunkBytes - 1) / kChunkBytes;
    std::vector<std::string> packets(count);
    for (size_t i = 0; i < count; ++i) {
        const std::string_view chunk = message.substr(i * kChunkBytes, kChunkBytes);
        packets[i] = ByteWriter().u8(kSplit).u16(next_split).u16(count).u16(i).bytes(chunk).take();
    }
    ++next_split;
    return packets;
}

}  // namespace

bool Transport::recognises(std::string_view datagram) {
    return datagram.size() > kDatagramHeaderBytes && datagram.starts_with(kMagic) &&
           static_cast<uint8_t>(datagram[kDatagramHeaderBytes - 1]) < kChannelCount;
}

bool Transport::receive(std::string_view datagram, Time now) {
    if (!recognises(datagram)) return false;
    const uint8_t channel = datagram[kDatagramHeaderBytes - 1];
    ByteReader packet(datagram.substr(kDatagramHeaderBytes), "a packet");
    try {
        if (datagram[kDatagramHeaderBytes] != kReliable) {
            unpack(channel, packet, false, now);
            return true;
        }
        receive_reliable(channel, packet);
    } catch (const DecodeError&) {
        return false;
    }
    release(channel, now);
    return true;
}

void Transport::receive_reliable(uint8_t channel, ByteReader& packet) {
    packet.skip(1);
    const uint16_t sequence = packet.u16();
    if (packet.at_end()) throw DecodeError("a reliable packet is empty");
    const auto arrival = channels_[channel].receiver.accept(sequence, packet.rest());
    if (arrival == ReliableReceiver::Arrival::no_room) return;
    if (congested() && arrival != ReliableReceiver::Arrival::already_delivered) {
        channels_[channel].withheld_acks.insert(sequence);
    } else {
        acknowledge(channel, sequence);
    }
}

/// Passes on what the channel holds, as far as order and the backlog allow.
void Transport::release(uint8_t channel, Time now) {
    if (congested()) return;
    for (const uint16_t sequence : std::exchange(channels_[channel].withheld_acks, {})) {
        acknowledge(channel, sequence);
    }
    while (!congested()) {
        const auto bytes = channels_[channel].receiver.pop();
        if (!bytes) return;
        ByteReader packet(*bytes, "a reliable packet");
        unpack(channel, packet, true, now);
    }
}

void Transport::unpack(uint8_t channel, ByteReader& packet, bool reliable, Time now) {
    const uint8_t type = packet.u8();
    if (type == kControl) return obey(channel, packet, now);
    if (type != kWhole && type != kSplit) throw DecodeError("a packet has type {}", type);
    if (congested()) return;
    if (type == kWhole) return deliver(std::string(packet.rest()));

    Channel& state = channels_[channel];
    if (!reliable) state.unreliable_splits.expire(now - kUnreliableSplitLifetime);
    SplitJoiner& joiner = reliable ? state.reliable_splits : state.unreliable_splits;
    if (auto message = joiner.add(packet, now)) deliver(std::move(*message));
}

void Transport::obey(uint8_t channel, ByteReader& control, Time now) {
    switch (control.u8()) {
        case kAck:
            channels_[channel].sender.acknowledge(control.u16(), now);
            break;
        case kSetPeerId:
            if (peer_id_ == kUnassignedPeer) peer_id_ = control.u16();
            break;
        case kDisconnect:
            closed_by_peer_ = true;
            break;
        default:  // A ping wants only its acknowledgement.
            break;
    }
}

void Transport::deliver(std::string message) {
    if (message.empty()) return;
    backlog_bytes_ += message.size() + kEntryOverheadBytes;
    backlog_.push_back(std::move(message));
}

std::optional<std::string> Transport::next_message(Time now) {
    if (backlog_.empty()) return std::nullopt;
    const bool was_congested = congested();
    std::string message = std::move(backlog_.front());
    backlog_.pop_front();
    backlog_bytes_ -= message.size() + kEntryOverheadBytes;
    if (was_congested) {
        for (uint8_t channel = 0; channel < kChannelCount; ++channel) release(channel, now);
    }
    return message;
}

void Transport::open() {
    send({});
}

void Transport::send(const Outgoing& outgoing) {
    size_t unsent = outgoing.message.size() / kChunkBytes * (kChunkBytes + kEntryOverheadBytes);
    for (const Channel& channel : channels_) unsent += channel.sender.queued_bytes();
    if (unsent > kMaxUnsentBytes) {
        throw Error("more than {} MB wait to be sent to the server; check the network connection",
                    kMaxUnsentBytes >> 20);
    }
    Channel& channel = channels_.at(outgoing.channel);
    for (std::string& packet : to_packets(outgoing.message, channel.next_split)) {
        if (outgoing.reliable) {
            channel.sender.push(std::move(packet));
        } else {
            unreliable_.push_back({outgoing.channel, std::move(packet)});
        }
    }
}

void Transport::ping() {
    ReliableSender& sender = channels_[0].sender;
    if (sender.idle()) sender.push(ByteWriter().u8(kControl).u8(kPing).take());
}

void Transport::disconnect() {
    unreliable_.push_back({0, ByteWriter().u8(kControl).u8(kDisconnect).take()});
}

void Transport::acknowledge(uint8_t channel, uint16_t sequence) {
    unreliable_.push_back({channel, ByteWriter().u8(kControl).u8(kAck).u16(sequence).take()});
}

// Headers are written only now, since even a repeat must carry the newest peer id.
std::vector<std::string> Transport::flush(Time now) {
    std::vector<std::string> datagrams;
    for (uint8_t channel = 0; channel < kChannelCount; ++channel) {
        for (const auto& [sequence, packet] : channels_[channel].sender.take_due(now)) {
            datagrams.push_back(
                start_datagram(channel).u8(kReliable).u16(sequence).bytes(packet).take());
        }
    }
    for (const auto& [channel, packet] : unreliable_) {
        datagrams.push_back(start_datagram(channel).bytes(packet).take());
    }
    unreliable_.clear();
    return datagrams;
}

Time Transport::next_resend() const {
    Time next = kNever;
    for (const Channel& channel : channels_) next = std::min(next, channel.sender.next_resend());
    return next;
}

ByteWriter Transport::start_datagram(uint8_t channel) const {
    ByteWriter writer;
    writer.bytes(kMagic).u16(peer_id_).u8(channel);
    return writer;
}

}  // namespace goanna::net
