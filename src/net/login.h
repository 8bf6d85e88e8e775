#pragma once

#include <optional>

#include "net/messages.h"
#include "net/options.h"
#include "net/protocol.h"
#include "net/srp.h"
#include "net/transport.h"

namespace goanna::net {

/// Throws Error for a name that no server accepts.
void check_player_name(std::string_view name);

/// The handshake, from INIT to INIT2. Registers a name that the server does not know.
class Login {
public:
    /// Both must outlive it.
    Login(const SessionOptions& options, Transport& transport)
        : options_(options), transport_(transport) {}

    /// Sends INIT if it is due, and returns when to call again.
    Time update(Time now);
    /// Returns Joined once the server accepts. Ignores messages out of turn. Throws DecodeError
    /// for a malformed one, and Error for a server that this client cannot play on.
    std::optional<Joined> handle(ToClient opcode, ByteReader& body);

private:
    enum class Awaiting : uint8_t { hello, challenge, verdict, nothing };

    void on_hello(ByteReader& body);
    void register_name();
    void offer_key(bool legacy);
    void on_challenge(const SrpClient& srp, ByteReader& body);
    Joined on_accept(ByteReader& body);
    void send(ByteWriter& message, bool reliable = true);

    const SessionOptions& options_;
    Transport& transport_;
    Awaiting awaiting_ = Awaiting::hello;
    Time next_init_ = Time::min();
    // INIT travels unreliably, and older servers discard one that comes before their next step.
    Duration init_interval_ = std::chrono::milliseconds(25);
    int protocol_ = 0;
    std::optional<SrpClient> srp_;
};

}  // namespace goanna::net
