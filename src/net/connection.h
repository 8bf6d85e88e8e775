#pragma once

#include <optional>

#include "net/login.h"

namespace goanna::net {

/// A decoded message, and about how much memory it holds.
struct Received {
    ServerMessage message;
    size_t bytes = 0;
};

/// Everything between the server's first answer and the end, without socket or clock: login,
/// decoding, pings and time-outs. The end comes as an Error from any call, worded for the player.
class Connection {
public:
    /// `options` must outlive it.
    Connection(const SessionOptions& options, Time now);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    void receive(std::string_view datagram, Time now);
    /// The system reported that nothing listens at the server's port.
    void note_refusal(Time now);
    /// Reports a server that has left or fallen silent only after all that it sent.
    std::optional<Received> next(Time now);
    /// When next() may have a time-out to report.
    Time deadline() const;

    bool joined() const { return protocol_ != 0; }
    void send(const Outgoing& outgoing);
    /// For a change of password.
    Login& login() { return login_; }

    /// The datagrams to send now. Call after any other change, and at next_flush().
    std::vector<std::string> flush(Time now);
    Time next_flush() const;
    /// The last datagrams to send. Does not throw.
    std::vector<std::string> leave(Time now);

private:
    std::optional<ServerMessage> interpret(std::string_view message, Time now);
    std::optional<ServerMessage> decode(ToClient opcode, ByteReader& body);
    void check_deadlines(Time now) const;

    const SessionOptions& options_;
    Transport transport_;
    Login login_{options_, transport_};
    int protocol_ = 0;
    int skipped_messages_ = 0;
    std::optional<Outgoing> held_ready_;
    Time ready_at_ = kNever;
    Time next_init_ = kNever, next_ping_;
    Time login_deadline_, silence_deadline_;
    Time refusal_deadline_ = kNever, farewell_deadline_ = kNever;
};

}  // namespace goanna::net
