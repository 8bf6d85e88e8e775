#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <thread>

#include "net/messages.h"
#include "net/options.h"

namespace goanna::net {

/// One visit to a server. A thread of its own finds the host, logs in, acknowledges and decodes, so
/// no call here waits. Every call is safe from any thread.
class Session {
public:
    /// Whatever goes wrong, an invalid name included, is reported by failure().
    explicit Session(SessionOptions options);
    /// Tells the server that the player has left.
    ~Session();
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    /// The oldest message not yet taken.
    std::optional<ServerMessage> poll();

    /// What is sent before Joined waits for it; after a failure it is dropped. Throws Error if a
    /// text is too long for the wire.
    void send(const ClientMessage& message);

    /// Once in the world. One at a time: wait for the outcome.
    void change_password(PasswordChange change);
    std::optional<PasswordChange::Outcome> take_password_outcome();

    /// Why the session ended, as one printable line. Empty until poll() has returned every message
    /// that came before the end.
    std::optional<std::string> failure() const;

    /// UDP payload, with acknowledgements and repeats.
    uint64_t bytes_received() const;
    uint64_t bytes_sent() const;

private:
    struct State;
    std::shared_ptr<State> state_;
    std::thread thread_;
};

}  // namespace goanna::net
